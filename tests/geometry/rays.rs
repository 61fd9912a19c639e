//! What each pixel ought to see, by walking its ray from cell to cell on the host.

use glam::{DVec3, IVec3, Vec2};
use zandbak::World;
use zandbak_render::{Camera, Slice};

use crate::common::visible::{STEPS, Visible};
use crate::rig::{Frame, Seen};

/// A ray this near an edge, in pixels, may see either side of it.
const EDGE_PIXELS: f32 = 0.02;

/// A cell, a side and a distance.
pub type Hit = (IVec3, usize, f64);

/// The nearest opaque face along a unit ray, and the nearest see-through one in front of it.
pub fn cast(visible: &Visible, start: DVec3, ray: DVec3) -> [Option<Hit>; 2] {
    let (low, high) = (visible.shown.0.as_dvec3() - 0.5, visible.shown.1.as_dvec3() + 0.5);
    let (entry, exit) = crossing(low - start, high - start, ray);
    let mut cell = (start + ray * entry.max(0.0)).floor().as_ivec3();
    let is_submerged = visible.layer(start.floor().as_ivec3()) == Some(1);
    let mut clear = None;
    loop {
        let ahead =
            cell.as_dvec3() + DVec3::select(ray.cmpge(DVec3::ZERO), DVec3::ONE, DVec3::ZERO);
        let reaches = ((ahead - start) / ray).abs();
        let (axis, distance) = (reaches.min_position(), reaches.min_element());
        if entry > exit || distance > exit {
            return [None, clear];
        }
        let out = 2 * axis + usize::from(ray[axis] < 0.0);
        let next = cell + STEPS[out];
        if visible.face(next, out ^ 1) == Some(0) {
            return [Some((next, out ^ 1, distance)), clear];
        }
        let (owner, side) = if is_submerged { (cell, out) } else { (next, out ^ 1) };
        if clear.is_none() && visible.face(owner, side) == Some(1) {
            clear = Some((owner, side, distance));
        }
        cell = next;
    }
}

/// Checks every `stride`th pixel of `frame`, and returns how many of those see an opaque face.
pub fn assert_sees_the_world(
    frame: &Frame,
    world: &World,
    camera: &Camera,
    stride: usize,
) -> usize {
    let mut visible = Visible::new(world);
    visible.shown = Slice::shown(camera.slice, world.cells.size());
    let cast_at = |pixel| cast(&visible, camera.eye.as_dvec3(), camera.ray(pixel).as_dvec3());
    let mut covered = 0;
    for (at, seen) in (0..).zip(&frame.pixels).step_by(stride) {
        let pixel =
            Vec2::new((at % camera.resolution.x) as f32, (at / camera.resolution.x) as f32) + 0.5;
        for (layer, expected) in cast_at(pixel).into_iter().enumerate() {
            let nearby = (0..25).map(|at| Vec2::new((at % 5) as f32, (at / 5) as f32) / 2.0 - 1.0);
            let nearby = nearby.map(|offset| cast_at(pixel + offset * EDGE_PIXELS)[layer]);
            let (seen, face) = (seen[layer], seen[layer].face);
            let is_at_edge = || {
                let is_real = visible.face(face.truncate(), face.w as usize) == Some(layer);
                (seen.found == 0 || is_real && is_grazed(seen, camera, pixel))
                    && nearby.into_iter().any(|hit| is_no_farther(seen, hit))
            };
            assert!(
                agrees(seen, expected) || is_at_edge(),
                "layer {layer} at {pixel} shows {seen:?}, not {expected:?}, to {camera:?}"
            );
        }
        covered += usize::from(seen[0].found != 0);
    }
    covered
}

fn agrees(seen: Seen, expected: Option<Hit>) -> bool {
    expected.map_or(seen.found == 0, |(cell, side, distance)| {
        let is_as_far = (f64::from(seen.distance) - distance).abs() < 1e-3 * distance;
        seen.found != 0 && seen.face == cell.extend(side as i32) && is_as_far
    })
}

/// Whether the pixel's ray all but touches the cell that it saw.
fn is_grazed(seen: Seen, camera: &Camera, pixel: Vec2) -> bool {
    // Seen nearly edge on, a small part of a pixel is a long way across a face.
    let across = 0.25 * (1.0 - STEPS[seen.face.w as usize].abs().as_dvec3());
    let margin = across + f64::from(EDGE_PIXELS * seen.distance / camera.focal_pixels());
    let low = seen.face.truncate().as_dvec3() - camera.eye.as_dvec3();
    let (entry, exit) = crossing(low - margin, low + 1.0 + margin, camera.ray(pixel).as_dvec3());
    entry <= exit
}

/// A face behind the right one would be a crack.
fn is_no_farther(seen: Seen, hit: Option<Hit>) -> bool {
    hit.is_none_or(|(.., distance)| f64::from(seen.distance) < distance * 1.001)
}

/// Where a ray from the origin enters and leaves a box.
fn crossing(low: DVec3, high: DVec3, ray: DVec3) -> (f64, f64) {
    let (to_low, to_high) = (low / ray, high / ray);
    (to_low.min(to_high).max_element(), to_low.max(to_high).min_element())
}
