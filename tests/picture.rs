//! What must hold of any frame, whatever it looks like. `gallery.rs` pins the looks.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod common;

use std::ops::Range;

use common::*;
use glam::{DVec3, UVec2, Vec3, vec3};
use zandbak::{
    DebugView, Edit, Frame, Marker, Quality, Rod, RodFinish, Sandbox, Slice, View, Viewpoint, World,
};

fn view(eye: [f32; 3], target: [f32; 3]) -> View {
    let viewpoint = Some(Viewpoint { eye: eye.into(), target: target.into() });
    View { viewpoint, ..View::sized(128, 96) }
}

fn draw(world: &World, view: &View) -> Frame {
    start(world.clone()).render(view).unwrap()
}

fn floored(material: &str) -> World {
    let mut world = empty([64, 48, 64]);
    world.fill(material, cuboid([0, 0, 0], [64, 4, 64]));
    world
}

fn mean_color(frame: &Frame, columns: Range<u32>, rows: Range<u32>) -> Vec3 {
    let count = (columns.len() * rows.len()) as f32;
    let pixels = rows.flat_map(|y| columns.clone().map(move |x| frame.color.get_pixel(x, y).0));
    pixels.map(|rgb| Vec3::from(rgb.map(f32::from))).sum::<Vec3>() / count
}

/// The colour of the few pixels around a point of the world.
fn color_at(world: &World, view: &View, point: [f32; 3]) -> Vec3 {
    let mut sandbox = start(world.clone());
    let clip = sandbox.camera(view).unwrap().clip_from_world().project_point3(point.into());
    let size = view.resolution.as_vec2();
    let (x, y) = (((1.0 + clip.x) * size.x / 2.0) as u32, ((1.0 - clip.y) * size.y / 2.0) as u32);
    mean_color(&sandbox.render(view).unwrap(), x - 1..x + 2, y - 1..y + 2)
}

fn brightness(color: Vec3) -> f32 {
    color.element_sum() / 3.0
}

/// Something of everything that has a map or a pass of its own.
fn busy_world() -> World {
    let mut world = floored("sand");
    world.setting.wind.velocity = DVec3::X * 6.0;
    world.fill("sand", ball([30, 24, 30], 7.0)).fill("water", ball([50, 16, 40], 6.0));
    world.fill("wood", cuboid([8, 4, 40], [14, 16, 46])).fill("fire", ball([11, 18, 43], 4.0));
    world.fill("lava", ball([50, 8, 10], 3.0)).fill("grass", cuboid([20, 8, 50], [34, 9, 60]));
    world
}

#[test]
fn a_frame_does_not_depend_on_those_drawn_before_it() {
    let last = View { resolution: UVec2::new(333, 211), ..view([70.0, 40.0, 90.0], [32.0; 3]) };
    let mut watched = start(busy_world());
    for step in 0..6 {
        watched.render(&view([step as f32 * 20.0, 30.0, -20.0], [32.0; 3])).unwrap();
        watched.step(9).unwrap();
    }
    // The maps must forget a gas and a lamp that have gone.
    for place in [[11, 24, 43], [50, 6, 10]] {
        watched.edit(&Edit::fill(ball(place, 12.0), 0)).unwrap();
    }
    let fresh = draw(&watched.world().unwrap(), &last);
    assert!(watched.render(&last).unwrap() == fresh);
    assert!(watched.render(&last).unwrap() == fresh);
}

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
fn cells_and_rods_cast_shadows_away_from_the_sun() {
    let bare = floored("sand");
    let mut pillared = bare.clone();
    pillared.fill("wall", cuboid([30, 4, 24], [34, 30, 40]));
    let rod = Rod {
        from: vec3(32.0, 8.0, 32.0),
        to: vec3(32.0, 26.0, 32.0),
        radius: 5.0,
        color: [200; 3],
        finish: RodFinish::Matt,
    };
    // At 16 the sun is towards -x, and a little towards +z.
    let above = view([32.0, 110.0, 33.0], [32.0, 0.0, 32.0]);
    let with_rod = View { rods: vec![rod], ..above.clone() };
    for (world, view) in [(&pillared, &above), (&bare, &with_rod)] {
        let change =
            |at| brightness(color_at(world, view, at)) / brightness(color_at(&bare, &above, at));
        let (behind, before) = (change([50.0, 4.0, 26.0]), change([12.0, 4.0, 38.0]));
        assert!(behind < 0.8 && before > 0.95, "{behind} behind and {before} before");
    }
    assert!((draw(&bare, &with_rod).depth_at(64, 48) - 79.0).abs() < 0.2);
}

#[test]
fn the_steps_of_a_slope_of_sand_are_shaded_as_one_plane() {
    let normals =
        View { debug: DebugView::Normals, ..view([-40.0, 190.0, 48.0], [48.0, 20.0, 48.0]) };
    let lean = |material| {
        let mut world = empty([96, 48, 96]);
        for step in 0..32 {
            world.fill(material, cuboid([3 * step, step, 0], [96, step + 1, 96]));
        }
        let frame = draw(&world, &normals);
        let rows = (32..64).map(|y| mean_color(&frame, 54..74, y..y + 1).x / 127.5 - 1.0);
        rows.fold((f32::MAX, f32::MIN), |(least, most), x| (least.min(x), most.max(x)))
    };
    let (least, most) = lean("sand");
    assert!(most < -0.2 && most - least < 0.12, "sand leans by {least} to {most}");
    let (least, most) = lean("paint");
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
fn a_changed_shader_takes_over_and_a_wrong_one_leaves_the_last_running() {
    let checkout = tempfile::tempdir().unwrap();
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.args(["-r", "compute", "render"]).arg(checkout.path()).status().unwrap().success()
    );
    let tone = checkout.path().join("render/src/post/tone.wgsl");
    let text = std::fs::read_to_string(&tone).unwrap();
    let gpu = zandbak::Gpu::new().unwrap();
    gpu.read_shaders_from(checkout.path().into());
    let mut sandbox = Sandbox::new(&gpu, floored("sand")).unwrap();
    let view = View { quality: Quality::Low, ..View::sized(64, 48) };
    let before = sandbox.render(&view).unwrap();

    std::fs::write(&tone, text.clone() + "fn wrong(").unwrap();
    assert!(sandbox.reload_shaders().unwrap_err().to_string().contains("tone.wgsl"));
    assert!(sandbox.render(&view).unwrap() == before);
    std::fs::write(&tone, text.replace("to_srgb(", "0.5 * to_srgb(")).unwrap();
    sandbox.reload_shaders().unwrap();
    let after = sandbox.render(&view).unwrap();
    let [before_mean, after_mean] = [&before, &after].map(|frame| mean_color(frame, 0..64, 0..48));
    assert!(after.depth == before.depth && after_mean.abs_diff_eq(before_mean / 2.0, 1.0));
}

#[test]
fn water_darkens_with_depth_from_above_from_within_and_behind_glass() {
    let red_through = |depth: i32, pane: bool, eye_height: f32| {
        let mut world = floored("snow");
        world.fill("water", cuboid([0, 4, 0], [64, 4 + depth, 64]));
        if pane {
            world.fill("glass", cuboid([0, 40, 0], [64, 41, 64]));
        }
        color_at(&world, &view([32.0, eye_height, 33.0], [32.0, 0.0, 32.0]), [32.0, 4.0, 32.0]).x
    };
    for pane in [false, true] {
        let [dry, shallow, deep] = [0, 2, 20].map(|depth| red_through(depth, pane, 70.0));
        assert!(dry > shallow + 5.0 && shallow > deep + 60.0, "{dry}, {shallow}, {deep}");
    }
    assert!(red_through(30, false, 6.0) > red_through(30, false, 28.0) + 60.0);
}

#[test]
fn what_glows_lights_the_ground_at_night_and_less_so_further_off() {
    let night = View { hour: Some(23.0), ..view([32.0, 110.0, 33.0], [32.0, 0.0, 32.0]) };
    let dark = floored("sand");
    for material in ["fire", "lava"] {
        let mut lit = dark.clone();
        lit.fill(material, ball([8, 12, 32], 4.0));
        let gain = |x| {
            (color_at(&lit, &night, [x, 4.0, 32.0]) - color_at(&dark, &night, [x, 4.0, 32.0])).x
        };
        let (near, far) = (gain(22.0), gain(60.0));
        assert!(near > 30.0 && near > 3.0 * far && far >= 0.0, "{material}: {near}, then {far}");
    }
}

#[test]
fn smoke_is_soft_and_a_wall_hides_it() {
    let front = view([32.0, 24.0, 110.0], [32.0, 24.0, 32.0]);
    let mut clear = empty([64, 48, 64]);
    clear.fill("snow", cuboid([0, 0, 0], [64, 48, 2]));
    let darkening = |world: &World| {
        let mut smoky = world.clone();
        smoky.fill("smoke", cuboid([24, 16, 24], [40, 32, 40]));
        let [before, after] = [world, &smoky].map(|world| draw(world, &front));
        assert!(before.depth == after.depth);
        let column = |frame: &Frame, x| brightness(mean_color(frame, x..x + 1, 44..52));
        (40..64).map(|x| column(&before, x) - column(&after, x)).collect::<Vec<_>>()
    };
    let edge = darkening(&clear);
    let full = edge[23];
    assert!(full > 60.0 && edge[0].abs() < 5.0, "{edge:?}");
    assert!(
        edge.iter().filter(|&&part| part > 0.1 * full && part < 0.9 * full).count() >= 3,
        "{edge:?}"
    );
    clear.fill("wall", cuboid([0, 0, 56], [64, 48, 58]));
    assert!(darkening(&clear).iter().all(|part| *part == 0.0));
}

#[test]
fn the_sky_follows_the_hour_and_its_clouds_the_tick() {
    let mut sandbox = start(empty([8; 3]));
    let west = view([4.0, 60.0, 4.0], [-96.0, 85.0, 4.0]);
    let low_sky = |sandbox: &mut Sandbox, hour| {
        mean_color(
            &sandbox.render(&View { hour: Some(hour), ..west.clone() }).unwrap(),
            0..128,
            45..65,
        )
    };
    let [noon, sunset, night] = [12.0, 17.9, 0.0].map(|hour| low_sky(&mut sandbox, hour));
    assert!(noon.z > noon.x + 20.0 && sunset.x > sunset.z + 40.0, "{noon} and {sunset}");
    assert!(brightness(night) < brightness(noon) / 3.0, "{night}");
    let before = sandbox.render(&west).unwrap();
    sandbox.setting_mut().tick = 600;
    assert!(sandbox.render(&west).unwrap() != before);
}

#[test]
fn every_preset_and_scale_shows_the_same_scene() {
    let mut sandbox = start(busy_world());
    let plain = view([70.0, 40.0, 90.0], [32.0, 10.0, 32.0]);
    let reference = mean_color(&sandbox.render(&plain).unwrap(), 0..128, 32..96);
    for (quality, render_scale) in
        [(Quality::Low, 0.5), (Quality::Medium, 1.0), (Quality::Ultra, 1.0)]
    {
        let frame = sandbox.render(&View { quality, render_scale, ..plain.clone() }).unwrap();
        let mean = mean_color(&frame, 0..128, 32..96);
        assert!(mean.abs_diff_eq(reference, 14.0), "{quality}: {mean}, not {reference}");
        assert_eq!(frame.depth.len(), 128 * 96);
    }
}

#[test]
fn a_window_gets_the_same_colours_whether_or_not_its_format_is_srgb() {
    let mut sandbox = start(floored("sand"));
    let view = view([70.0, 40.0, 90.0], [32.0; 3]);
    let expected = sandbox.render(&view).unwrap().color;
    for format in [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Bgra8UnormSrgb] {
        let target = gpu().texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 128, height: 96, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let mut commands = gpu().commands("window");
        sandbox.draw(&mut commands, &view, target.view()).unwrap();
        let pixels = commands.read_texture(&target);
        commands.submit().unwrap();
        for ([b, g, r, a], rgb) in
            pixels.take::<[u8; 4]>().unwrap().into_iter().zip(expected.pixels())
        {
            let is_close = [r, g, b].iter().zip(rgb.0).all(|(got, want)| got.abs_diff(want) <= 2);
            assert!(is_close && a == 255, "{format:?}: {r} {g} {b} {a}, not {rgb:?}");
        }
    }
}

#[test]
fn debug_views_mark_awake_and_remeshed_chunks() {
    let mut world = empty([128, 32, 32]);
    world.fill("wall", cuboid([0, 0, 0], [128, 2, 32]));
    let wall = world.id("wall");
    let mut sandbox = start(world);
    let above = view([64.0, 140.0, 17.0], [64.0, 0.0, 16.0]);
    assert!(sandbox.step_until_rest(100).unwrap());
    for (debug, z) in [(DebugView::Awake, 8), (DebugView::Remeshed, 24)] {
        sandbox.render(&above).unwrap();
        sandbox.edit(&Edit::fill(ball([8, 9, z], 1.0), wall)).unwrap();
        let frame = sandbox.render(&View { debug, ..above.clone() }).unwrap();
        let [edited, calm] = [22..28, 100..106].map(|columns| mean_color(&frame, columns, 46..52));
        assert!(edited.x > edited.z + 100.0 && calm.z > calm.x, "{debug}: {edited} and {calm}");
    }
    let frames =
        DebugView::ALL.map(|debug| sandbox.render(&View { debug, ..above.clone() }).unwrap());
    assert!(frames.iter().all(|frame| frame.depth == frames[0].depth));
    assert!(frames[3..].iter().zip(&frames[2..]).all(|(a, b)| a.color != b.color));
}

#[test]
fn a_marker_outlines_its_shape_and_a_slice_shows_the_inside() {
    let mut world = floored("wall");
    world.fill("wall", ball([32, 24, 32], 14.0)).fill("snow", ball([32, 24, 32], 8.0));
    let front = view([32.5, 24.5, 120.0], [32.5, 24.5, 32.0]);
    let sliced = View { slice: Some(Slice { axis: 2, at: 32, hides_low: false }), ..front.clone() };
    let middle = |view| brightness(color_at(&world, view, [32.0, 24.0, 32.0]));
    assert!(middle(&sliced) > middle(&front) + 30.0);

    let markers = vec![Marker { shape: ball([32, 24, 80], 7.5), color: [0, 255, 0] }];
    let frame = draw(&world, &View { markers, ..front });
    let is_green = |x: &u32| {
        frame.color.get_pixel(*x, 48).0[1].saturating_sub(frame.color.get_pixel(*x, 48).0[0]) > 100
    };
    let outline: Vec<u32> = (0..128).filter(is_green).collect();
    // A radius of 8 at 39.5 away is 24 pixels.
    assert!(
        !outline.is_empty() && outline.iter().all(|x| x.abs_diff(64).abs_diff(24) <= 2),
        "{outline:?}"
    );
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
