//! The lie of the land when a stroke began.
//!
//! A brush that followed the live cells would land on its own paint, and crawl towards the eye.
//! So a stroke follows a coarse grid of rays that were cast before its first dab.

use anyhow::Result;
use glam::{UVec2, Vec2};
use zandbak_render::Camera;

use super::aim::Aim;
use super::editor::Editor;

const RAYS: UVec2 = UVec2::new(96, 56);
/// Neighbours whose distances differ by more than this ratio lie on either side of an edge.
const EDGE_RATIO: f32 = 1.2;
/// How far in front of and behind a surface its two cells are looked for.
const SKIN: f32 = 0.6;

pub struct DepthGrid {
    lens: Camera,
    /// By row and then column.
    distances: Vec<Option<f32>>,
}

impl DepthGrid {
    pub fn take(editor: &mut Editor) -> Result<Self> {
        let spacing = editor.window_size.as_vec2() / (RAYS - 1).as_vec2();
        let places = (0..RAYS.y).flat_map(|y| (0..RAYS.x).map(move |x| UVec2::new(x, y)));
        let aims =
            editor.aims_at(&Vec::from_iter(places.map(|it| it.as_vec2() * spacing)), None)?;
        let distances = aims.into_iter().map(|aim| Some(aim?.distance)).collect();
        Ok(Self { lens: editor.lens(), distances })
    }

    /// What was at a pixel, unless that was sky or the camera has moved since.
    pub fn aim_at(&self, editor: &Editor, pixel: Vec2) -> Option<Aim> {
        let distance = self.distance_at(pixel).filter(|_| editor.lens() == self.lens)?;
        let ray = editor.ray(pixel);
        let [behind, before] = [SKIN, -SKIN].map(|by| ray.at(distance + by).floor().as_ivec3());
        Some(Aim { cell: behind, normal: before - behind, ..Aim::in_air(ray, distance) })
    }

    fn distance_at(&self, pixel: Vec2) -> Option<f32> {
        let last = (RAYS - 1).as_vec2();
        let place = (pixel / self.lens.resolution.as_vec2() * last).clamp(Vec2::ZERO, last);
        let at = |place: Vec2| self.distances[(place.y as u32 * RAYS.x + place.x as u32) as usize];
        let nearest = at(place.round())?;
        let (low, high, past) = (place.floor(), place.ceil(), place.fract());
        // Across a plane it is the inverse of the distance that changes evenly.
        let [a, b, c, d] = [low, low.with_x(high.x), low.with_y(high.y), high].map(|corner| {
            let is_alike = |other: &f32| (other / nearest).max(nearest / other) < EDGE_RATIO;
            at(corner).filter(is_alike).unwrap_or(nearest).max(f32::EPSILON).recip()
        });
        let rows = Vec2::new(a, c).lerp(Vec2::new(b, d), past.x);
        Some((rows.x + (rows.y - rows.x) * past.y).recip())
    }
}
