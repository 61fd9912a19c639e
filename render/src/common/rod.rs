//! A rod, as the shaders see it.

use glam::Vec3;
use zandbak_compute::{Module, wgsl, wgsl_struct};

use super::looks::pack_color;
use crate::{Rod, RodFinish};

pub(super) const MODULE: Module = wgsl!("rod.wgsl").with(|_, out| {
    out.structure::<PackedRod>()
        .constant("ROD_MATT", RodFinish::Matt as u32)
        .constant("ROD_MIRROR", RodFinish::Mirror as u32)
        .constant("ROD_GLOWING", RodFinish::Glowing as u32);
});

wgsl_struct! {
    pub(crate) struct PackedRod {
        start: Vec3,
        radius: f32,
        end: Vec3,
        /// Its colour and its finish.
        look: u32,
    }
}

impl From<&Rod> for PackedRod {
    fn from(rod: &Rod) -> Self {
        let look = pack_color(rod.color, rod.finish as u8);
        Self { start: rod.from, radius: rod.radius, end: rod.to, look }
    }
}
