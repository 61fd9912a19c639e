//! What each quality buys. A list of four is for `low`, `medium`, `high` and `ultra`.

use glam::UVec3;
use zandbak_compute::Gpu;

use crate::Quality;

impl Quality {
    /// The preset and the render scale at which `gpu` plays smoothly.
    pub fn for_adapter(gpu: &Gpu) -> (Self, f32) {
        match gpu.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => (Self::Low, 0.5),
            wgpu::DeviceType::DiscreteGpu => (Self::High, 1.0),
            _ => (Self::Medium, 1.0),
        }
    }

    /// How many samples a pixel takes along each axis.
    pub fn supersampling(self) -> f32 {
        if self == Self::Ultra { 2.0 } else { 1.0 }
    }

    /// The values of the overrides in `scene.wgsl`.
    pub(crate) fn overrides(self) -> [(&'static str, f64); 8] {
        [
            ("FINE_DETAIL", self.has_fine_detail().into()),
            ("REFLECTIONS", self.pick([0, 0, 1, 1])),
            ("TRACES_LEAVES", self.pick([0, 0, 1, 1])),
            ("SHADOW_TAPS", self.pick([1, 4, 8, 12])),
            ("GAS_STEPS", self.pick([14, 48, 128, 200])),
            ("DUST_STEPS", self.pick([0, 8, 14, 28])),
            ("LANDSCAPE_SEGMENTS", self.landscape_segments()),
            ("LANDSCAPE_RINGS", self.landscape_rings()),
        ]
        .map(|(name, value)| (name, value.into()))
    }

    /// Whether it has the many small things that a CPU cannot afford.
    pub(crate) fn has_fine_detail(self) -> bool {
        self != Self::Low
    }

    /// The landscape's mesh has this many segments around the world.
    pub(crate) fn landscape_segments(self) -> u32 {
        self.pick([64, 256, 384, 1024])
    }

    /// And this many rings from the world to the horizon.
    pub(crate) fn landscape_rings(self) -> u32 {
        self.pick([28, 96, 150, 300])
    }

    /// The side of the shadow map for a world of this size.
    pub(crate) fn shadow_side(self, world_size: UVec3) -> u32 {
        let texels = world_size.as_vec3().length() * self.pick([2, 4, 5, 8]) as f32;
        (texels as u32).next_multiple_of(64).clamp(256, self.pick([768, 2048, 3072, 4096]))
    }

    fn pick(self, by_preset: [u32; 4]) -> u32 {
        by_preset[self as usize]
    }
}
