// What moving liquid turns a cell into, which for most is the same code.
// From Rust: sodden_of.
