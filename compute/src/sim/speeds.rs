//! How fast things are falling, as a field of patches that the fall pass carries down with its cells.
//!
//! A *patch* is 8 cells along `x`, 8 along `y` and one along `z`, so that one thread owns the four of
//! eight rows. Four million grains of rain could not each have a record.

use std::collections::BTreeSet;

use glam::UVec2;

use crate::grid::{BAND, CHUNK_ROWS, chunks_in};
use crate::materials::{MaterialState, Traits};
use crate::units::{CELL_A_TICK, GRAVITY, TERMINAL_SPEED};
use crate::{Field, Module, PassContext, wgsl};

pub(crate) const FALL_SPEEDS: Field = Field::of::<UVec2>("fall_speeds", |size| {
    chunks_in(size).element_product() as usize * CHUNK_ROWS / PATCH_SIDE as usize
});

/// The flag of a shader that writes them.
pub(super) const WRITES_SPEEDS: &str = "writes_speeds";

const PATCH_SIDE: i32 = BAND as i32;
/// The speed of one cell a tick.
const FALL_UNIT: u32 = 64;

pub(super) const MODULE: Module = wgsl!("speeds.wgsl").with(|context, out| {
    out.constant("PATCH_SIDE", PATCH_SIDE)
        .constant("FALL_UNIT", FALL_UNIT)
        .constant("GAIN_IN_256_TICKS", in_units(256.0 * GRAVITY))
        .constant("FASTEST_FALL", in_units(TERMINAL_SPEED))
        .code(floating_drops(context));
});

fn in_units(cells_a_tick: f64) -> u32 {
    (cells_a_tick * f64::from(FALL_UNIT)).round() as u32
}

/// WGSL for what floats down at a steady speed: the columns in which each such speed is due to drop,
/// and the cells of a row that are.
fn floating_drops(context: &PassContext) -> String {
    let speed_of = |state: &MaterialState| {
        let Traits { fall_speed, phase, .. } = state.traits;
        fall_speed.filter(|_| phase.falls()).map(|speed| in_units(speed / CELL_A_TICK))
    };
    let (materials, palette) = (&context.materials, context.grid.palette());
    let codes = palette.codes();
    let speeds: BTreeSet<_> =
        codes.iter().filter_map(|code| speed_of(materials.form(code)?)).collect();
    let [mut members, mut columns, mut cells] = [(); 3].map(|()| String::new());
    for speed in speeds {
        let mask = palette.mask("row", materials.codes_where(|it| speed_of(it) == Some(speed)));
        members += &format!(", at_{speed}: u32");
        columns += &format!(", dither_below(dither, vec4u({speed}u))");
        cells += &format!(" | ({mask} & due.at_{speed})");
    }
    format!(
        "struct FloatingColumns {{ none: u32{members} }}
fn floating_columns(dither: Dither) -> FloatingColumns {{ return FloatingColumns(0u{columns}); }}
fn floating_drops(row: Row, due: FloatingColumns) -> u32 {{ return due.none{cells}; }}"
    )
}
