//! The `zandbak` command.

fn main() {}
