// A Vulkan layer that makes the GPU run out of memory. Once the file that `SPARE_MIB_FILE` names
// exists, the program may allocate that much more than it holds.
//
// It declares the few parts of Vulkan that it uses, so that it needs no headers.

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_DEVICE_MEMORY = -2, LOADER_INSTANCE_INFO = 47, LOADER_DEVICE_INFO = 48, LINK_INFO = 0 };
enum { MOST_BLOCKS = 4096 };

typedef void *Lookup(void *handle, const char *name);
typedef struct Link { struct Link *next; Lookup *in_instance, *in_device; } Link;
typedef struct Info { int type; struct Info *next; int function; Link *link; } Info;
typedef struct { int type; void *next; uint64_t bytes; } Request;

static Lookup *next_in_instance, *next_in_device;
static void *instance;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct { uint64_t memory, bytes; } blocks[MOST_BLOCKS];
static uint64_t held, budget = UINT64_MAX;

// Takes this layer's link off the loader's chain.
static Link *take_link(Info *info, int type) {
    while (info->type != type || info->function != LINK_INFO) info = info->next;
    Link *link = info->link;
    info->link = link->next;
    return link;
}

static int create_instance(Info *info, void *allocator, void **made) {
    next_in_instance = take_link(info, LOADER_INSTANCE_INFO)->in_instance;
    int (*create)(Info *, void *, void **) = next_in_instance(NULL, "vkCreateInstance");
    int result = create(info, allocator, made);
    instance = *made;
    return result;
}

static int create_device(void *adapter, Info *info, void *allocator, void **made) {
    next_in_device = take_link(info, LOADER_DEVICE_INFO)->in_device;
    int (*create)(void *, Info *, void *, void **) = next_in_instance(instance, "vkCreateDevice");
    return create(adapter, info, allocator, made);
}

static void look_for_budget(void) {
    FILE *file = budget == UINT64_MAX ? fopen(getenv("SPARE_MIB_FILE"), "r") : NULL;
    if (!file) return;
    unsigned mib;
    if (fscanf(file, "%u", &mib) == 1) budget = held + ((uint64_t)mib << 20);
    fclose(file);
}

// A free slot is that of the memory 0.
static int slot_of(uint64_t memory) {
    int slot = 0;
    while (slot < MOST_BLOCKS - 1 && blocks[slot].memory != memory) slot++;
    return slot;
}

static int allocate(void *device, Request *request, void *allocator, uint64_t *memory) {
    int (*next)(void *, Request *, void *, uint64_t *) = next_in_device(device, "vkAllocateMemory");
    pthread_mutex_lock(&lock);
    look_for_budget();
    int result = held + request->bytes > budget ? OUT_OF_DEVICE_MEMORY : next(device, request, allocator, memory);
    if (result == 0) {
        int slot = slot_of(0);
        blocks[slot].memory = *memory;
        held += blocks[slot].bytes = request->bytes;
    }
    pthread_mutex_unlock(&lock);
    return result;
}

static void release(void *device, uint64_t memory, void *allocator) {
    void (*next)(void *, uint64_t, void *) = next_in_device(device, "vkFreeMemory");
    pthread_mutex_lock(&lock);
    int slot = slot_of(memory);
    held -= blocks[slot].bytes;
    blocks[slot].memory = blocks[slot].bytes = 0;
    pthread_mutex_unlock(&lock);
    next(device, memory, allocator);
}

void *look_in_device(void *device, const char *name) {
    if (!strcmp(name, "vkGetDeviceProcAddr")) return look_in_device;
    if (!strcmp(name, "vkAllocateMemory")) return allocate;
    if (!strcmp(name, "vkFreeMemory")) return release;
    return next_in_device(device, name);
}

void *look_in_instance(void *handle, const char *name) {
    if (!strcmp(name, "vkGetInstanceProcAddr")) return look_in_instance;
    if (!strcmp(name, "vkCreateInstance")) return create_instance;
    if (!strcmp(name, "vkCreateDevice")) return create_device;
    return next_in_instance ? next_in_instance(handle, name) : NULL;
}
