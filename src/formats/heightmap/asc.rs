//! Esri's ASCII grid: a few lines of keys, and then the heights, row by row from the north.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{DVec2, UVec2};

use super::{Raster, spacing};
use crate::formats::picture;
use crate::text::lines_of;

pub(super) fn decode(bytes: &[u8]) -> Result<Raster> {
    let mut lines = lines_of(bytes).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let mut keys = BTreeMap::new();
    let is_key =
        |line: &str| line.split_whitespace().next().is_some_and(|word| number(word).is_none());
    while let Some((at, line)) = lines.next_if(|(_, line)| is_key(line)) {
        let mut words = line.split_whitespace();
        let (key, value) = (words.next().unwrap_or_default(), words.next().and_then(number));
        let bad = || {
            format!("it is not an ASCII grid, or is truncated: line {at} is not a key and a number")
        };
        keys.insert(key.to_lowercase(), value.with_context(bad)?);
    }
    let side = |key: &str| {
        let side = keys.get(key).filter(|side| side.fract() == 0.0).map(|&side| side as u32);
        side.with_context(|| {
            format!("it is not an ASCII grid, or is truncated: it needs a whole `{key}`")
        })
    };
    let size = UVec2::new(side("ncols")?, side("nrows")?);
    picture::check_size(size.x, size.y)?;
    let (wanted, mut values) = (size.element_product() as usize, Vec::new());
    for (at, line) in lines {
        for word in line.split_whitespace() {
            let value = number(word)
                .with_context(|| format!("line {at} holds {word:.20}, which is not a number"))?;
            ensure!(values.len() < wanted, "line {at} is past the {wanted} heights that it claims");
            values.push(value as f32);
        }
    }
    ensure!(values.len() == wanted, "it is truncated: it has {} of {wanted} heights", values.len());
    super::hide_voids(&mut values, Some(keys.get("nodata_value").map_or(-9999.0, |&of| of as f32)));
    Ok(Raster { size, values, spacing: spacing_of(&keys, size) })
}

/// Some locales write a comma for the point.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

/// The file has no units. Its cells are in degrees if they are tiny and its corner is on the globe.
fn spacing_of(keys: &BTreeMap<String, f64>, size: UVec2) -> Option<DVec2> {
    const COARSEST_DEGREES: f64 = 0.02;
    let either = |names: [&str; 2]| names.iter().find_map(|name| keys.get(*name)).copied();
    let step = DVec2::new(either(["dx", "cellsize"])?, either(["dy", "cellsize"])?);
    let west = either(["xllcorner", "xllcenter"]).unwrap_or(0.0);
    let south = either(["yllcorner", "yllcenter"]).unwrap_or(0.0);
    let is_on_globe = west.abs() <= 360.0 && south.abs() <= 90.0 && (west, south) != (0.0, 0.0);
    let latitude = south + step.y * f64::from(size.y) / 2.0;
    Some(if step.x < COARSEST_DEGREES && is_on_globe {
        spacing::of_degrees(step, latitude)
    } else {
        step
    })
}
