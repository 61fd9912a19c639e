//! A rod, as the shaders see it.

use glam::Vec3;
use zandbak_compute::gpu::WgslStruct;
use zandbak_compute::{Part, part, wgsl_constants, wgsl_struct};

use super::looks::pack_color;
use crate::{Rod, RodFinish};

/// `rods`, the `ROD_` finishes, and `around`.
pub(crate) const ROD: Part = Part::All(&[
    Part::Struct(PackedRod::layout),
    wgsl_constants!(
        ROD_MATT: u32 = RodFinish::Matt as u32,
        ROD_MIRROR: u32 = RodFinish::Mirror as u32,
        ROD_GLOWING: u32 = RodFinish::Glowing as u32,
    ),
    part!("rod.wgsl"),
]);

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
