//! The field of temperatures: its layout, and reading it on the host.
//!
//! Its first word is the air's temperature in °C. Each octant then has 16 bits, `x` fastest, then
//! `z`, then `y`: sixteenths of a degree from -274 °C, or 0 for one that is at rest.

use glam::UVec3;

use crate::gpu::Readback;
use crate::{Cells, Code, Commands, Field, Fields, GpuError, Materials, Module, Schedule, wgsl};

pub(super) const MODULE: Module = wgsl!("field.wgsl").with(|_, out| {
    out.constant("DEGREE", DEGREE).constant("COLDEST", COLDEST);
});

pub(super) const TEMPERATURES: Field =
    Field::of::<u32>("temperatures", |size| 1 + pairs_in(size).as_usizevec3().element_product());

/// A stored temperature counts so many to a degree, from this many °C.
pub(super) const DEGREE: i32 = 16;
const COLDEST: i32 = -274;

pub(super) fn stored_of(celsius: f64) -> i32 {
    ((celsius - f64::from(COLDEST)) * f64::from(DEGREE)).round() as i32
}

/// A word holds two octants that are side by side along `x`.
fn pairs_in(size: UVec3) -> UVec3 {
    UVec3::new(size.x.div_ceil(4), size.y.div_ceil(2), size.z.div_ceil(2))
}

/// Where a cell's 16 bits are, in bytes.
fn offset_of(cell: UVec3, size: UVec3) -> usize {
    let (pairs, octant) = (pairs_in(size).as_usizevec3(), (cell / 2).as_usizevec3());
    4 + 4 * (octant.y * pairs.z + octant.z) * pairs.x + 2 * octant.x
}

/// The air's temperature at the latest step of heat.
pub(crate) fn air_in(fields: &Fields) -> i32 {
    fields.get(&TEMPERATURES).first_chunk().map_or(0, |&word| i32::from_le_bytes(word))
}

/// How a cell of one code reads its octant's temperature.
#[derive(Clone, Copy)]
struct Thermometer {
    range: [f32; 2],
    air: f32,
}

impl Thermometer {
    fn new(materials: &Materials, code: Code, air: i32) -> Self {
        let state = materials.form(code).filter(|state| materials.conductivity(state) > 0.0);
        let range = state.map_or([air; 2], |state| materials.stable_range(state));
        Self { range: range.map(|end| end as f32), air: air as f32 }
    }

    fn read(self, stored: u16) -> f32 {
        let celsius = f32::from(stored) / DEGREE as f32 + COLDEST as f32;
        if stored == 0 { self.air } else { celsius }.clamp(self.range[0], self.range[1])
    }
}

/// The temperatures of a world's cells, on the host.
pub struct Temperatures<'a> {
    bytes: &'a [u8],
    cells: &'a Cells,
    by_code: Vec<Thermometer>,
}

impl<'a> Temperatures<'a> {
    /// For a world whose air is at `air` °C.
    pub fn new(fields: &'a Fields, cells: &'a Cells, materials: &Materials, air: i32) -> Self {
        let codes = 0..crate::materials::CODES as Code;
        let by_code = codes.map(|code| Thermometer::new(materials, code, air)).collect();
        Self { bytes: fields.get(&TEMPERATURES), cells, by_code }
    }

    /// In °C, for a cell of the world. Air and wall are as warm as the air, and no
    /// cell reads hotter than it melts at, or colder than it freezes at.
    #[inline]
    pub fn at(&self, cell: UVec3) -> f32 {
        let rest = self.bytes.get(offset_of(cell, self.cells.size())..).unwrap_or_default();
        let stored = rest.first_chunk().map_or(0, |&half| u16::from_le_bytes(half));
        self.by_code[usize::from(self.cells.get(cell))].read(stored)
    }
}

/// One cell's temperature, on its way back from the GPU.
pub struct Reading {
    /// With no field, all is at rest.
    word: Option<Readback>,
    half: usize,
    thermometer: Thermometer,
}

impl Reading {
    /// Whether [`Reading::take`] would return at once.
    pub fn is_ready(&self) -> bool {
        self.word.as_ref().is_none_or(Readback::is_ready)
    }

    /// In °C, as [`Temperatures::at`] gives it.
    pub fn take(self) -> Result<f32, GpuError> {
        let halves = self.word.map(Readback::take::<u16>).transpose()?;
        Ok(self.thermometer.read(halves.map_or(0, |halves| halves[self.half])))
    }
}

pub(crate) fn ask_for_temperature(
    schedule: &Schedule,
    commands: &mut Commands,
    (cell, code): (UVec3, Code),
    air: i32,
) -> Reading {
    let context = &schedule.context;
    let offset = offset_of(cell.min(context.grid.size() - 1), context.grid.size());
    let start = (offset / 4 * 4) as u64;
    let field = schedule.buffer(TEMPERATURES.name).ok();
    Reading {
        word: field.map(|field| commands.read(&field, start..start + 4)),
        half: offset / 2 % 2,
        thermometer: Thermometer::new(&context.materials, code, air),
    }
}
