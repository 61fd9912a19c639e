//! The cells of a fill: its shape, tapered, roughened and hollowed.

use std::ops::Range;

use glam::{DVec2, IVec3, UVec3, ivec3};
use zandbak_compute::{Cells, Code, Shape, Span};

use super::shapes::Solid;
use crate::world::noise::smooth_noise;

/// A set of cells that can be asked about any one of them.
pub struct Region {
    world: IVec3,
    min: IVec3,
    max: IVec3,
    /// The convex shape's cells along `x`, for each `y` and then `z` of `lines_min..lines_max`.
    lines: Vec<Range<u32>>,
    lines_min: IVec3,
    lines_max: IVec3,
    warp: Option<Warp>,
}

impl Region {
    /// A box's sides lean in by `taper` cells in all, along `x` and along `z`, by its top. A rigid line is
    /// joined face to face, however thin it is.
    pub fn new(solid: Solid, taper: DVec2, is_rigid: bool, world: UVec3) -> Self {
        let mut spans: Vec<Span> = solid.edit(0).spans(world).collect();
        if let Shape::Box { min, max } = solid.shape {
            let (min, max) = (min.as_dvec3(), max.as_dvec3());
            spans.retain_mut(|(y, z, xs)| {
                let inset = (taper * (f64::from(*y) - min.y) / (max.y - min.y)).round();
                *xs = xs.start.max((min.x + inset.x) as u32)..xs.end.min((max.x - inset.x) as u32);
                xs.start < xs.end && (min.z + inset.y..max.z - inset.y).contains(&f64::from(*z))
            });
        }
        if is_rigid {
            let spine = solid.spine().into_iter().filter_map(|cell| UVec3::try_from(cell).ok());
            let inside = spine.filter(|cell| cell.cmplt(world).all());
            spans.extend(inside.map(|cell| (cell.y, cell.z, cell.x..cell.x + 1)));
        }
        let corners = spans.iter().map(|(y, z, xs)| {
            (UVec3::new(xs.start, *y, *z).as_ivec3(), UVec3::new(xs.end, y + 1, z + 1).as_ivec3())
        });
        let (min, max) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let size = max - min;
        let mut lines = vec![0..0; (size.y * size.z) as usize];
        for (y, z, xs) in spans {
            let line = &mut lines[((y as i32 - min.y) * size.z + z as i32 - min.z) as usize];
            *line = if line.end == 0 { xs } else { line.start.min(xs.start)..line.end.max(xs.end) };
        }
        Self {
            world: world.as_ivec3(),
            min,
            max,
            lines,
            lines_min: min,
            lines_max: max,
            warp: None,
        }
    }

    /// Moves its surface in and out by up to `amount` cells.
    pub fn roughen(&mut self, amount: f64, seed: u64) {
        if amount >= 0.5 && !self.lines.is_empty() {
            let reach = amount.ceil() as i32;
            self.min = (self.min - reach).max(IVec3::ZERO);
            self.max = (self.max + reach).min(self.world);
            self.warp = Some(Warp::new(self.min, self.max, amount, seed));
        }
    }

    /// Whether a cell of the region is within `thickness` of its surface. Such cells leave no gap
    /// that anything could leak through. A rigid wall must also be joined face to face where it slants.
    pub fn is_wall(&self, cell: IVec3, thickness: i32, is_rigid: bool) -> bool {
        const SLANTS: [IVec3; 6] = [
            ivec3(1, 1, 0),
            ivec3(-1, 1, 0),
            ivec3(0, 1, 1),
            ivec3(0, 1, -1),
            ivec3(1, 0, 1),
            ivec3(1, 0, -1),
        ];
        let offsets = [1, thickness].into_iter().flat_map(|far| IVec3::AXES.map(|axis| axis * far));
        let slants = SLANTS.into_iter().filter(|_| is_rigid && thickness == 1);
        offsets.chain(slants).any(|step| !self.contains(cell + step) || !self.contains(cell - step))
    }

    /// The cells of the region that pass `test`, but for those that hold a `spared` code in `world`.
    pub fn spans_where(
        &self,
        world: &Cells,
        spared: Range<Code>,
        test: impl Fn(IVec3) -> bool,
    ) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for y in self.min.y..self.max.y {
            for z in self.min.z..self.max.z {
                let line = world.line(y as u32, z as u32);
                let xs = self.reach(y, z).filter(|&x| !spared.contains(&line[x as usize]));
                let cells = xs.map(|x| IVec3::new(x, y, z));
                for cell in cells.filter(|&cell| self.contains(cell) && test(cell)) {
                    let UVec3 { x, y, z } = cell.as_uvec3();
                    match spans.last_mut() {
                        Some(last) if (last.0, last.1, last.2.end) == (y, z, x) => last.2.end += 1,
                        _ => spans.push((y, z, x..x + 1)),
                    }
                }
            }
        }
        spans
    }

    /// The part of a line within its box that it may hold.
    fn reach(&self, y: i32, z: i32) -> Range<i32> {
        if self.warp.is_some() {
            return self.min.x..self.max.x;
        }
        let line = (y - self.min.y) * (self.max.z - self.min.z) + z - self.min.z;
        let xs = &self.lines[line as usize];
        xs.start as i32..xs.end as i32
    }

    #[inline]
    fn contains(&self, mut cell: IVec3) -> bool {
        if let Some(warp) = &self.warp {
            if cell.cmplt(self.min).any() || cell.cmpge(self.max).any() {
                return false;
            }
            cell = (cell + warp.at(cell - self.min)).clamp(IVec3::ZERO, self.world - 1);
        }
        let (within, size) = (cell - self.lines_min, self.lines_max - self.lines_min);
        within.cmpge(IVec3::ZERO).all()
            && within.cmplt(size).all()
            && self.lines[(within.y * size.z + within.z) as usize].contains(&(cell.x as u32))
    }
}

/// A smooth random shift of space. The shift along each axis depends only on the other two, so three
/// flat tables stand in for noise at every cell.
struct Warp {
    size: IVec3,
    shifts: [Vec<i32>; 3],
}

impl Warp {
    fn new(min: IVec3, max: IVec3, amount: f64, seed: u64) -> Self {
        let shifts = [0, 1, 2].map(|axis| {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            let points = (min[u]..max[u]).flat_map(|a| (min[v]..max[v]).map(move |b| [a, b]));
            let shift = |point: [i32; 2]| {
                let at = DVec2::from(point.map(f64::from)) / (4.0 * amount);
                let octave =
                    |rate: f64| smooth_noise(seed.wrapping_add(axis as u64), at * rate + rate);
                (amount * (0.7 * octave(1.0) + 0.3 * octave(2.7))).round() as i32
            };
            points.map(shift).collect()
        });
        Self { size: max - min, shifts }
    }

    #[inline]
    fn at(&self, IVec3 { x, y, z }: IVec3) -> IVec3 {
        let Self { size, shifts } = self;
        let index = [y * size.z + z, z * size.x + x, x * size.y + y];
        IVec3::from_array([0, 1, 2].map(|axis| shifts[axis][index[axis] as usize]))
    }
}
