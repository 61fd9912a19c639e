// `is_crust_of(row, code)` masks the cells that a liquid of that code sets into.
// From Rust: is_crust_of.

// Set in the code of a cell that a spring emits.
const FROM_SPRING = 1u << 14u;
