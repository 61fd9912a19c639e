//! Where the world ends and the scenery begins.

use zandbak::{DebugView, View};

use crate::common::*;
use crate::{brightness, color_at, draw, floored, view};

#[test]
fn a_pale_kerb_parts_real_sand_from_the_scenery() {
    let world = floored("sand");
    for (eye, [x, z]) in [([80.0, 50.0], [1.0, 0.0]), ([20.0, 80.0], [0.0, 1.0])] {
        let at = |out: f32, y| [32.0 + x * out, y, 32.0 + z * out];
        let view = View { hour: Some(12.0), ..view([eye[0], 16.0, eye[1]], at(32.0, 0.0)) };
        let [sand, kerb, plain] = [at(28.0, 4.0), at(33.9, 0.0), at(40.0, -2.5)]
            .map(|point| color_at(&world, &view, point).z);
        assert!(kerb > sand.max(plain) + 25.0, "{kerb} between {sand} and {plain}");
    }
}

#[test]
fn nothing_in_the_world_raises_the_scenery() {
    let mut walled = floored("sand");
    walled.fill("packed_sand", cuboid([30, 4, 0], [34, 40, 64]));
    walled.fill("sand", ball([64, 0, 20], 22.0));
    let normals =
        View { debug: DebugView::Normals, ..view([130.0, 50.0, 110.0], [50.0, 0.0, 50.0]) };
    let [bare, walled] = [floored("sand"), walled].map(|world| draw(&world, &normals));
    // Edges are smoothed into the pixels around them.
    let is_clear_of_cells = |&(x, y): &(u32, u32)| {
        (0..25).all(|at| walled.depth_at(x + at % 5 - 2, y + at / 5 - 2).is_infinite())
    };
    let pixels = (2..126).flat_map(|x| (2..94).map(move |y| (x, y)));
    let outside: Vec<_> = pixels.filter(is_clear_of_cells).collect();
    let is_same = |&(x, y): &(u32, u32)| bare.color.get_pixel(x, y) == walled.color.get_pixel(x, y);
    assert!(outside.len() > 5000 && outside.iter().all(is_same));
}

#[test]
fn water_at_the_edge_stands_against_a_framed_pane_and_other_water_has_none() {
    let rail = |end| {
        let mut world = floored("wall");
        world.fill("stone", cuboid([0, 4, 0], [64, 48, 50]));
        world.fill("water", cuboid([9, 4, 50], [55, 13, end]));
        let view = View { hour: Some(12.0), ..view([32.0, 17.0, 80.0], [32.0, 17.0, 64.0]) };
        brightness(color_at(&world, &view, [32.0, 17.8, 64.0]))
    };
    assert!(rail(64) > rail(63) + 25.0, "{} and {}", rail(64), rail(63));
}
