//! Which way each pixel faces.

use zandbak::{DebugView, Quality, View};

use crate::common::*;
use crate::{draw, floored, mean_color, view};

#[test]
fn far_steps_are_shaded_as_one_plane_and_near_cubes_are_not() {
    let (near, far) = ([28.0, 42.0, 48.0], [-40.0, 190.0, 48.0]);
    let lean = |material, eye| {
        let normals = View { debug: DebugView::Normals, ..view(eye, [48.0, 20.0, 48.0]) };
        let mut world = empty([96, 48, 96]);
        for step in 0..32 {
            world.fill(material, cuboid([3 * step, step, 0], [96, step + 1, 96]));
        }
        let frame = draw(&world, &normals);
        let rows = (32..64).map(|y| mean_color(&frame, 54..74, y..y + 1).x / 127.5 - 1.0);
        rows.fold((f32::MAX, f32::MIN), |(least, most), x| (least.min(x), most.max(x)))
    };
    for (material, eye) in [("sand", far), ("paint", far), ("wood", far)] {
        let (least, most) = lean(material, eye);
        assert!(most < -0.2 && most - least < 0.12, "{material} leans by {least} to {most}");
    }
    let (least, most) = lean("paint", near);
    assert!(most - least > 0.3, "cubes lean by {least} to {most}");
}

#[test]
fn a_cliff_of_grains_is_upright_all_the_way_down() {
    let mut world = floored("sand");
    world.fill("packed_sand", cuboid([16, 4, 16], [48, 40, 48]));
    let normals =
        View { debug: DebugView::Normals, ..view([32.0, 22.0, 90.0], [32.0, 22.0, 32.0]) };
    let frame = draw(&world, &normals);
    for y in 14..82 {
        let normal = mean_color(&frame, 54..74, y..y + 1) / 127.5 - 1.0;
        assert!(normal.z > 0.9, "row {y} faces {normal}");
    }
}

#[test]
fn the_coarsest_landscape_covers_the_end_of_a_crest() {
    let mut world = empty([512, 32, 32]);
    for step in 0..24 {
        let reach = if step < 8 { 512 } else { 2 * (24 - step) };
        world.fill("sand", cuboid([272 - reach, step, 0], [272 + reach, step + 1, 32]));
    }
    let from_outside = view([272.0, 90.0, 100.0], [272.0, 20.0, 32.0]);
    let frame =
        draw(&world, &View { debug: DebugView::Normals, quality: Quality::Low, ..from_outside });
    let facing_out = frame.color.pixels().filter(|normal| normal.0[2] > 240).count();
    assert_eq!(facing_out, 0);
}
