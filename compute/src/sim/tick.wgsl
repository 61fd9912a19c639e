// What differs from one tick to the next.
// From Rust: TickParams.

var<storage, read> tick: TickParams;
