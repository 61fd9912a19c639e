// Preloaded, this keeps `ulimit -S -f` from files that have no name. Mesa 26 holds all of the GPU's
// memory in one, and crashes if that cannot grow.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/stat.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

int ftruncate(int file, off_t bytes) {
    int (*next)(int, off_t) = dlsym(RTLD_NEXT, "ftruncate");
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_nlink > 0) return next(file, bytes);
    struct rlimit limit;
    pthread_mutex_lock(&lock);
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    int result = next(file, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    pthread_mutex_unlock(&lock);
    return result;
}

int ftruncate64(int file, off_t bytes) { return ftruncate(file, bytes); }
