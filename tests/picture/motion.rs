//! Things on the move: grains, drops, foam, crust and blasts.

use glam::{DVec3, UVec2, Vec2};
use zandbak::{Blast, DebugView, Flow, Frame, Sandbox, Source, View, World};

use crate::common::*;
use crate::{brightness, color_in, floored, mean_color, view};

/// A floor with a plain, pale wall at the back.
fn stage() -> World {
    let mut world = floored("wall");
    world.fill("paint", cuboid([0, 4, 0], [64, 48, 2]));
    world
}

fn from_the_front(z: f32) -> View {
    View { hour: Some(12.0), ..view([32.0, 26.0, z], [32.0, 26.0, 0.0]) }
}

/// The pixels that are much more orange in one frame than in another, and by how much.
fn warmer(frame: &Frame, than: &Frame) -> Vec<(Vec2, f32)> {
    let pixels = frame.color.enumerate_pixels().zip(than.color.pixels());
    let warmth = |[red, _, blue]: [u8; 3]| f32::from(red) - f32::from(blue);
    let gains =
        pixels.map(|((x, y, a), b)| (UVec2::new(x, y).as_vec2(), warmth(a.0) - warmth(b.0)));
    gains.filter(|(_, gain)| *gain > 12.0).collect()
}

#[test]
fn what_falls_is_a_veil_that_keeps_its_depth_and_what_is_built_in_the_air_is_solid() {
    let mut world = stage();
    world.fill("sand", cuboid([20, 30, 30], [44, 46, 31]));
    let mut sandbox = start(world);
    let mut sight = |ticks, y| {
        sandbox.step(ticks).unwrap();
        let view = View { hour: Some(12.0), ..view([32.0, y, 50.0], [32.0, y, 0.0]) };
        let picture = sandbox.render(&view).unwrap();
        let color = mean_color(&picture, 56..72, 40..56);
        assert!(picture.depth_at(64, 48) < 20.0 && color.x > color.z + 40.0, "{color}");
        let seen = sandbox.render(&View { debug: DebugView::Normals, ..view }).unwrap();
        // The wall faces squarely ahead, and grains do not.
        let pixels = (56..72).flat_map(|x| (40..56).map(move |y| (x, y)));
        pixels.filter(|&(x, y)| seen.color.get_pixel(x, y).0[1].abs_diff(128) > 1).count()
    };
    let [built, falling] = [sight(0, 38.0), sight(20, 27.0)];
    assert!(falling == 0 && built > 100, "{built} and {falling}");
}

#[test]
fn a_grain_is_streaked_by_its_speed_and_flies_smoothly_between_cells() {
    let view = View { resolution: UVec2::splat(192), ..from_the_front(70.0) };
    let bare = start(stage()).render(&view).unwrap();
    let thrown = |speed: f64, ticks| {
        let mut world = stage();
        let gun = Source::new(Flow::Emit(world.id("sand")), ball([22, 24, 20], 0.0));
        let velocity = Some(DVec3::new(speed, 0.5, 0.0));
        world.state.sources.push(Source { velocity, until: Some(1), ..gun });
        let mut sandbox = start(world);
        sandbox.step(1).unwrap();
        let next = |_| {
            sandbox.step(1).unwrap();
            let on_wall = |(at, _): &(Vec2, f32)| (at - 96.0).abs().max_element() < 60.0;
            warmer(&sandbox.render(&view).unwrap(), &bare).into_iter().filter(on_wall).collect()
        };
        (0..ticks).map(next).collect::<Vec<Vec<_>>>()
    };
    let length = |pixels: &[(Vec2, f32)]| {
        let xs = || pixels.iter().map(|(at, _)| at.x);
        xs().fold(0.0, f32::max) - xs().fold(f32::MAX, f32::min)
    };
    let middle = |pixels: &Vec<(Vec2, f32)>| {
        let sums: Vec2 = pixels.iter().map(|(at, gain)| Vec2::new(at.x, 1.0) * gain).sum();
        sums.x / sums.y
    };
    let (slow, fast) = (thrown(1.0, 7), thrown(15.0, 1));
    assert!(length(&fast[0]) > 2.0 * length(&slow[0]) && length(&slow[0]) > 2.0);
    // A third of a cell a tick is a pixel and a half.
    let places: Vec<f32> = slow.iter().map(middle).collect();
    assert!(places.windows(2).all(|two| (0.6..2.6).contains(&(two[1] - two[0]))), "{places:?}");
}

#[test]
fn a_pool_foams_where_it_is_struck() {
    let mut world = floored("wall");
    world.fill("water", cuboid([0, 4, 0], [64, 14, 64]));
    let spout = Source::new(Flow::Emit(world.id("water")), ball([20, 40, 32], 2.0));
    world.state.sources.push(Source { rate: Some(6.0), ..spout });
    let mut sandbox = start(world);
    sandbox.step(50).unwrap();
    let view = View { hour: Some(12.0), ..view([32.0, 60.0, 70.0], [32.0, 14.0, 32.0]) };
    let [struck, calm] = [20.5, 48.0].map(|x| color_in(&mut sandbox, &view, [x, 14.0, 35.0]).x);
    assert!(struck > calm + 60.0, "{struck} and {calm}");
}

#[test]
fn a_body_of_water_has_no_mist_while_it_falls() {
    let mut world = stage();
    world.fill("water", cuboid([24, 30, 24], [40, 46, 40]));
    let mut sandbox = start(world);
    sandbox.step(18).unwrap();
    let view = from_the_front(100.0);
    let mut bare = start(stage());
    for y in [30.0, 34.0, 38.0, 42.0] {
        let [beside, clear] =
            [&mut sandbox, &mut bare].map(|it| color_in(it, &view, [19.0, y, 32.0]));
        assert!(beside.abs_diff_eq(clear, 6.0), "{beside} at {y}, not {clear}");
    }
}

#[test]
fn the_crust_of_lava_travels_with_it() {
    let mut world = floored("wall");
    world.fill("lava", cuboid([0, 4, 0], [30, 24, 64]));
    let mut sandbox = start(world);
    let above = view([26.0, 90.0, 32.001], [26.0, 14.0, 32.0]);
    let above = View { resolution: UVec2::splat(256), hour: Some(23.0), ..above };
    let [before, after] = [8, 6].map(|ticks| {
        sandbox.step(ticks).unwrap();
        sandbox.render(&above).unwrap().color
    });
    let mismatch = |shift: &i32| {
        let pixels = (116..136_u32).flat_map(|x| (60..196).map(move |y| (x, y)));
        let moved = |x: u32, y| after.get_pixel(x.wrapping_add_signed(*shift), y).0[0];
        pixels
            .map(|(x, y)| u32::from(before.get_pixel(x, y).0[0].abs_diff(moved(x, y))))
            .sum::<u32>()
    };
    let shift = (-8..=8).min_by_key(mismatch).unwrap();
    assert!(shift > 0, "it moved by {shift} pixels");
}

#[test]
fn a_blast_flashes_burns_and_leaves_a_cloud_and_none_of_that_passes_a_wall() {
    let night = View { hour: Some(23.0), ..from_the_front(110.0) };
    let blasted = |world| {
        let mut sandbox = start(world);
        let before = sandbox.render(&night).unwrap();
        sandbox.blast(&Blast { at: [32, 10, 32].into(), radius: 8.0 }).unwrap();
        sandbox.step(5).unwrap();
        (sandbox, before)
    };
    let (mut open, dark) = blasted(stage());
    let fire = color_in(&mut open, &night, [32.0, 12.0, 32.0]);
    assert!(fire.x > 240.0 && fire.x > fire.z, "{fire}");
    let ground = |sandbox: &mut Sandbox| color_in(sandbox, &night, [50.0, 4.0, 44.0]).x;
    let flash = ground(&mut open);
    assert!(warmer(&open.render(&night).unwrap(), &dark).len() > 1000);

    open.step(75).unwrap();
    assert!(flash > ground(&mut open) + 40.0, "{flash}");
    let over =
        |sandbox: &mut Sandbox| color_in(sandbox, &from_the_front(110.0), [32.0, 22.0, 32.0]);
    let cloud = brightness(over(&mut open));
    open.step(170).unwrap();
    let cleared = over(&mut open);
    assert!(
        cloud < brightness(cleared) - 30.0 && cleared.abs_diff_eq(over(&mut start(stage())), 1.0)
    );

    let mut world = stage();
    world.fill("wall", ball([32, 10, 32], 6.0)).fill("air", ball([32, 10, 32], 4.9));
    let (mut sealed, dark) = blasted(world);
    assert!(warmer(&sealed.render(&night).unwrap(), &dark).len() < 10);
}
