//! Culling, levels of detail and rasterising: each pixel sees the face that its ray meets.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

#[path = "../common/mod.rs"]
mod common;
mod rays;
mod rig;

use common::visible::{STEPS, Visible};
use common::*;
use glam::camera::rh;
use glam::{DVec2, UVec2, UVec3, Vec3};
use rays::{assert_sees_the_world, cast};
use rig::Rig;
use zandbak::{Edit, World};
use zandbak_compute::faces::FaceOptions;
use zandbak_render::geometry::GeometryOptions;
use zandbak_render::{Camera, Slice};

const SMALL: UVec2 = UVec2::new(133, 91);

fn only_quads() -> GeometryOptions {
    GeometryOptions { most_quads_per_pixel: f32::MAX, ..Default::default() }
}

/// All quads, all boxes, the usual mix, a mix that a small pool forces, and the baseline.
fn every_way(world: &World) -> [Rig; 5] {
    let usual = GeometryOptions::default();
    let pool_of = |quads| FaceOptions { pool_quads: Some(quads), ..usual.faces };
    let unmerged = FaceOptions { merges: false, ..usual.faces };
    [
        only_quads(),
        GeometryOptions { most_quads_per_pixel: 0.0, ..usual },
        usual,
        GeometryOptions { faces: pool_of(8000), ..only_quads() },
        GeometryOptions { faces: unmerged, ..GeometryOptions::every_face() },
    ]
    .map(|options| Rig::new(world, options))
}

fn camera(eye: [f32; 3], target: [f32; 3]) -> Camera {
    Camera::new(eye.into(), target.into(), SMALL)
}

fn dunes(size: [u32; 3]) -> World {
    let (mut world, size) = (empty(size), UVec3::from(size));
    let sand = world.materials.base(world.id("sand")).unwrap().new_cell(0);
    let heights = zandbak::internal::world::dunes::heights(size, size.y * 3 / 4, 1, DVec2::X);
    for (at, height) in (0..).zip(heights) {
        (0..height).for_each(|y| world.cells.set(UVec3::new(at % size.x, y, at / size.x), sand));
    }
    world
}

/// From outside each side and two corners.
fn all_round(size: UVec3, resolution: UVec2) -> impl Iterator<Item = Camera> {
    let middle = size.as_vec3() / 2.0;
    let headings = STEPS.map(|step| step.as_vec3()).into_iter();
    headings.chain([Vec3::new(0.7, 0.6, 0.9), Vec3::new(-0.8, -0.5, -0.7)]).map(move |heading| {
        let eye = middle + heading * size.max_element() as f32 * 1.6 + Vec3::new(0.31, 0.17, 0.23);
        Camera::new(eye, middle, resolution)
    })
}

#[test]
fn every_pixel_sees_its_nearest_faces_from_all_round_at_every_level_of_detail() {
    let world = jumble([70, 45, 66], 1);
    for mut rig in every_way(&world) {
        for camera in all_round(world.cells.size(), SMALL) {
            assert!(assert_sees_the_world(&rig.draw(&camera), &world, &camera, 3) > 300);
        }
    }
}

#[test]
fn an_eye_among_the_cells_or_under_water_sees_what_is_around_it() {
    let mut world = jumble([70, 60, 66], 2);
    world.fill("air", ball([20, 45, 20], 3.0)).fill("water", ball([33, 36, 31], 7.0));
    let views = [
        camera([20.3, 45.4, 20.2], [60.0, 30.0, 50.0]),
        camera([33.3, 36.4, 31.2], [30.0, 60.0, 45.0]),
        camera([33.3, 36.4, 31.2], [3.0, 33.0, 20.0]),
    ];
    for mut rig in every_way(&world) {
        for camera in &views {
            let frame = rig.draw(camera);
            assert_sees_the_world(&frame, &world, camera, 1);
            assert!(frame.pixels.iter().any(|[_, clear]| clear.found != 0));
        }
    }
}

#[test]
fn a_slice_hides_one_side_and_caps_the_cut() {
    let world = jumble([70, 45, 66], 3);
    let cuts = [(0, 32, false), (0, 21, true), (1, 15, false), (1, 33, true), (2, 40, false)];
    for rig in every_way(&world).iter_mut().take(3) {
        for (axis, at, hides_low) in cuts {
            for camera in all_round(world.cells.size(), SMALL).skip(6) {
                let camera = Camera { slice: Some(Slice { axis, at, hides_low }), ..camera };
                assert_sees_the_world(&rig.draw(&camera), &world, &camera, 2);
            }
        }
        let slice = Some(Slice { axis: 1, at: 0, hides_low: false });
        let frame = rig.draw(&Camera { slice, ..camera([90.0; 3], [0.0; 3]) });
        assert_eq!(frame.counts.quads_drawn, 0);
    }
}

#[test]
fn nothing_is_clipped_from_a_hands_breadth_away_to_the_whole_of_a_1024_wide_world() {
    let mut world = dunes([1024, 24, 1024]);
    world.fill("wall", cuboid([1000, 0, 990], [1003, 24, 1010]));
    let mut rig = Rig::new(&world, GeometryOptions::default());
    let views = [
        camera([999.9, 22.3, 1000.2], [1003.0, 21.0, 1004.0]),
        camera([1001.4, 24.1, 1009.3], [0.0, 10.0, 0.0]),
        camera([1500.3, 700.2, 1400.1], [512.0, 0.0, 512.0]),
        camera([512.3, 2000.0, 512.2], [512.3, 0.0, 512.2]),
        camera([9000.3, 6000.0, 512.2], [512.0, 0.0, 512.0]),
    ];
    for camera in views {
        let camera = Camera { resolution: UVec2::new(320, 180), ..camera };
        assert!(assert_sees_the_world(&rig.draw(&camera), &world, &camera, 1) > 100);
    }
}

/// The share of the quads that culling leaves, having checked that it leaves the image as it was.
fn share_drawn(world: &World, camera: Camera) -> f64 {
    let camera = Camera { resolution: UVec2::new(320, 180), ..camera };
    let [few, all] = [true, false]
        .map(|culls| Rig::new(world, GeometryOptions { culls, ..only_quads() }).draw(&camera));
    assert_sees_the_world(&few, world, &camera, 3);
    // Where two quads overlap at the same depth, the one that is drawn first is seen.
    let differing = few.pixels.iter().zip(&all.pixels).filter(|(a, b)| a != b).count();
    assert!(differing < few.pixels.len() / 200, "{differing} pixels differ to {camera:?}");
    few.counts.quads_drawn as f64 / all.counts.quads_drawn as f64
}

#[test]
fn culling_by_frustum_side_and_occlusion_draws_fewer_quads_and_the_same_image() {
    let mut world = dunes([256, 40, 256]);
    assert_eq!(share_drawn(&world, camera([128.0, 60.0, 300.0], [128.0, 60.0, 400.0])), 0.0);
    assert!(share_drawn(&world, camera([500.1, 400.2, 500.3], [128.0, 0.0, 128.0])) < 0.8);
    let across = camera([128.1, 33.2, 232.3], [128.0, 30.0, 0.0]);
    let open = share_drawn(&world, across);
    world.fill("wall", cuboid([0, 0, 220], [256, 40, 222]));
    let walled = share_drawn(&world, across);
    assert!(walled < open / 2.0, "{walled} behind a wall, and {open} without it");
}

#[test]
fn merging_and_culling_leave_the_picture_of_512_wide_dunes_as_it_was() {
    let world = dunes([512, 40, 512]);
    let camera =
        Camera::new(Vec3::new(540.0, 150.0, 600.0), Vec3::splat(9.0), UVec2::new(640, 360));
    let [fast, plain] = [GeometryOptions::default(), GeometryOptions::every_face()]
        .map(|options| Rig::new(&world, options).draw(&camera));
    let covered = 11 * assert_sees_the_world(&fast, &world, &camera, 11);
    // A ray within a hundredth of a pixel of a cell's edge may see either side of it.
    let pairs = fast.pixels.iter().zip(&plain.pixels);
    let differing = pairs.filter(|(a, b)| a[0].found != 0 && a[0].face != b[0].face).count();
    assert!(differing < covered / 25, "{differing} of {covered} pixels differ");
    assert!(fast.counts.quads_drawn < plain.counts.quads_drawn / 8);
}

#[test]
fn far_chunks_are_drawn_as_boxes_and_near_ones_as_quads() {
    let world = dunes([64, 32, 512]);
    let camera = camera([32.2, 70.1, -30.3], [32.0, 10.0, 120.0]);
    let frame = Rig::new(&world, GeometryOptions::default()).draw(&camera);
    assert_sees_the_world(&frame, &world, &camera, 1);
    let found = frame.pixels.iter().map(|seen| seen[0]).filter(|seen| seen.found != 0);
    let (near, far): (Vec<_>, Vec<_>) = found.partition(|seen| seen.distance < 100.0);
    assert!(!near.is_empty() && near.iter().all(|seen| seen.level == 0));
    assert!(far.iter().any(|seen| seen.level == 1));
}

#[test]
fn the_image_does_not_depend_on_earlier_frames() {
    let options = GeometryOptions { most_quads: 20_000, ..only_quads() };
    let mut used = Rig::new(&jumble([96, 60, 70], 4), options);
    for camera in all_round(used.sandbox.size(), SMALL) {
        used.draw(&camera);
        used.sandbox.edit(&Edit::fill(ball([80, 50, 60], 5.0), 1)).unwrap();
        used.sandbox.step(2).unwrap();
    }
    let camera = camera([120.0, 90.0, 130.0], [48.0, 30.0, 35.0]);
    let fresh = Rig::new(&used.sandbox.world().unwrap(), options).draw(&camera);
    let used = used.draw(&camera);
    assert!(used.pixels == fresh.pixels);
    assert_eq!(used.counts.quads_drawn, fresh.counts.quads_drawn);
}

#[test]
fn the_shadow_map_holds_the_nearest_opaque_face() {
    const SIDE: u32 = 96;
    let world = jumble([70, 45, 66], 5);
    let view = rh::view::look_at_mat4(Vec3::new(90.0, 100.0, -20.0), Vec3::splat(33.0), Vec3::Y);
    let clip_from_world =
        rh::proj::directx::orthographic(-60.0, 60.0, -55.0, 55.0, 0.0, 200.0) * view;
    let (world_from_clip, visible) = (clip_from_world.as_dmat4().inverse(), Visible::new(&world));
    let heading = world_from_clip.z_axis.truncate().normalize();
    for rig in every_way(&world) {
        let depths = (0..).zip(rig.shadow(clip_from_world, SIDE));
        let wrong = depths.filter(|&(at, depth)| {
            let texel = (UVec2::new(at % SIDE, at / SIDE).as_dvec2() + 0.5) / f64::from(SIDE);
            let clip = (texel - 0.5) * DVec2::new(2.0, -2.0);
            let [hit, _] =
                cast(&visible, world_from_clip.project_point3(clip.extend(0.0)), heading);
            (f64::from(depth) * 200.0 - hit.map_or(200.0, |hit| hit.2)).abs() > 0.05
        });
        // Only a ray that grazes an edge may differ.
        assert!(wrong.count() < (SIDE * SIDE / 100) as usize);
    }
}

fn noise(size: [u32; 3]) -> World {
    let mut world = empty(size);
    world.sprinkle("stone", cuboid([0; 3], size.map(|side| side as i32)), 0.5);
    world
}

/// Returns the most quads drawn from any side, or from within.
fn assert_has_no_hole(mut world: World, resolution: UVec2, stride: usize) -> u64 {
    let size = world.cells.size();
    world.fill("air", ball((size / 2).as_ivec3().into(), 6.0));
    let mut rig = Rig::new(&world, GeometryOptions::default());
    let within = Camera::new(size.as_vec3() / 2.0 + 0.3, Vec3::new(1.0, 20.0, 7.0), resolution);
    let drawn = all_round(size, resolution).chain([within]).map(|camera| {
        let frame = rig.draw(&camera);
        let covered = assert_sees_the_world(&frame, &world, &camera, stride);
        assert!(covered > frame.pixels.len() / stride / 4);
        frame.counts.quads_drawn
    });
    drawn.max().unwrap()
}

#[test]
fn noise_and_a_checkerboard_have_no_hole() {
    for world in [noise([128; 3]), checkerboard([128; 3])] {
        assert!(assert_has_no_hole(world, SMALL, 3) < 200_000);
    }
}

#[test]
#[ignore = "slow: two worlds of 512³, from nine sides each, at 1280x720"]
fn noise_and_a_checkerboard_of_512_cubed_have_no_hole_and_at_most_two_million_quads() {
    for make in [noise, checkerboard] {
        let most = assert_has_no_hole(make([512; 3]), UVec2::new(1280, 720), 7);
        println!("at most {most} quads");
        assert!(most <= 2_000_000);
    }
}
