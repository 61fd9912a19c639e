// Sums across a workgroup of up to `SUM_THREADS`, which give each thread a place that depends on no order.
// From Rust: SUM_THREADS.

var<workgroup> terms: array<u32, SUM_THREADS>;

// The sum of the terms of the threads before this one, and of all. Every thread must call it.
fn rank_and_total(thread: u32, threads: u32, term: u32) -> vec2u {
    workgroupBarrier();
    terms[thread] = term;
    workgroupBarrier();
    var sums = vec2u(0u);
    // Four at a time, to spare lavapipe's budget of turns.
    for (var first = 0u; first < threads; first += 4u) {
        let four = vec4u(terms[first], terms[first + 1u], terms[first + 2u], terms[first + 3u]);
        let is_before = first + vec4u(0u, 1u, 2u, 3u) < vec4u(thread);
        sums += vec2u(dot(four, vec4u(is_before)), dot(four, vec4u(1u)));
    }
    return sums;
}

// The first of `count` items that is this thread's, and the first that is the next thread's.
fn share_of(thread: u32, count: u32) -> vec2u {
    return min(vec2u(thread, thread + 1u) * ((count + SUM_THREADS - 1u) / SUM_THREADS), vec2u(count));
}
