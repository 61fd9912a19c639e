//! A save's cells: each is an index into a legend, so they outlast any change in how codes are given.

use std::collections::HashMap;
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

/// Every code of the states that `cells` are in. Most worlds have few enough for a byte.
pub(super) fn codes_of(cells: &Cells, materials: &Materials) -> Vec<Code> {
    let held = cells.code_set();
    materials
        .codes_where(|form| form.codes.clone().any(|code| held.contains(code)))
        .iter()
        .collect()
}

pub(super) fn legend_of(codes: &[Code], materials: &Materials) -> Legend {
    let identities = codes.iter().map(|&code| materials.identity(code));
    identities.map(|(id, variant)| Some((id.into(), variant.into()))).collect()
}

/// Writes each line of cells as the low bytes of their indices in `codes` and then, if there are over
/// 256 of those, the high bytes.
pub(super) fn write(
    cells: &Cells,
    materials: &Materials,
    codes: &[Code],
    out: &mut dyn Write,
) -> Result<()> {
    let mut indices = [0; CODES];
    (0_u32..).zip(codes).for_each(|(index, &code)| indices[usize::from(code)] = index);
    let masks = shade_masks(materials);
    let (mut line, mut bytes) = (Vec::new(), Vec::new());
    for (y, z) in lines(cells.size()) {
        cells.line(y, z).clone_into(&mut line);
        toggle_shades(&mut line, y, z, &masks);
        bytes.clear();
        for place in 0..bytes_per_cell(codes.len()) {
            let byte_of = |&code: &Code| (indices[usize::from(code) % CODES] >> (8 * place)) as u8;
            if is_uniform(&line) {
                bytes.resize(bytes.len() + line.len(), byte_of(&line[0]));
            } else {
                bytes.extend(line.iter().map(byte_of));
            }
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
    let own: Vec<Code> = materials.codes_where(|_| true).iter().collect();
    let by_identity: HashMap<_, _> = legend_of(&own, materials).into_iter().zip(own).collect();
    let codes: Vec<Option<Code>> =
        legend.iter().take(1 << 16).map(|entry| by_identity.get(entry).copied()).collect();
    let masks = shade_masks(materials);
    // Zeroed memory is not taken until it is written, so a false size costs nothing.
    let mut cells = Cells::for_world(size, 0)?;
    let width = size.x as usize;
    // With one byte a cell, the high bytes are never read, and stay zero.
    let mut bytes = vec![0; 2 * width];
    for (y, z) in lines(size) {
        from.read_exact(&mut bytes[..width * bytes_per_cell(legend.len())])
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

fn bytes_per_cell(legend_length: usize) -> usize {
    if legend_length <= 256 { 1 } else { 2 }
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
