//! The panels in a small window.

use glam::{IVec2, UVec2};
use image::RgbImage;

use crate::VIEWPOINT;
use crate::desk::{Desk, wait_for};

/// The far corner of each large, dark patch within `size`. Panels that touch make one patch.
fn panels_in(screen: &RgbImage, size: UVec2) -> Vec<IVec2> {
    let pixels = screen.enumerate_pixels().filter(|(x, y, _)| *x < size.x && *y < size.y);
    let dark = pixels.filter(|(.., color)| color.0.iter().all(|&channel| channel < 48));
    let mut left = std::collections::HashSet::<_>::from_iter(
        dark.map(|(x, y, _)| UVec2::new(x, y).as_ivec2()),
    );
    let mut corners = Vec::new();
    for start in left.clone() {
        let (mut patch, mut next) = (Vec::from_iter(left.take(&start)), 0);
        while let Some(&at) = patch.get(next) {
            let around = [IVec2::X, IVec2::Y, -IVec2::X, -IVec2::Y];
            patch.extend(around.into_iter().filter_map(|way| left.take(&(at + way))));
            next += 1;
        }
        corners.extend(patch.iter().copied().reduce(IVec2::max).filter(|_| patch.len() > 1000));
    }
    corners
}

#[test]
fn no_panel_covers_another_however_small_the_window() {
    let desk = Desk::new();
    // Against the sky, nothing else is dark.
    desk.write(
        "sky.toml",
        "size = [64, 48, 64]\ncamera = { eye = [0, 9, 0], target = [-9, 20, 0] }",
    );
    let window = desk.launch(desk.zandbak().arg("sky.toml"), VIEWPOINT);
    // An error, since news would fade.
    window.keys("F9");
    // The menu bar, the toolbox, the message, the timeline, and the world's if there is room.
    for (size, count) in [([830, 440], 5), ([700, 400], 4), ([450, 330], 4)] {
        let size = UVec2::from(size);
        window.resize(size);
        wait_for(&format!("{count} panels in {size}"), || {
            let corners = panels_in(&desk.screen(), size);
            let is_at_bottom = |corner: &&IVec2| (3..12).contains(&(size.y as i32 - corner.y));
            (corners.len() == count && corners.iter().filter(is_at_bottom).count() == 2)
                .then_some(())
        });
    }
}
