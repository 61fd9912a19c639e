//! The way from beests to the grid on the GPU, and back.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, IVec2, IVec3, UVec3};
use zandbak_compute::ground::{Press, Sampler, Shove, StreamGauge};
use zandbak_compute::{Commands, Gpu, GpuError, PassContext};

use super::sample::{Arriving, Sample};
use crate::beest::{Footprint, GroundBox};

const _: () = assert!(GroundBox::WORD_CELLS == Sampler::WORD_CELLS);

/// The widest footprint, in cells from its middle. No beest's is this wide.
const MAX_PRINT_RADIUS: u32 = 16;
/// From a print's edge to its rim of shoved sand. Any nearer, and the rim would slide back in.
const RIM_GAP: f64 = 2.0;

/// The passes that serve a herd.
pub(in crate::sandbox) struct GridLink {
    gpu: Gpu,
    world_size: UVec3,
    sampler: Sampler,
    gauge: StreamGauge,
    press: Press,
}

impl GridLink {
    pub fn new(
        passes @ PassContext { gpu, grid, materials, .. }: &PassContext,
    ) -> Result<Self, GpuError> {
        Ok(Self {
            gpu: gpu.clone(),
            world_size: grid.size(),
            sampler: Sampler::new(gpu, grid, materials)?,
            gauge: StreamGauge::new(passes)?,
            press: Press::new(passes)?,
        })
    }

    pub fn world_size(&self) -> UVec3 {
        self.world_size
    }

    /// Presses `prints`, and then asks for each box of cells, and for what moves in it before `tick`.
    pub fn exchange(
        &self,
        tick: u64,
        prints: &[Footprint],
        boxes: impl Iterator<Item = [UVec3; 2]>,
    ) -> Result<Vec<Sample>, GpuError> {
        let mut commands = self.gpu.commands("beests");
        let samples = commands.group("beests", |commands| {
            self.press.run(commands, &prints.iter().flat_map(shoves).collect::<Vec<_>>());
            let sample = |cells| {
                let motion = Some((tick, self.gauge.read(commands, cells)?));
                Ok(Sample::new(Arriving { motion, ..self.request(commands, cells) }))
            };
            boxes.map(sample).collect()
        });
        commands.submit()?;
        samples
    }

    /// Reads one box of cells at once.
    pub fn sample(&self, cells: [UVec3; 2]) -> Result<Arc<GroundBox>, GpuError> {
        let mut commands = self.gpu.commands("sample ground");
        let sample = Sample::new(self.request(&mut commands, cells));
        commands.submit()?;
        sample.wait()
    }

    pub fn request(&self, commands: &mut Commands, [min, max]: [UVec3; 2]) -> Arriving {
        let min = min.with_x(min.x - min.x % Sampler::WORD_CELLS);
        let size = max.with_x(max.x.next_multiple_of(Sampler::WORD_CELLS)) - min;
        let phases = self.sampler.read(commands, min, size);
        Arriving { world_size: self.world_size, min, size, phases, motion: None }
    }
}

/// Moves a grain from each column of a print's disc out to a ring around it, evenly spaced.
fn shoves(print: &Footprint) -> impl Iterator<Item = Shove> + use<> {
    let (cell, radius) = (print.cell, print.radius.min(MAX_PRINT_RADIUS) as i32);
    let square = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |z| IVec2::new(x, z)));
    let mut disc: Vec<IVec2> =
        square.filter(|at| at.length_squared() <= radius * (radius + 1)).collect();
    let bearing = |at: &IVec2| libm::atan2(at.y.into(), at.x.into());
    disc.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let count = disc.len() as f64;
    disc.into_iter().zip(0..).map(move |(from, place)| {
        let outwards = DVec2::from_angle(TAU * ((f64::from(place) + 0.5) / count - 0.5));
        let to = (outwards * (f64::from(radius) + 0.5 + RIM_GAP)).round().as_ivec2();
        Shove { from: cell.saturating_add(IVec3::new(from.x, 0, from.y)), by: to - from }
    })
}
