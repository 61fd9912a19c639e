//! Giving each cell the colour of the surface that is nearest to it.

use std::collections::BTreeMap;

use glam::{DVec3, UVec3, Vec2, Vec3};
use zandbak_compute::Cells;

use super::bits::Bits;
use super::rays::Lattice;
use crate::formats::mesh::{Mesh, Triangle};
use crate::formats::model::{Swatch, palette};
use crate::world::building::lines;

struct Sample {
    cell: UVec3,
    /// Of the samples of one cell, the lowest is the one that shows.
    rank: f32,
    swatch: Swatch,
}

/// Gives each of the `filled` cells, which are entry 1 so far, its own entry of the palette.
pub fn apply(mesh: &Mesh, lattice: Lattice, filled: &Bits, entries: &mut Cells<u8>) -> Vec<Swatch> {
    let first = mesh.triangles[0];
    let is_plain = |triangle: &Triangle| {
        let color =
            |triangle: &Triangle, at: usize| mesh.vertices[triangle.corners[at] as usize].color;
        triangle.surface == first.surface
            && (0..3).all(|at| color(triangle, at) == color(&first, 0))
    };
    let plain = vec![swatch_at(mesh, &first, mesh.corners(&first)[0])];
    if !mesh.surfaces[first.surface as usize].has_texture() && mesh.triangles.iter().all(is_plain) {
        return plain;
    }
    let mut samples = samples(mesh, lattice, filled);
    samples.sort_by_key(|Sample { cell, rank, .. }| (cell.y, cell.z, cell.x, rank.to_bits()));
    samples.dedup_by_key(|sample| sample.cell);
    let mut counts = BTreeMap::new();
    samples.iter().for_each(|sample| *counts.entry(sample.swatch).or_default() += 1);
    let (palette, index_of) = palette::reduced(&counts);

    // Cells within take the nearest sample along `x`, or else the last that was seen.
    let (mut rest, mut entry) = (&samples[..], 1);
    for (y, z) in lines(entries.size()) {
        let count =
            rest.iter().take_while(|Sample { cell, .. }| (cell.y, cell.z) == (y, z)).count();
        let (own, line) = (rest.split_off(..count).unwrap_or_default(), entries.line_mut(y, z));
        let mut start = 0;
        for at in 0..count.max(1) {
            entry = own.get(at).map_or(entry, |sample| index_of(sample.swatch) as u8 + 1);
            let middle = |next: &Sample| (own[at].cell.x + next.cell.x) as usize / 2 + 1;
            let end = own.get(at + 1).map_or(line.len(), middle);
            line[start..end].iter_mut().for_each(|cell| *cell *= entry);
            start = end;
        }
    }
    if palette.is_empty() { plain } else { palette }
}

/// A sample for the filled cells on either side of each crossing.
fn samples(mesh: &Mesh, lattice: Lattice, filled: &Bits) -> Vec<Sample> {
    let mut samples = Vec::new();
    for (axis, step) in UVec3::AXES.into_iter().enumerate() {
        lattice.cast(mesh, axis, |hit| {
            let swatch = swatch_at(mesh, hit.triangle, lattice.position(&hit, axis));
            let (before, after, along) = (hit.before, hit.before + step, hit.along as f32);
            for (cell, other, distance) in [(before, after, along), (after, before, 1.0 - along)] {
                // What is outermost hides what is nearest.
                let rank = if filled.contains(other) { 2.0 + distance } else { 1.0 - distance };
                if filled.contains(cell) {
                    samples.push(Sample { cell: cell - 1, rank, swatch });
                }
            }
        });
    }
    samples
}

fn swatch_at(mesh: &Mesh, triangle: &Triangle, point: DVec3) -> Swatch {
    let [a, b, c] = mesh.corners(triangle).map(|corner| corner - point);
    let areas = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(DVec3::length)) + 1e-12;
    let weights = (areas / areas.element_sum()).as_vec3().to_array();
    let (mut color, mut uv) = (Vec3::ZERO, Vec2::ZERO);
    for (corner, weight) in triangle.corners.into_iter().zip(weights) {
        let vertex = &mesh.vertices[corner as usize];
        (color, uv) = (color + vertex.color * weight, uv + vertex.uv * weight);
    }
    mesh.surfaces[triangle.surface as usize].at(color, uv)
}
