//! Comparing results, for golden tests.

pub mod images;
