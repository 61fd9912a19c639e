//! Charges: how a pass, or the host, asks for a blast.

use std::ops::RangeInclusive;

use glam::{IVec3, UVec3, UVec4};

use super::{BIN_SIDE, bins_in};
use crate::{Buffer, Commands, Module, wgsl};

pub(super) const MODULE: Module = wgsl!("charge.wgsl").with(|_, out| {
    out.constant("BIN_SIDE", BIN_SIDE as i32)
        .constant("LARGEST_RADIUS", *Blast::RADII.end() as u32);
});

/// A blast with no fire, which destroys no powder or liquid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blast {
    /// The cell in its middle. Outside the world, it does nothing.
    pub at: IVec3,
    /// In cells. It is about that of its crater in sand.
    pub radius: f64,
}

impl Blast {
    /// The radii that it can have.
    pub const RADII: RangeInclusive<f64> = 1.0..=128.0;

    /// Writes it as the only charge, as `blast` in `charge.wgsl` would.
    pub(crate) fn charge(&self, commands: &mut Commands, charges: &Buffer, world: UVec3) {
        let cell = self.at.as_uvec3();
        if cell.cmpge(world).any() {
            return;
        }
        let (bins, bin, within) = (bins_in(world), cell / BIN_SIDE, cell % BIN_SIDE);
        let number = (bin.y * bins.z + bin.z) * bins.x + bin.x;
        let radius = self.radius.clamp(*Self::RADII.start(), *Self::RADII.end());
        let volume = (radius * radius * radius).round() as u32;
        let record = size_of::<UVec4>() as u64;
        commands.upload(charges, 0, bytemuck::cast_slice(&[1, 0, 0, 0, 0, 0, 0, number]));
        let sums = [1 | within.x << 16, within.y | within.z << 16, volume];
        commands.upload(charges, record * u64::from(1 + number), bytemuck::cast_slice(&sums));
    }
}
