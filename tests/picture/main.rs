//! What must hold of any frame, whatever it looks like. `gallery.rs` pins the looks.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod cameras;
#[path = "../common/mod.rs"]
mod common;
mod edge;
mod layers;
mod light;
mod motion;
mod slow_motion;
mod surfaces;

use std::ops::Range;

use common::*;
use glam::{DVec3, UVec2, Vec3};
use zandbak::{
    Blast, DebugView, Edit, Frame, Marker, Quality, Sandbox, Slice, View, Viewpoint, World,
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
    color_in(&mut start(world.clone()), view, point)
}

fn color_in(sandbox: &mut Sandbox, view: &View, point: [f32; 3]) -> Vec3 {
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
    world.state.wind.velocity = DVec3::X * 6.0;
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
    watched.blast(&Blast { at: [34, 5, 30].into(), radius: 7.0 }).unwrap();
    for ticks in [0, 1, 1, 4] {
        watched.render(&view([70.0, 40.0, 90.0], [32.0; 3])).unwrap();
        watched.step(ticks).unwrap();
    }
    let fresh = draw(&watched.world().unwrap(), &last);
    assert!(watched.render(&last).unwrap() == fresh);
    assert!(watched.render(&last).unwrap() == fresh);
}

#[test]
fn the_heat_view_shows_the_air_as_it_is_now_on_any_tick() {
    let view = View { debug: DebugView::Heat, ..view([32.0, 40.0, 70.0], [32.0, 4.0, 32.0]) };
    let mut sandbox = start(floored("stone"));
    for air in [30.0, -40.0].repeat(5) {
        sandbox.state_mut().sky.temperature = air;
        let Vec3 { y: green, z: blue, .. } = color_in(&mut sandbox, &view, [32.0, 4.0, 32.0]);
        let lead = if air > 0.0 { green - blue } else { blue - green };
        assert!(lead > 40.0, "{air} °C at tick {} is {green} green, {blue} blue", sandbox.tick());
        sandbox.step(1).unwrap();
    }
}

#[test]
fn a_changed_shader_takes_over_and_a_wrong_one_leaves_the_last_running() {
    let checkout = tempfile::tempdir().unwrap();
    copy_shaders(checkout.path());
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
