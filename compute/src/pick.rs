//! The pick pass. Reads rays and cells, and writes the first thing that each ray meets.
//!
//! It walks the cells and not the faces, so it is exact however coarsely a chunk is drawn.

use glam::{IVec3, Vec3};

use crate::gpu::{Output, Readback, Work};
use crate::grid::CellFormat;
use crate::{
    Buffer, Code, Commands, Gpu, GpuError, Grid, Materials, Module, Pass, PassContext, Schedule,
    Task, wgsl, wgsl_struct,
};

pub(crate) const MODULE: Module = wgsl!("pick.wgsl").with(|_, out| {
    out.structure::<Probe>().structure::<Finding>().constant("GROUP_SIZE", GROUP_SIZE as u32);
});

const PASS: Pass = Pass {
    outputs: |PassContext { gpu, .. }| {
        vec![
            Output::Kept("probes", gpu.storage::<Probe>("pick rays", RAYS_AT_ONCE)),
            Output::Kept("findings", gpu.storage::<Finding>("pick hits", RAYS_AT_ONCE)),
        ]
    },
    ..Pass::new(&MODULE, Work::Asked)
};

const GROUP_SIZE: usize = 32;
const RAYS_AT_ONCE: usize = 8192;

/// A half-line, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

impl Ray {
    /// The point at this distance from its origin.
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// The distance at which it crosses the plane where `axis` has this `level`.
    pub fn crosses(&self, axis: usize, level: f32) -> Option<f32> {
        let distance = (level - self.origin[axis]) / self.direction[axis];
        (distance.is_finite() && distance >= 0.0).then_some(distance)
    }

    /// The distances at which it enters and leaves a box. It enters at 0 if it starts inside.
    pub fn through(&self, min: Vec3, max: Vec3) -> Option<(f32, f32)> {
        let [a, b] = [min, max].map(|corner| (corner - self.origin) / self.direction);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enters < leaves && leaves.is_finite()).then_some((enters, leaves))
    }
}

/// The first cell along a ray that is not a gas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The cell.
    pub cell: IVec3,
    /// The side through which the ray entered it.
    pub normal: IVec3,
    /// How far along the ray that side is.
    pub distance: f32,
    /// What it holds.
    pub code: Code,
}

/// What a ray meets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sighting {
    /// What stops it. One that starts in a liquid passes through that liquid.
    pub hit: Option<Hit>,
    /// The first gas on its way that is not empty space.
    pub haze: Option<Code>,
}

wgsl_struct! {
    /// A ray that has been cut to a box.
    struct Probe {
        origin: Vec3,
        enters: f32,
        direction: Vec3,
        leaves: f32,
        first_cell: IVec3,
        first_axis: u32,
    }
}

wgsl_struct! {
    /// A code of `OUTSIDE` stands for nothing.
    struct Finding {
        cell: IVec3,
        code: u32,
        normal: IVec3,
        distance: f32,
        haze: u32,
        padding: [u32; 3],
    }
}

/// Casts rays through a grid.
pub struct Picker {
    probes: Buffer,
    findings: Buffer,
    schedule: Schedule,
}

impl Picker {
    /// Compiles the pass.
    pub fn new(gpu: &Gpu, grid: &Grid, materials: &Materials) -> Result<Self, GpuError> {
        let schedule = Schedule::new(PassContext::new(gpu, grid, materials), &[Task::Run(&PASS)])?;
        Ok(Self {
            probes: schedule.buffer("probes")?,
            findings: schedule.buffer("findings")?,
            schedule,
        })
    }

    /// Casts `rays` through the box of cells `within`, as it is at this point in the commands.
    pub fn cast(&self, commands: &mut Commands, rays: &[Ray], within: [IVec3; 2]) -> Sightings {
        let parts = rays.chunks(RAYS_AT_ONCE).map(|rays| {
            let mut probes: Vec<Probe> = rays.iter().map(|ray| Probe::new(ray, within)).collect();
            probes.resize(rays.len().next_multiple_of(GROUP_SIZE), bytemuck::Zeroable::zeroed());
            commands.upload(&self.probes, 0, bytemuck::cast_slice(&probes));
            self.schedule.dispatch(commands, [(probes.len() / GROUP_SIZE) as u32, 1, 1]);
            commands.read(&self.findings, 0..(rays.len() * size_of::<Finding>()) as u64)
        });
        Sightings(parts.collect(), self.schedule.context.grid.format().clone())
    }
}

impl Probe {
    fn new(ray: &Ray, [min, max]: [IVec3; 2]) -> Self {
        let Ray { origin, direction } = *ray;
        let (low, high) = (min.as_vec3(), max.as_vec3());
        let (enters, leaves) = ray.through(low, high).unwrap_or_default();
        let near_sides = Vec3::select(direction.cmplt(Vec3::ZERO), high, low);
        Self {
            origin,
            enters,
            direction,
            leaves,
            first_cell: ray.at(enters).floor().as_ivec3().min(max - 1).max(min),
            first_axis: ((near_sides - origin) / direction.map(nonzero)).max_position() as u32,
        }
    }
}

fn nonzero(value: f32) -> f32 {
    if value == 0.0 { f32::MIN_POSITIVE } else { value }
}

/// What some rays meet, on its way back from the GPU.
pub struct Sightings(Vec<Readback>, CellFormat);

impl Sightings {
    /// Whether [`Sightings::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.0.iter().all(Readback::is_ready)
    }

    /// One for each ray, waiting for them if need be.
    pub fn take(self) -> Result<Vec<Sighting>, GpuError> {
        let parts: Result<Vec<Vec<Finding>>, _> = self.0.into_iter().map(Readback::take).collect();
        let something = |stored: u32| self.1.palette.code(stored);
        let sighting = |Finding { cell, code, normal, distance, haze, .. }| Sighting {
            hit: something(code).map(|code| Hit { cell, normal, distance, code }),
            haze: something(haze),
        };
        Ok(parts?.into_iter().flatten().map(sighting).collect())
    }
}
