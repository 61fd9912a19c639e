//! Procedural dunes: winding ridges across the wind, gentle to windward and steep to leeward.

use glam::{DVec2, UVec3};

use crate::world::noise::{smooth_noise, smoothstep};

/// The distance between ridges, in ridge heights.
const SPACING: f64 = 8.0;
/// The share of that distance that climbs to the crest.
const WINDWARD_SHARE: f64 = 0.8;
/// The share that falls from it. The taller ridges would then be too steep, and are cut to a slip face.
const LEE_SHARE: f64 = 0.1;
/// The slope of a slip face. `cut_steep_faces` leaves up to 3% more, which is sand's angle of repose.
const STEEPEST: f64 = 0.655;
/// The share of the height that is a level bed, so that the troughs are sand too.
const BED_SHARE: f64 = 0.2;

/// The height of the tallest crest when a scene does not give one.
pub fn default_height(size: UVec3) -> u32 {
    (size.y / 4).min(size.x.max(size.z) / 12).max(1)
}

/// The number of cells of sand in each column, x fastest and then z, from 1 to `height`.
///
/// `wind` is the direction (x, z) of the wind that shaped them; a calm counts as +x. The sand is at rest.
pub fn heights(size: UVec3, height: u32, seed: u64, wind: DVec2) -> Vec<u32> {
    let height = f64::from(height.min(size.y).max(1));
    let bed = (height * BED_SHARE).max(1.0);
    let relief = height - bed;
    let spacing = SPACING * relief.max(1.0);
    let downwind = wind.normalize_or(DVec2::X);
    let mut surface: Vec<f64> = (0..size.z)
        .flat_map(|z| (0..size.x).map(move |x| DVec2::new(x.into(), z.into()) / spacing))
        .map(|at| DVec2::new(downwind.dot(at), downwind.perp_dot(at)))
        .map(|at| bed + relief * dune_field(seed, at))
        .collect();
    cut_steep_faces(&mut surface, size.x as usize);
    surface.into_iter().map(|top| top.round() as u32).collect()
}

/// The relief, from 0 to 1, at a point given in ridge spacings downwind and across the wind.
fn dune_field(seed: u64, at: DVec2) -> f64 {
    let noise = |layer: u64, along: f64, across: f64| {
        // The offset keeps the layers' lattices from lining up.
        let at = at * DVec2::new(along, across) + 0.37 * layer as f64;
        smooth_noise(seed.wrapping_mul(16).wrapping_add(layer), at)
    };
    let winding = 0.42 * noise(0, 0.45, 0.9) + 0.13 * noise(1, 0.8, 2.6);
    let main = ridge(at.x + winding + noise(2, 0.0, 0.0)) * (0.74 + 0.26 * noise(3, 0.9, 1.3));
    // Smaller ridges at an angle fill the troughs, and fork the main ones where they meet.
    let winding = 0.5 * noise(4, 0.9, 1.7) + 0.12 * noise(5, 1.5, 4.5);
    let minor = ridge(1.9 * at.x + 0.6 * at.y + winding) * (0.24 + 0.2 * noise(6, 1.1, 1.6));
    let swell = 0.5 + 0.5 * noise(7, 0.6, 0.6);
    0.88 * (main + minor * (1.0 - main) * (1.0 - main)) + 0.12 * swell
}

/// The cross-section of a row of ridges one unit apart and one unit tall.
fn ridge(downwind: f64) -> f64 {
    let t = downwind - downwind.floor();
    if t < WINDWARD_SHARE {
        let climbed = t / WINDWARD_SHARE;
        // Still rising at the top, which keeps the brink sharp.
        0.5 * (smoothstep(climbed) + climbed)
    } else {
        (1.0 - (t - WINDWARD_SHARE) / LEE_SHARE).max(0.0)
    }
}

/// Lowers every column that stands more steeply than `STEEPEST` over another.
///
/// A chamfer distance transform: one sweep forwards and one backwards reach every column.
fn cut_steep_faces(surface: &mut [f64], width: usize) {
    let earlier = [(-1, 0), (0, 1), (-1, 1), (1, 1), (-2, 1), (2, 1), (-1, 2), (1, 2)].map(
        |(aside, back): (isize, usize)| {
            (aside, back, STEEPEST * DVec2::new(aside as f64, back as f64).length())
        },
    );
    for _ in 0..2 {
        for (z, x) in (0..surface.len() / width).flat_map(|z| (0..width).map(move |x| (z, x))) {
            for (aside, back, rise) in earlier {
                let other_x = x.checked_add_signed(aside).filter(|&other| other < width);
                if let Some((other_x, other_z)) = other_x.zip(z.checked_sub(back)) {
                    let most = surface[other_z * width + other_x] + rise;
                    surface[z * width + x] = surface[z * width + x].min(most);
                }
            }
        }
        surface.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_column_stands_two_cells_over_a_neighbour() {
        let sizes = [(97, 200, 61), (1, 9, 40), (40, 9, 1), (1, 1, 1), (200, 64, 200)];
        for (seed, (x, y, z)) in (0..).zip(sizes.into_iter().cycle().take(20)) {
            let height = [3, 20, 60, 500][seed as usize % 4];
            let wind = DVec2::from_angle(seed as f64);
            let tops = heights(UVec3::new(x, y, z), height, seed, wind);
            assert!(tops.iter().all(|top| (1..=height.min(y)).contains(top)));
            let top =
                |column: u32, row: u32| tops[(row.min(z - 1) * x + column.min(x - 1)) as usize];
            for (i, k) in (0..z).flat_map(|k| (0..x).map(move |i| (i, k))) {
                let block = [top(i, k), top(i + 1, k), top(i, k + 1), top(i + 1, k + 1)];
                assert!(block.iter().all(|a| block.iter().all(|b| a.abs_diff(*b) <= 1)));
            }
        }
    }

    #[test]
    fn dunes_climb_slowly_with_the_wind_and_fall_quickly() {
        for sign in [1, -1] {
            let tops = heights(UVec3::new(800, 128, 64), 32, 5, DVec2::X * f64::from(sign));
            let rises = tops.chunks(800).flat_map(|row| row.windows(9));
            let rises: Vec<i32> = rises.map(|run| sign * (run[8] as i32 - run[0] as i32)).collect();
            let count = |test: fn(i32) -> bool| rises.iter().filter(|rise| test(**rise)).count();
            assert!(count(|rise| rise > 0) > 2 * count(|rise| rise < 0));
            assert!(count(|rise| rise <= -4) > 100 && count(|rise| rise >= 4) == 0);
        }
    }
}
