//! Projection, depth and framing.

use glam::UVec2;
use zandbak::{DebugView, Quality, View};

use crate::common::*;
use crate::{draw, mean_color, view};

#[test]
fn cubes_stay_cubes_at_any_aspect_ratio() {
    let mut world = empty([32, 32, 32]);
    world.fill("wall", cuboid([8, 8, 8], [24, 24, 24]));
    let mut sandbox = start(world);
    for (width, height) in [(333, 211), (90, 200), (400, 60)] {
        let straight_on = view([16.0, 16.0, 104.0], [16.0; 3]);
        let frame = sandbox.render(&View { resolution: UVec2::new(width, height), ..straight_on });
        let frame = frame.unwrap();
        let across = (0..width).filter(|&x| frame.depth_at(x, height / 2).is_finite()).count();
        let down = (0..height).filter(|&y| frame.depth_at(width / 2, y).is_finite()).count();
        let expected = 16.0 / 80.0 * height as f32 / 2.0 / 22.5_f32.to_radians().tan();
        assert!(across.abs_diff(down) <= 1, "{across} by {down} at {width}x{height}");
        assert!((down as f32 - expected).abs() <= 1.0, "{down}, not {expected}");
    }
}

#[test]
fn depth_is_true_from_a_hands_breadth_to_across_a_wide_world() {
    let mut world = empty([1024, 8, 32]);
    world.fill("wall", cuboid([0, 0, 0], [1024, 8, 32]));
    let mut sandbox = start(world);
    for away in [0.05, 2.0, 60.0, 1500.0] {
        let view = View {
            resolution: UVec2::new(129, 97),
            ..view([512.0, 4.0, 32.0 + away], [512.0, 4.0, 0.0])
        };
        let frame = sandbox.render(&view).unwrap();
        assert!((frame.depth_at(64, 48) - away).abs() < 1e-3, "{away}: {}", frame.depth_at(64, 48));
        // The whole length shows from afar, and the wall fills the view from close by.
        let seen = (0..129).filter(|&x| frame.depth_at(x, 48).is_finite()).count() as f32;
        let expected = (1024.0 / away * sandbox.camera(&view).unwrap().focal_pixels()).min(129.0);
        assert!((seen - expected).abs() <= 1.0, "{away}: {seen} pixels, not {expected}");
    }
}

#[test]
fn the_default_view_holds_the_whole_world_and_the_landscape_has_no_depth() {
    for (size, width, height) in
        [([40, 40, 40], 128, 72), ([9, 90, 1], 128, 72), ([90, 3, 70], 60, 128)]
    {
        let mut world = empty(size);
        world.fill("wall", cuboid([0; 3], [99; 3]));
        let frame = draw(&world, &View::sized(width, height));
        let solid =
            frame.color.enumerate_pixels().filter(|(x, y, _)| frame.depth_at(*x, *y).is_finite());
        let places = solid.map(|(x, y, _)| UVec2::new(x, y));
        let (low, high) =
            places.fold((UVec2::MAX, UVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let last = UVec2::new(width, height) - 1;
        assert!(low.min_element() > 0 && high.cmplt(last).all(), "{size:?}: {low} to {high}");
        assert!(
            ((high - low).as_vec2() / last.as_vec2()).max_element() > 0.7,
            "{size:?} is too small"
        );
    }
    let frame = draw(&empty([16; 3]), &View::sized(64, 48));
    assert!(frame.depth.iter().all(|depth| *depth == f32::INFINITY));
    let (sky, land) = (mean_color(&frame, 0..64, 0..2), mean_color(&frame, 0..8, 40..48));
    assert!(sky.z > sky.x && land.x > land.z + 40.0, "the sky is {sky} and the land {land}");
}

#[test]
fn odd_worlds_and_cameras_draw_and_bad_numbers_are_refused() {
    for size in [[1, 1, 1], [1, 9000, 1], [9000, 1, 1], [33, 2, 9000]] {
        let mut world = empty(size);
        world.fill("sand", cuboid([0; 3], [9000; 3]));
        let mut sandbox = start(world);
        sandbox.render(&View::sized(1, 1)).unwrap();
        for (eye, target) in [([0.5, -3.0, 0.5], [0.5; 3]), ([0.5, 0.5, -3.0], [0.5; 3])] {
            assert!(sandbox.render(&view(eye, target)).unwrap().depth_at(64, 48) < 3.1, "{size:?}");
        }
    }
    let mut sandbox = start(empty([4; 3]));
    let good = View::sized(8, 8);
    for (bad, cause) in [
        (View::sized(0, 8), "resolution"),
        (View::sized(8192, 8192), "resolution"),
        (View::sized(u32::MAX, u32::MAX), "resolution"),
        (View { render_scale: f32::NAN, ..good.clone() }, "render scale"),
        (View { hour: Some(f64::NAN), ..good.clone() }, "hour"),
        (view([f32::NAN; 3], [0.0; 3]), "eye"),
        (view([0.0; 3], [1e30; 3]), "target"),
    ] {
        let message = sandbox.render(&bad).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!("HIGH".parse(), Ok(Quality::High));
    assert!("normal".parse::<DebugView>().unwrap_err().contains("`normals`"));
}
