//! See-through things behind one another.

use glam::Vec3;
use zandbak::{Quality, View, World};

use crate::common::*;
use crate::{brightness, color_at, floored, view};

/// Slabs across `z`, from the eye inwards, before a white wall. Each is a material and its thickness.
fn slabs(layers: &[(&str, i32)], gap: i32) -> World {
    let (mut world, mut z) = (floored("wall"), 60);
    world.fill("snow", cuboid([0, 4, 0], [64, 48, 2]));
    for &(material, thickness) in layers {
        world.fill(material, cuboid([4, 4, z - thickness], [60, 44, z]));
        z -= thickness + gap;
    }
    world
}

/// From straight ahead, and aslant from either side, above and below.
fn views() -> [View; 3] {
    let from = |eye, quality| View { quality, hour: Some(12.0), ..view(eye, [32.0, 24.0, 30.0]) };
    [
        from([32.3, 24.4, 110.0], Quality::High),
        from([58.0, 41.0, 105.0], Quality::High),
        from([7.0, 9.0, 108.0], Quality::Low),
    ]
}

fn seen(world: &World, view: &View) -> Vec3 {
    color_at(world, view, [32.0, 24.0, 30.0])
}

#[test]
fn oil_behind_water_is_as_dark_as_oil() {
    for view in views() {
        let [water, oil] = [("water", 3), ("oil", 12)].map(|slab| seen(&slabs(&[slab], 0), &view));
        for gap in [0, 6] {
            let both = seen(&slabs(&[("water", 3), ("oil", 12)], gap), &view);
            assert!(both.distance(oil) < 0.3 * both.distance(water), "{both}: {oil}, {water}");
        }
    }
}

#[test]
fn ice_shows_behind_glass_and_in_water_however_many_layers_are_before_it() {
    let panes = [("glass", 1), ("water", 1)].repeat(3);
    for view in views() {
        for (before, gap) in [(&[("glass", 1)][..], 8), (&[("water", 6)], 0), (&panes, 4)] {
            // Oil gives it a dark ground.
            let [with, without] = [&[("ice", 8), ("oil", 6)][..], &[("oil", 6)]]
                .map(|rest| seen(&slabs(&[before, rest].concat(), gap), &view));
            assert!(brightness(with) > brightness(without) + 20.0, "{before:?}: {with}, {without}");
        }
    }
}

#[test]
fn the_nearer_layer_covers_the_further() {
    for view in views() {
        let [ice_first, oil_first] = [[("ice", 8), ("oil", 8)], [("oil", 8), ("ice", 8)]]
            .map(|layers| brightness(seen(&slabs(&layers, 3), &view)));
        assert!(ice_first > oil_first + 50.0, "{ice_first} and {oil_first}");
    }
}

#[test]
fn a_ball_of_ice_shows_under_water_from_above_and_from_within() {
    let mut pool = floored("wall");
    pool.fill("water", cuboid([0, 4, 0], [64, 30, 64]));
    let mut iced = pool.clone();
    iced.fill("ice", ball([31, 18, 33], 7.0));
    for eye in [[50.0, 70.0, 60.0], [48.0, 24.0, 50.0]] {
        let view = view(eye, [31.0, 18.0, 33.0]);
        let [with, without] = [&iced, &pool].map(|it| color_at(it, &view, [31.0, 18.0, 33.0]));
        assert!(brightness(with) > brightness(without) + 20.0, "{with} and {without}");
    }
}

#[test]
fn a_flat_pane_shows_from_straight_ahead_and_so_does_the_water_in_a_pipe() {
    let bare = floored("sand");
    let mut glazed = bare.clone();
    glazed.fill("glass", cuboid([4, 4, 50], [60, 44, 51]));
    let mut pipe = bare.clone();
    pipe.fill("glass", cuboid([4, 21, 48], [60, 27, 54]))
        .fill("air", cuboid([5, 23, 50], [59, 25, 52]));
    let mut full = pipe.clone();
    full.fill("water", cuboid([5, 23, 50], [59, 25, 52]));
    let view = view([32.0, 40.0, 85.0], [32.0, 24.0, 51.0]);
    for (with, without) in [(&glazed, &bare), (&full, &pipe)] {
        let [with, without] = [with, without].map(|it| color_at(it, &view, [32.0, 24.0, 51.0]));
        assert!(with.distance(without) > 18.0, "{with} and {without}");
    }
}

#[test]
fn glass_and_water_cast_shadows_of_their_own_colours() {
    for quality in [Quality::Low, Quality::High] {
        let view =
            View { quality, hour: Some(12.0), ..view([70.0, 40.0, -10.0], [32.0, 4.0, 22.0]) };
        let [open, glass, water] = ["air", "glass", "water"].map(|material| {
            let mut world = floored("snow");
            let tray = if material == "air" { "air" } else { "glass" };
            world.fill(tray, cuboid([20, 28, 34], [44, 29, 50]));
            world.fill(material, cuboid([20, 29, 34], [44, 35, 50]));
            color_at(&world, &view, [32.0, 4.0, 22.0])
        });
        assert!(brightness(glass) < brightness(open) - 6.0, "{glass} and {open}");
        assert!(water.x < glass.x - 10.0 && water.z - water.x > open.z - open.x + 20.0, "{water}");
    }
}
