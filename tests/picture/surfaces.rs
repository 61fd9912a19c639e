//! Which way each pixel faces, and the outlines that surfaces have.

use glam::{DVec3, UVec2, Vec2};
use zandbak::{DebugView, Shape, View, World};

use crate::common::*;
use crate::{brightness, color_at, draw, floored, mean_color, view};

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

/// How far points stray from the straight line that fits them best, as a root mean square.
fn roughness(points: &[Vec2]) -> f32 {
    let mean = points.iter().sum::<Vec2>() / points.len() as f32;
    let moments: Vec2 = points.iter().map(|&point| (point - mean) * (point.x - mean.x)).sum();
    let off = |&point: &Vec2| (point - mean).perp_dot(Vec2::new(1.0, moments.y / moments.x));
    (points.iter().map(|point| off(point).powi(2)).sum::<f32>() / points.len() as f32).sqrt()
}

#[test]
fn a_pile_has_a_smooth_outline_from_near_by_and_keeps_the_faces_of_its_cells() {
    // A cell is about seven pixels wide, and the flank is seen against the sky.
    let near =
        View { resolution: UVec2::new(256, 192), ..view([46.0, 9.0, 57.0], [38.0, 15.0, 28.0]) };
    for (bed, most_roughness) in [("wall", 0.6), ("water", 0.85)] {
        let [sand, paint] = ["sand", "paint"].map(|material| {
            let mut world = floored(bed);
            let base = DVec3::new(30.0, 4.0, 30.0);
            world.fill(material, Shape::Cone { base, height: 20.0, radius: 29.0, top_radius: 0.0 });
            let mut sandbox = start(world);
            let frame =
                sandbox.render(&View { debug: DebugView::Normals, ..near.clone() }).unwrap();
            let top = |x| (0..192).find(|&y| frame.color.get_pixel(x, y).0 != [0; 3]).unwrap();
            let outline: Vec<Vec2> =
                (120..200).map(|x| Vec2::new(x as f32, top(x) as f32)).collect();
            (roughness(&outline), sandbox.faces().unwrap(), frame.depth)
        });
        assert!(
            sand.0 < most_roughness * paint.0,
            "{} pixels on {bed}, and cubes {}",
            sand.0,
            paint.0
        );
        assert!(sand.1 == paint.1 && sand.2 == paint.2);
    }
}

#[test]
fn a_puddle_is_rounder_than_its_cells() {
    let mut world = floored("snow");
    let base = DVec3::new(32.0, 4.0, 32.0);
    world.fill("oil", Shape::Cone { base, height: 1.0, radius: 9.4, top_radius: 9.4 });
    let above = view([32.5, 35.0, 32.501], [32.5, 4.0, 32.5]);
    let frame =
        draw(&world, &View { resolution: UVec2::splat(256), hour: Some(12.0), ..above.clone() });
    let spread = |is_wet: &dyn Fn(UVec2) -> bool| {
        let radius = |turn: u32| {
            let heading = Vec2::from_angle(turn as f32 * 0.1);
            let is_in = |&out: &u32| is_wet((128.0 + heading * out as f32).as_uvec2());
            Vec2::new(turn as f32, (60..127).rfind(is_in).unwrap() as f32)
        };
        roughness(&(0..63).map(radius).collect::<Vec<_>>())
    };
    let drawn = spread(&|at| frame.color.get_pixel(at.x, at.y).0[2] < 110);
    let camera = start(world).camera(&View { resolution: UVec2::splat(256), ..above }).unwrap();
    let cells = spread(&|at| {
        (camera.eye + camera.ray(at.as_vec2() + 0.5) * frame.depth_at(at.x, at.y)).y > 4.01
    });
    assert!(drawn < 0.7 * cells, "{drawn} pixels, where its cells stray by {cells}");
}

#[test]
fn ground_is_darker_where_it_is_wet_and_just_over_a_waterline() {
    let mut world = floored("wall");
    world.fill("packed_sand", cuboid([0, 4, 0], [64, 20, 20]));
    world.fill("water", cuboid([0, 4, 20], [30, 10, 64]));
    let view = View { hour: Some(12.0), ..view([32.0, 13.0, 34.0], [32.0, 10.0, 20.0]) };
    let [damp, dry] = [26.0, 38.0].map(|x| brightness(color_at(&world, &view, [x, 10.1, 20.0])));
    assert!(damp < dry - 15.0, "{damp} and {dry}");
}

#[test]
fn a_thin_wall_is_dry_on_the_side_that_is_away_from_a_pool() {
    let view = View { hour: Some(12.0), ..view([32.0, 13.0, 78.0], [32.0, 10.0, 64.0]) };
    for z in [60, 63] {
        let mut world = floored("wall");
        world.fill("wall", cuboid([0, 4, z], [64, 20, z + 1]));
        let outside = |world: &World| color_at(world, &view, [32.0, 10.1, z as f32 + 1.0]);
        let dry = outside(&world);
        world.fill("water", cuboid([0, 4, 0], [64, 10, z]));
        assert!(outside(&world).abs_diff_eq(dry, 2.0), "{} at {z}, not {dry}", outside(&world));
    }
}
