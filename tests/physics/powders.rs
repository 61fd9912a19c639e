//! How sand and snow pile up.

use std::ops::Range;

use std::slice;

use glam::DVec2;
use zandbak::internal::world::dunes;
use zandbak::{Flow, Materials, Source};
use zandbak_compute::MaterialSet;

use super::*;

#[test]
fn a_tower_of_sand_slumps_within_seconds_but_one_of_packed_sand_stands() {
    let tallest_after = |material| {
        let mut world = empty([128, 96, 128]);
        world.fill(material, cuboid([48, 0, 48], [80, 90, 80]));
        run(world, 240).heights(material).concat().into_iter().max()
    };
    let sand = tallest_after("sand");
    assert!(sand < Some(55), "{sand:?}");
    assert_eq!(tallest_after("packed_sand"), Some(90));
}

const ANGLES: &str = "
[materials.flat]
phase = 'powder'
density = 1500
repose = 25
colors = ['#888']
[materials.sharp]
phase = 'powder'
density = 1500
pile = 'loose'
repose = 45
colors = ['#888']";

/// A pile around a column, on a floor at 0.
struct Pile {
    heights: Vec<Vec<u32>>,
    middle: DVec2,
}

impl Pile {
    fn of(world: &World, material: &str, [x, z]: [i32; 2]) -> Self {
        Self { heights: world.heights(material), middle: DVec2::new(x.into(), z.into()) + 0.5 }
    }

    fn height_at(&self, at: DVec2) -> u32 {
        self.heights[at.y as usize][at.x as usize]
    }

    /// How far out it is so high, in four directions at right angles.
    fn radius(&self, degrees: f64, height: u32) -> f64 {
        let ways =
            (0..4).map(|turn| DVec2::from_angle((degrees + 90.0 * f64::from(turn)).to_radians()));
        let points = ways.flat_map(|way| (0..460).map(move |at| way * f64::from(at) / 10.0));
        points.filter(|&at| self.height_at(self.middle + at) >= height).count() as f64 / 40.0
    }

    fn slope(&self, degrees: f64) -> f64 {
        let high = self.height_at(self.middle) * 3 / 4;
        let run = self.radius(degrees, 2) - self.radius(degrees, high);
        (f64::from(high - 2) / run).atan().to_degrees()
    }
}

/// Checks the piles' mean shape.
fn assert_round(piles: &[Pile], tolerance: f64) {
    let reach = |degrees| piles.iter().map(|pile| pile.radius(degrees, 2)).sum::<f64>();
    for degrees in [22.5, 45.0] {
        let ratio = reach(degrees) / reach(0.0);
        println!("a pile is {ratio:.3} as wide at {degrees}°");
        assert!((ratio - 1.0).abs() < tolerance);
    }
}

#[test]
fn a_heavy_pour_is_round_as_it_grows_and_rests_at_its_angle_of_repose() {
    let piles = [
        ("sand", [48, 48], 34.0),
        ("flat", [144, 48], 25.0),
        ("sharp", [48, 144], 45.0),
        ("wet_sand", [144, 144], 50.0),
    ];
    let mut world = with_materials([192, 64, 192], ANGLES);
    for (material, [x, z], _) in piles {
        let spout = Source::new(Flow::Emit(world.id(material)), ball([x, 56, z], 7.0));
        world.state.sources.push(Source { until: Some(200), ..spout });
    }
    world.set_materials(without_rules(&world)).unwrap();
    let mut sandbox = start(world);
    sandbox.step(100).unwrap();
    // Flying grains blur its rim by about 2% at any one moment.
    let growing = [30; 5].map(|ticks| {
        sandbox.step(ticks).unwrap();
        Pile::of(&sandbox.world().unwrap(), "sand", [48, 48])
    });
    assert_round(&growing, 0.05);
    assert!(sandbox.step_until_rest(1_500).unwrap());
    let world = sandbox.world().unwrap();
    for (material, middle, repose) in piles {
        let pile = Pile::of(&world, material, middle);
        assert_round(slice::from_ref(&pile), 0.07);
        for slope in [0.0, 22.5, 45.0].map(|degrees| pile.slope(degrees)) {
            println!("{material} rests at {slope:.1}°, against {repose}°");
            assert!((slope - repose).abs() < 2.0);
        }
    }
}

fn without_rules(world: &World) -> Materials {
    Materials::new(MaterialSet { reactions: Vec::new(), ..world.materials.set().clone() }).unwrap()
}

#[test]
fn sand_rests_at_the_same_angle_under_water_and_under_a_roof() {
    let mut world = with_materials([192, 48, 96], ANGLES);
    world.set_materials(without_rules(&world)).unwrap();
    world
        .fill("water", cuboid([0; 3], [96, 44, 96]))
        .fill("wall", cuboid([96, 0, 0], [192, 48, 96]));
    world.fill("air", cuboid([97, 0, 0], [192, 40, 96]));
    for x in [48, 144] {
        world.fill("sand", cuboid([x - 10, 0, 38], [x + 11, 40, 59]));
    }
    let world = settle(world, 2_000);
    for x in [48, 144] {
        let pile = Pile::of(&world, "sand", [x, 48]);
        assert_round(slice::from_ref(&pile), 0.07);
        assert!((31.0..36.0).contains(&pile.slope(10.0)), "{}° at {x}", pile.slope(10.0));
    }
}

#[test]
fn sand_leaves_a_shelf_and_a_hole_in_a_silo_but_passes_no_wall() {
    let mut world = empty([128, 64, 64]);
    // A round wall one cell thick, whose cells touch only at their edges where it slants.
    let from = |x: f64, cell: UVec3| (f64::from(cell.x) - x).hypot(f64::from(cell.z) - 32.0);
    pour_where(&mut world, "sand", |cell| cell.y < 50 && from(16.0, cell) < 10.0);
    pour_where(&mut world, "wall", |cell| from(16.0, cell) < 11.0 && from(16.0, cell) >= 10.0);
    world
        .fill("wall", cuboid([32, 0, 0], [33, 64, 64]))
        .fill("wall", cuboid([80, 0, 0], [81, 64, 64]));
    // The hole is where two chunks meet.
    world
        .fill("wall", cuboid([33, 0, 0], [80, 64, 34]))
        .fill("sand", cuboid([50, 0, 22], [60, 60, 32]));
    world.fill("air", cuboid([53, 20, 32], [57, 24, 34]));
    world
        .fill("wall", cuboid([98, 30, 26], [110, 31, 38]))
        .fill("sand", cuboid([98, 31, 26], [110, 60, 38]));
    let held = count_in(&world, "sand", |cell| cell.x < 32);
    let world = settle(world, 3_000);
    assert_eq!(count_in(&world, "sand", |cell| from(16.0, cell) < 10.0), held);
    let highest = |xs: Range<u32>| {
        world.places("sand").iter().filter(|cell| xs.contains(&cell.x)).map(|cell| cell.y).max()
    };
    assert!((Some(21)..Some(31)).contains(&highest(33..80)), "{:?}", highest(33..80));
    assert!((Some(33)..Some(37)).contains(&highest(81..128)), "{:?}", highest(81..128));
}

#[test]
fn procedural_dunes_are_at_rest_and_have_slip_faces() {
    let mut world = empty([256, 48, 128]);
    let tops = dunes::heights(world.cells.size(), 32, 4, DVec2::new(3.0, 1.0));
    let top = |x: u32, z: u32| tops[(z * 256 + x) as usize];
    pour_where(&mut world, "sand", |cell| cell.y < top(cell.x, cell.z));
    assert!(settle(world.clone(), 60).cells == world.cells);
    let columns = (0..124).flat_map(|z| (0..244).map(move |x| (x, z)));
    // 8 cells in 12.6 are 32°.
    assert!(columns.filter(|&(x, z)| top(x, z) >= top(x + 12, z + 4) + 8).count() > 200);
}
