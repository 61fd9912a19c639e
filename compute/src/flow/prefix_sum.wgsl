// Sums across a workgroup of `SUM_THREADS`, which give each thread a place that depends on no order.
// From Rust: SUM_THREADS.

var<workgroup> terms: array<u32, SUM_THREADS>;

// The sum of the terms of the threads before this one. Every thread must call it, once.
fn sum_before(thread: u32, term: u32) -> u32 {
    terms[thread] = term;
    workgroupBarrier();
    var sum = 0u;
    for (var other = 0u; other < thread; other++) { sum += terms[other]; }
    return sum;
}

// The first of `count` items that is this thread's, and the first that is the next thread's.
fn share_of(thread: u32, count: u32) -> vec2u {
    return min(vec2u(thread, thread + 1u) * ((count + SUM_THREADS - 1u) / SUM_THREADS), vec2u(count));
}
