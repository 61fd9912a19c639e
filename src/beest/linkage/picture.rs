//! Draws a linkage and the paths of its feet.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, UVec2};
use image::{Rgba, RgbaImage};

use super::Linkage;

const PAPER: [u8; 3] = [250, 247, 240];
const FAINT: [u8; 3] = [205, 200, 190];
const INK: [u8; 3] = [45, 50, 60];
const BAR: [u8; 3] = [214, 168, 70];
const CRANK: [u8; 3] = [50, 115, 185];
const FOOT: [u8; 3] = [205, 60, 45];
/// Poses in a path, and how many of them lie between two dots on a foot's path.
const POSES: usize = 360;
const POSES_PER_DOT: usize = 10;

impl Linkage {
    /// A square picture with the crank at this angle. Every joint's path is drawn faintly,
    /// and a foot's in red, with a dot every 10° so that its speed shows.
    pub fn picture(&self, crank_rad: f64, side_px: u32) -> RgbaImage {
        let pose = |angle: f64| self.pose(angle).map(|joint| joint.at).collect::<Vec<_>>();
        let turn: Vec<_> =
            (0..=POSES).map(|index| pose(TAU * index as f64 / POSES as f64)).collect();
        let mut canvas = Canvas::framing(turn.iter().flatten().copied(), side_px);

        for (index, [pose, next]) in turn.array_windows().enumerate() {
            for (joint, (from, to)) in self.joints().iter().zip(pose.iter().zip(next)) {
                let (radius, color) = if joint.foot { (1.5, FOOT) } else { (0.9, FAINT) };
                canvas.stroke(*from, *to, radius, color);
                if joint.foot && index % POSES_PER_DOT == 0 {
                    canvas.stroke(*from, *from, 4.0, FOOT);
                }
            }
        }
        let now = pose(crank_rad);
        let [centre, tip] = self.crank();
        for [a, b] in self.bars().iter().map(|bar| bar.joints) {
            let is_crank = [a, b] == [centre, tip] || [b, a] == [centre, tip];
            canvas.stroke(now[a], now[b], 6.5, INK);
            canvas.stroke(now[a], now[b], 5.0, if is_crank { CRANK } else { BAR });
        }
        for (joint, at) in self.joints().iter().zip(now) {
            canvas.stroke(at, at, 11.0, INK);
            if !joint.fixed {
                canvas.stroke(at, at, 8.5, if joint.foot { FOOT } else { PAPER });
            }
        }
        canvas.image
    }
}

struct Canvas {
    image: RgbaImage,
    centre: DVec2,
    px_per_unit: f64,
}

impl Canvas {
    fn framing(points: impl Iterator<Item = DVec2>, side_px: u32) -> Self {
        let grow = |(low, high): (DVec2, DVec2), point| (low.min(point), high.max(point));
        let (low, high) = points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), grow);
        Self {
            image: RgbaImage::from_pixel(
                side_px,
                side_px,
                Rgba([PAPER[0], PAPER[1], PAPER[2], u8::MAX]),
            ),
            centre: low.midpoint(high),
            px_per_unit: 0.88 * f64::from(side_px) / (high - low).max_element(),
        }
    }

    /// Draws a smooth line with round ends, whose radius is in thousandths of the picture.
    fn stroke(&mut self, from: DVec2, to: DVec2, radius: f64, color: [u8; 3]) {
        let side = f64::from(self.image.width());
        let to_px =
            |at: DVec2| (at - self.centre) * DVec2::new(1.0, -1.0) * self.px_per_unit + side / 2.0;
        let (from, to, radius) = (to_px(from), to_px(to), radius * side / 1000.0);
        let low = (from.min(to) - radius - 1.0).as_uvec2();
        let high = (from.max(to) + radius + 2.0).min(DVec2::splat(side)).as_uvec2();
        let (line, ink) = (to - from, DVec3::from(color.map(f64::from)));
        for pixel in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| UVec2::new(x, y))) {
            let offset = pixel.as_dvec2() + 0.5 - from;
            let along = (offset.dot(line) / line.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let cover = (radius + 0.5 - offset.distance(line * along)).clamp(0.0, 1.0);
            let Rgba([r, g, b, _]) = self.image.get_pixel_mut(pixel.x, pixel.y);
            let mixed = DVec3::from([*r, *g, *b].map(f64::from)).lerp(ink, cover);
            [*r, *g, *b] = mixed.round().to_array().map(|channel| channel as u8);
        }
    }
}
