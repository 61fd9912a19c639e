//! A save's cells: each is an index into a legend, so they outlast any change in how codes are given.

use std::io::{Read, Write};

use anyhow::{Context, Result};
use glam::UVec3;
use zandbak_compute::materials::CODES;
use zandbak_compute::random::first_shade;
use zandbak_compute::{Cells, Code, Materials};

use super::CORRUPT;
use crate::world::building::lines;

/// The material id and the variant that each index stands for.
pub(super) type Legend = Vec<Option<(u16, u16)>>;

/// A legend in which each code is its own index.
pub(super) fn legend_of(materials: &Materials) -> Legend {
    let identity = |code| {
        let (id, variant) = materials.identity(code);
        materials.form(code).map(|_| (id.into(), variant.into()))
    };
    (0..code_count(materials)).map(identity).collect()
}

/// Writes each line of cells as its indices' low bytes and then, if the legend needs them, their
/// high bytes. `legend` is [`legend_of`] the materials.
pub(super) fn write(
    cells: &Cells,
    materials: &Materials,
    legend: &Legend,
    out: &mut dyn Write,
) -> Result<()> {
    let masks = shade_masks(materials);
    let (mut line, mut bytes) = (Vec::new(), Vec::new());
    for (y, z) in lines(cells.size()) {
        cells.line(y, z).clone_into(&mut line);
        toggle_shades(&mut line, y, z, &masks);
        bytes.clear();
        for place in 0..bytes_per_cell(legend) {
            bytes.extend(line.iter().map(|&code| (u32::from(code) >> (8 * place)) as u8));
        }
        out.write_all(&bytes)?;
    }
    Ok(())
}

pub(super) fn read(
    size: UVec3,
    materials: &Materials,
    legend: &Legend,
    from: &mut dyn Read,
) -> Result<Cells> {
    let own = legend_of(materials);
    let code_of = |entry: &Option<_>| entry.and(own.iter().position(|other| other == entry));
    let codes: Vec<Option<Code>> =
        legend.iter().take(1 << 16).map(|entry| code_of(entry).map(|at| at as Code)).collect();
    let masks = shade_masks(materials);
    // Zeroed memory is not taken until it is written, so a false size costs nothing.
    let mut cells = Cells::for_world(size, 0)?;
    let width = size.x as usize;
    // With one byte a cell, the high bytes are never read, and stay zero.
    let mut bytes = vec![0; 2 * width];
    for (y, z) in lines(size) {
        from.read_exact(&mut bytes[..width * bytes_per_cell(legend)])
            .context("it is corrupt: it has too few cells for its size")?;
        let (low, high) = bytes.split_at(width);
        let code_at = |x: usize| {
            let index = u16::from_le_bytes([low[x], high[x]]);
            codes.get(usize::from(index)).copied().flatten().context(CORRUPT)
        };
        let line = cells.line_mut(y, z);
        if is_uniform(low) && is_uniform(high) {
            line.fill(code_at(0)?);
        } else {
            for (x, cell) in line.iter_mut().enumerate() {
                *cell = code_at(x)?;
            }
        }
        toggle_shades(line, y, z, &masks);
    }
    Ok(cells)
}

fn bytes_per_cell(legend: &Legend) -> usize {
    if legend.len() <= 256 { 1 } else { 2 }
}

fn code_count(materials: &Materials) -> Code {
    materials.forms().iter().map(|form| form.codes.end).max().unwrap_or_default()
}

fn is_uniform<T: PartialEq>(line: &[T]) -> bool {
    line[1..] == line[..line.len() - 1]
}

/// The bits of each code that are a shade.
fn shade_masks(materials: &Materials) -> Vec<u8> {
    let is_shaded = |code| materials.form(code).is_some_and(|form| form.is_shaded());
    (0..CODES as Code).map(|code| if is_shaded(code) { 0b11 } else { 0 }).collect()
}

/// Shades are noise, which does not compress. XOR with the shade that each cell started with makes
/// them zero wherever nothing has moved, and a second XOR brings them back.
fn toggle_shades(line: &mut [Code], y: u32, z: u32, masks: &[u8]) {
    if is_uniform(line) && masks[usize::from(line[0])] == 0 {
        return;
    }
    for (x, code) in (0..).zip(line) {
        *code ^= Code::from(first_shade(UVec3::new(x, y, z)) & masks[usize::from(*code)]);
    }
}
