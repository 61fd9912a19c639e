//! The scene, as the shaders see it.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};
use zandbak_compute::grid::CHUNK_SIDE;
use zandbak_compute::{Grid, Module, wgsl, wgsl_struct};

use super::sun::{self, POLE, ShadowBox};
use crate::Scene;
use crate::maps::{gas_block, lamp_block};

pub(super) const MODULE: Module = wgsl!("scene.wgsl").with(|_, out| {
    out.structure::<SceneUniform>().constant("POLE_Y", POLE.y).constant("POLE_Z", POLE.z);
});

/// The wind, in cells a second, that lifts as much dust as a scene should usually have.
const DUSTY_WIND: f32 = 140.0;
/// Haze hides about half of what is this far away, or this many of the world's widths.
const HAZE_CELLS: f32 = 3400.0;
const HAZE_WORLDS: f32 = 6.0;
/// The plinth reaches this share of the world's width past each side, within these bounds in cells.
const BORDER_SHARE: f32 = 0.04;
const BORDER_CELLS: [f32; 2] = [3.0, 16.0];

wgsl_struct! {
    /// Lengths are in cells.
    pub(super) struct SceneUniform {
        pub shadow_from_world: Mat4,
        world_from_shadow: Mat4,
        /// Towards the sun by day, and the moon by night.
        key_direction: Vec3,
        time_secs: f32,
        sun_direction: Vec3,
        /// The longer side of a texel of the shadow map.
        shadow_texel: f32,
        moon_direction: Vec3,
        dustiness: f32,
        /// The world's size, rounded up to whole chunks.
        stored_size: Vec3,
        /// How far the dust has travelled.
        blown: f32,
        landscape_color: Vec3,
        haze_distance: f32,
        wind_heading: Vec2,
        /// The share of the shadow map's width and height that a cell spans.
        shadow_per_cell: Vec2,
        gas_block: f32,
        lamp_block: f32,
        debug_view: u32,
        /// How far the plinth reaches past the world.
        border_width: f32,
        tick: u32,
        lag: f32,
        /// In °C.
        air: i32,
        padding_1: u32,
    }
}

impl SceneUniform {
    pub fn new(scene: &Scene, grid: &Grid, shadow_side: u32, landscape_color: Vec3) -> Self {
        let size = grid.size();
        let (sun_direction, moon_direction) = sun::sun_and_moon(scene.hour);
        let key_direction = sun::key_light(sun_direction, moon_direction);
        let [narrowest, widest] = BORDER_CELLS;
        let shadow = ShadowBox::around(size, scene.rods, key_direction);
        let wind = scene.wind.xz();
        Self {
            shadow_from_world: shadow.clip_from_world,
            world_from_shadow: shadow.clip_from_world.inverse(),
            key_direction,
            time_secs: scene.time_secs,
            sun_direction,
            shadow_texel: shadow.extent.max_element() / shadow_side as f32,
            moon_direction,
            dustiness: (wind.length() / DUSTY_WIND).min(2.5),
            stored_size: (grid.chunks() * CHUNK_SIDE).as_vec3(),
            blown: wind.length() * scene.time_secs / 2.0,
            landscape_color,
            haze_distance: HAZE_CELLS.max(HAZE_WORLDS * size.max_element() as f32),
            wind_heading: wind.normalize_or(Vec2::X),
            shadow_per_cell: shadow.extent.recip(),
            gas_block: gas_block(grid) as f32,
            lamp_block: lamp_block(grid) as f32,
            debug_view: scene.debug as u32,
            tick: scene.tick,
            lag: scene.lag,
            air: scene.air,
            padding_1: 0,
            border_width: (size.xz().max_element() as f32 * BORDER_SHARE).clamp(narrowest, widest),
        }
    }
}
