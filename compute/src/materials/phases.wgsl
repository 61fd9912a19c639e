// The masks of the cells in a row that move in each way: `fn is_gas(row: Row) -> u32`, and so on.
// From Rust: is_gas, is_liquid, is_powder, is_fluid, is_mobile, falls, floats, slides, drifts.
