//! The one check that a user's number is within its range.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

/// Refuses a value that is outside `range`, or is not a number. `key` is its name in a file.
pub(crate) fn check_range(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    let (low, high) = (range.start(), range.end());
    ensure!(range.contains(&value), "`{key}` must be from {low} to {high}, not {value}");
    Ok(())
}
