//! The tables that say which cells and chunks each source covers.

use glam::{DVec3, UVec2, UVec3, UVec4};

use super::SourceParams;
use crate::grid::{CHUNK_SIDE, GridShape, USUAL_ORDER, chunks_in};
use crate::{Edit, GpuError, Shape};

/// A dispatch has a workgroup for each.
const MOST_SOURCES: usize = 65_535;
/// These keep each table within 64 MiB.
const MOST_LINES: u64 = 1 << 24;
const MOST_VISITS: u64 = 1 << 22;
/// One workgroup applies all of a chunk's sources, and lavapipe cuts a longer loop short.
const MOST_LAYERS_IN_CHUNK: u32 = 2048;

#[derive(Default)]
pub(super) struct Layout {
    /// With their boxes and their places in the tables.
    pub params: Vec<SourceParams>,
    /// For each line of each source's box, its first `x` and then, in the high half, its end.
    pub spans: Vec<u32>,
    /// The source of each visit. Visits are sorted by chunk, and then by source.
    pub visitors: Vec<u32>,
    /// The first and the end of each chunk's visits.
    pub chunk_visits: Vec<UVec2>,
    /// The visits again, sorted by source: a site, and then the visit's index.
    pub source_visits: Vec<UVec4>,
}

impl Layout {
    pub fn of(
        shapes: impl Iterator<Item = Shape> + Clone,
        grid: GridShape,
    ) -> Result<Self, GpuError> {
        let size = grid.size;
        check_sources(shapes.clone(), size)?;
        let (mut layout, mut visits) = (Self::default(), Vec::new());
        for (source, shape) in (0..).zip(shapes) {
            let ([low, end], first_span, first_visit) =
                (box_of(shape, size), layout.spans.len(), visits.len());
            let extent = end - low;
            layout.spans.resize(first_span + (extent.y * extent.z) as usize, 0);
            for (y, z, xs) in Edit::fill(shape, 0).spans(size) {
                let line = (y - low.y) * extent.z + z - low.z;
                layout.spans[first_span + line as usize] = xs.start | xs.end << 16;
            }
            visits.extend(chunks_within([low, end], grid).map(|chunk| (chunk as u32, source)));
            layout.params.push(SourceParams {
                low: low.as_ivec3(),
                end: end.as_ivec3(),
                first_span: first_span as u32,
                visits: UVec2::new(first_visit as u32, visits.len() as u32),
                ..SourceParams::default()
            });
        }
        let mut by_chunk = visits.clone();
        by_chunk.sort_unstable();
        let index_of = |visit: (u32, u32)| by_chunk.partition_point(|other| *other < visit) as u32;
        let of_chunk = |chunk| UVec2::new(index_of((chunk, 0)), index_of((chunk + 1, 0)));
        layout.chunk_visits = (0..grid.chunk_count).map(of_chunk).collect();
        let with_site = |visit @ (chunk, _): (u32, u32)| {
            layout.chunk_visits[chunk as usize].extend(chunk).extend(index_of(visit))
        };
        layout.source_visits = visits.into_iter().map(with_site).collect();
        layout.visitors = by_chunk.into_iter().map(|(_, source)| source).collect();
        Ok(layout)
    }
}

/// Fails if sources of these shapes could not act at once in a world of this size.
pub fn check_sources(shapes: impl Iterator<Item = Shape>, size: UVec3) -> Result<(), GpuError> {
    let (mut lines, mut visits) = (0, 0);
    let grid = GridShape::new(size, USUAL_ORDER);
    let mut layers = vec![0; grid.chunk_count as usize];
    for (index, cells @ [low, end]) in shapes.map(|shape| box_of(shape, size)).enumerate() {
        lines += u64::from((end.y - low.y) * (end.z - low.z));
        let mut most_layers = 0;
        for chunk in chunks_within(cells, grid) {
            let floor = grid.chunk_at(chunk).y * CHUNK_SIDE;
            layers[chunk] += end.y.min(floor + CHUNK_SIDE) - low.y.max(floor);
            (visits, most_layers) = (visits + 1, most_layers.max(layers[chunk]));
        }
        let problem = if most_layers > MOST_LAYERS_IN_CHUNK {
            format!("those in one chunk may be {MOST_LAYERS_IN_CHUNK} cells high in all")
        } else if index >= MOST_SOURCES {
            format!("the most is {MOST_SOURCES}")
        } else if lines > MOST_LINES || visits > MOST_VISITS {
            format!("they may cover {MOST_LINES} lines of cells and {MOST_VISITS} chunks in all")
        } else {
            continue;
        };
        return Err(GpuError::BeyondLimit(format!(
            "there are too many sources and drains: {problem}"
        )));
    }
    Ok(())
}

/// The low corner and the end of a shape's cells in the world. Both are 0 if it has none.
fn box_of(shape: Shape, size: UVec3) -> [UVec3; 2] {
    let (low, high) = shape.bounds();
    let [low, end] =
        [low.ceil(), high.floor() + 1.0].map(|corner| corner.max(DVec3::ZERO).as_uvec3().min(size));
    if low.cmplt(end).all() { [low, end] } else { [UVec3::ZERO; 2] }
}

/// The index of each chunk that a box reaches. They come in order of position, which ranks depend on.
fn chunks_within([low, end]: [UVec3; 2], grid: GridShape) -> impl Iterator<Item = usize> {
    grid.chunks_between(low / CHUNK_SIDE, chunks_in(end))
}
