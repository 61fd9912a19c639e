//! The material table, as the shaders see it.

use glam::Vec3;
use zandbak_compute::grid::Palette;
use zandbak_compute::materials::{Finish, MaterialState};
use zandbak_compute::units::CELL_A_TICK;
use zandbak_compute::{Materials, Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("looks.wgsl").with(|_, out| {
    out.structure::<Look>()
        .constant("FINISH_PLAIN", Finish::Plain as u32)
        .constant("FINISH_GRAINS", Finish::Grains as u32)
        .constant("FINISH_STONE", Finish::Stone as u32)
        .constant("FINISH_WOOD", Finish::Wood as u32)
        .constant("FINISH_BLADES", Finish::Blades as u32)
        .constant("FINISH_GLOSSY", Finish::Glossy as u32)
        .constant("FINISH_WET", Finish::Wet as u32)
        .constant("FINISH_CHARRED", Finish::Charred as u32);
});

/// The landscape's colour where no material is made of grains.
const BARE_LANDSCAPE: Vec3 = Vec3::new(0.6, 0.42, 0.22);

wgsl_struct! {
    pub(super) struct Look {
        /// The cell's own colour, and its opacity.
        color: u32,
        /// What it fades to from afar.
        mean_color: u32,
        finish: u32,
        /// Whether it is a powder or a liquid, whose steps stand for a smooth surface.
        is_loose: u32,
        glow: f32,
        /// In cells a tick, if it floats down at a steady speed, and otherwise 0.
        fall_speed: f32,
    }
}

pub(super) fn table(materials: &Materials, palette: &Palette) -> Vec<Look> {
    let look = |code, form: &MaterialState| {
        let own = linear(materials.color(code));
        // A level is a state, such as a model's colour, and not a shade to be averaged away.
        let mean = if form.is_shaded() { mean_color(materials, form) } else { own };
        let opacity = (form.traits.opacity * 255.0).round() as u8;
        Look {
            color: pack(own, opacity),
            mean_color: pack(mean, opacity),
            finish: form.traits.finish as u32,
            is_loose: form.traits.phase.falls().into(),
            glow: form.traits.glow,
            fall_speed: (form.traits.fall_speed.unwrap_or_default() / CELL_A_TICK) as f32,
        }
    };
    let looks = palette.by_stored_code().map(|code| Some(look(code?, materials.form(code?)?)));
    looks.map(|look| look.unwrap_or(bytemuck::Zeroable::zeroed())).collect()
}

/// The colour of the first material that is made of grains.
pub(super) fn landscape_color(materials: &Materials) -> Vec3 {
    let grains = materials.forms().iter().filter(|form| form.traits.finish == Finish::Grains);
    grains.min_by_key(|form| form.id).map_or(BARE_LANDSCAPE, |form| mean_color(materials, form))
}

/// An sRGB colour and a spare byte, for `unpack_color`.
pub(super) fn pack_color(srgb: [u8; 3], spare: u8) -> u32 {
    pack(linear(srgb), spare)
}

fn pack(linear: Vec3, spare: u8) -> u32 {
    let [r, g, b] = linear.to_array().map(|channel| (channel.sqrt() * 255.0).round() as u8);
    u32::from_le_bytes([r, g, b, spare])
}

fn mean_color(materials: &Materials, form: &MaterialState) -> Vec3 {
    let sum: Vec3 = form.codes.clone().map(|code| linear(materials.color(code))).sum();
    sum / form.codes.len() as f32
}

fn linear(srgb: [u8; 3]) -> Vec3 {
    let decode = |at: f32| if at < 0.04045 { at / 12.92 } else { ((at + 0.055) / 1.055).powf(2.4) };
    srgb.map(|channel| decode(f32::from(channel) / 255.0)).into()
}
