//! Blasts dig craters, break solids, and lose nothing.

use glam::{DVec2, Vec3Swizzles};
use zandbak::{BeestSpec, Blast, Linkage, Sandbox};

use super::*;

fn set_off(sandbox: &mut Sandbox, at: [i32; 3], radius: f64) {
    sandbox.blast(&Blast { at: at.into(), radius }).unwrap();
}

fn bed(size: [u32; 3], depth: i32) -> World {
    let mut world = empty(size);
    world.fill("sand", cuboid([0; 3], [size[0] as i32, depth, size[2] as i32]));
    world
}

#[test]
fn a_blast_in_sand_leaves_a_round_crater_of_its_own_radius_with_a_rim() {
    for radius in [9.0, 18.0] {
        let mut sandbox = start(bed([120, 80, 120], 16));
        set_off(&mut sandbox, [58, 16, 61], radius);
        assert!(sandbox.step_until_rest(1_500).unwrap());
        let heights = sandbox.world().unwrap().heights("sand");
        // The mean of a narrow fan, since single grains lie about.
        let height_at = |degrees: i32, distance: f64| {
            let fan = (-2..=2).map(|step| f64::from(degrees + 5 * step).to_radians());
            let places =
                fan.map(|angle| DVec2::new(58.5, 61.5) + DVec2::from_angle(angle) * distance);
            places.map(|at| f64::from(heights[at.y as usize][at.x as usize]) - 16.0).sum::<f64>()
                / 5.0
        };
        assert!(height_at(0, 0.0) <= -radius / 4.0, "{} deep", height_at(0, 0.0));
        for degrees in (0..360).step_by(45) {
            let profile = (0..100)
                .map(|step| f64::from(step) / 50.0)
                .map(|it| (it, height_at(degrees, it * radius)));
            let edge = profile.clone().find(|(_, height)| *height >= 0.0).unwrap().0;
            let rim = profile.map(|(_, height)| height).fold(0.0, f64::max);
            println!("at {degrees}°, a crater ends at {edge} of its radius, under a rim of {rim}");
            assert!((0.8..1.25).contains(&edge) && rim >= radius / 15.0);
        }
    }
}

#[test]
fn two_hundred_thousand_cells_fly_and_all_land_on_their_own_side_of_a_thin_wall() {
    let mut world = bed([160, 128, 160], 36);
    let slant = |cell: UVec3| 2 * cell.x + cell.z;
    world.fill("air", cuboid([60, 0, 0], [160, 36, 160]));
    pour_where(&mut world, "wall", |cell| (380..382).contains(&slant(cell)));
    pour_where(&mut world, "sand", |cell| cell.y < 36 && slant(cell) < 380);
    let (before, mut sandbox) = (world.counts(), start(world));
    set_off(&mut sandbox, [70, 34, 80], 62.0);
    sandbox.step(30).unwrap();
    let stats = sandbox.stats().unwrap();
    assert!(stats.flying > 200_000 && stats.counts == before, "{stats:?}");
    assert!(sandbox.step_until_rest(3_000).unwrap());
    let world = sandbox.world().unwrap();
    assert_eq!((world.counts(), sandbox.stats().unwrap().flying), (before, 0));
    assert_eq!(count_in(&world, "sand", |cell| slant(cell) >= 380), 0.0);
}

#[test]
fn solids_break_by_their_hardness_and_what_holds_shields_what_is_behind() {
    let mut world = empty([64, 40, 64]);
    world.fill("stone", cuboid([0, 0, 0], [32, 1, 64]));
    world.fill("glass", cuboid([32, 0, 0], [64, 1, 64]));
    world
        .fill("wall", cuboid([0, 0, 40], [64, 40, 41]))
        .fill("sand", cuboid([0, 1, 41], [64, 2, 64]));
    let (before, mut sandbox) = (world.clone(), start(world));
    set_off(&mut sandbox, [32, 1, 30], 24.0);
    let world = sandbox.world().unwrap();
    assert_eq!(world.counts(), before.counts());
    let changed = world.cells.iter().filter(|&(cell, code)| code != before.cells.get(cell));
    let changed: Vec<_> =
        changed.map(|(cell, _)| cell.xz().as_dvec2() - DVec2::new(32.0, 30.0)).collect();
    assert!(changed.iter().all(|offset| offset.y < 10.0));
    assert_eq!(sandbox.stats().unwrap().flying as usize, changed.len());
    for (material, is_left) in [("stone", true), ("glass", false)] {
        let reach = 24.0 / world.materials.find(material).unwrap().base.hardness;
        let own = changed.iter().filter(|offset| (offset.x < 0.0) == is_left);
        let furthest = own.map(|offset| offset.length()).fold(0.0, f64::max);
        assert!((furthest - reach).abs() < 1.0, "{material}: {furthest}");
    }
}

/// More than a world of this size has room for, in two blasts, with spray on top.
#[test]
fn a_save_an_undo_and_no_sleep_in_mid_flight_change_nothing_even_past_the_room_for_flight() {
    let mut world = bed([64, 96, 64], 40);
    world.sprinkle("oil", cuboid([0, 70, 0], [64, 96, 64]), 0.6);
    let opening = |sandbox: &mut Sandbox| {
        set_off(sandbox, [30, 30, 33], 50.0);
        sandbox.step(9).unwrap();
        set_off(sandbox, [10, 10, 10], 30.0);
    };
    let ending = |sandbox: &mut Sandbox| {
        sandbox.step(70).unwrap();
        sandbox.stats().unwrap().hash
    };
    let (mut sandbox, mut sleepless) = (start(world.clone()), start(world.clone()));
    sleepless.forbid_shortcuts();
    [&mut sandbox, &mut sleepless].into_iter().for_each(opening);
    let stats = sandbox.stats().unwrap();
    assert!(
        (44_000..=12 * 4096).contains(&stats.flying) && stats.counts == world.counts(),
        "{stats:?}"
    );
    let folder = tempfile::tempdir().unwrap();
    sandbox.world().unwrap().save(folder.path().join("it.zbk")).unwrap();
    let checkpoint = sandbox.checkpoint().unwrap();

    let hash = ending(&mut sandbox);
    assert_eq!(ending(&mut sleepless), hash);
    let saved = World::open(folder.path().join("it.zbk"), &OpenOptions::default()).unwrap();
    assert_eq!(ending(&mut start(saved)), hash);
    sandbox.return_to(&checkpoint).unwrap();
    assert_eq!(ending(&mut sandbox), hash);
}

#[test]
fn a_blast_pushes_a_beest_away_unless_a_wall_shields_it() {
    let mut world = empty([200, 64, 64]);
    world.fill("wall", cuboid([110, 0, 0], [111, 64, 64]));
    for x in [65.0, 135.0] {
        let spec = BeestSpec { scale: 0.5, heading: 90.0, ..BeestSpec::at(x, 32.0) };
        world.add_beest(&spec, Linkage::load("jansen", "").unwrap()).unwrap();
    }
    let mut sandbox = start(world);
    sandbox.step(13).unwrap();
    set_off(&mut sandbox, [100, 2, 32], 24.0);
    sandbox.step(60).unwrap();
    let [near, shielded] = [0, 1].map(|at| sandbox.beests()[at].position().x);
    assert!(near < 50.0 && (shielded - 135.0).abs() < 1.0, "{near}, {shielded}");
}
