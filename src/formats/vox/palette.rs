//! Picking a few colours to stand for many.

use std::collections::BTreeMap;

/// An sRGB colour.
pub type Rgb = [u8; 3];

/// Adds colours from `counts` to `palette` until it has them all, or has `limit`. Each next one is
/// the worst served so far, by its distance and by how many cells have it.
pub fn extend(palette: &mut Vec<Rgb>, counts: &BTreeMap<Rgb, u64>, limit: usize) {
    while palette.len() < limit {
        let harm = |(&color, &count): (&Rgb, &u64)| {
            let error = palette.iter().map(|&other| distance(color, other)).min().unwrap_or(1);
            (error * count.isqrt(), color)
        };
        match counts.iter().map(harm).max() {
            Some((harm, color)) if harm > 0 => palette.push(color),
            _ => break,
        }
    }
}

/// The index of the colour in `palette` that is nearest to `color`.
pub fn nearest(palette: &[Rgb], color: Rgb) -> usize {
    (0..palette.len()).min_by_key(|&index| distance(palette[index], color)).unwrap_or(0)
}

fn distance(a: Rgb, b: Rgb) -> u64 {
    const WEIGHTS: [u64; 3] = [3, 4, 2];
    (0..3).map(|band| WEIGHTS[band] * u64::from(a[band].abs_diff(b[band])).pow(2)).sum()
}
