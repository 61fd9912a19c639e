//! Running water on sand.

use zandbak::{Flow, Source};

use super::*;

/// One more than the highest grain of any kind of sand in each column, by `z` and then `x`.
fn ground(world: &World) -> Vec<Vec<u32>> {
    let [dry, wet, packed] = ["sand", "wet_sand", "packed_sand"].map(|it| world.heights(it));
    let row =
        |z: usize| (0..dry[z].len()).map(|x| dry[z][x].max(wet[z][x]).max(packed[z][x])).collect();
    (0..dry.len()).map(row).collect()
}

fn grains(world: &World) -> u64 {
    ["sand", "wet_sand", "packed_sand"].map(|it| world.count(it)).iter().sum()
}

#[test]
fn an_overtopped_dam_is_cut_down_but_a_still_moat_holds() {
    let mut world = empty([64, 24, 48]);
    world.fill("wall", cuboid([0, 0, 23], [64, 24, 25]));
    world
        .fill("water", cuboid([0; 3], [24, 12, 23]))
        .fill("packed_sand", cuboid([24, 0, 0], [28, 12, 23]));
    let spout = Source::new(Flow::Emit(world.id("water")), ball([6, 18, 11], 2.0));
    world.state.sources.extend([
        spout,
        Source::new(Flow::Drain(Some(world.id("water"))), cuboid([62, 0, 0], [64, 24, 23])),
    ]);
    world
        .fill("packed_sand", cuboid([10, 0, 27], [50, 12, 46]))
        .fill("water", cuboid([12, 2, 29], [48, 12, 44]));
    let moat = |world: &World| world.cells.iter().filter(|it| it.0.z > 24).collect::<Vec<_>>();

    let later = run(world.clone(), 700);
    let crest = ground(&later)[..23].iter().map(|row| *row[24..28].iter().max().unwrap()).min();
    assert!(crest < Some(6), "its lowest crest is {crest:?} high");
    assert_eq!(grains(&later), grains(&world));
    assert!(moat(&later) == moat(&world));
}

#[test]
#[ignore = "slow: a minute of a wide river"]
fn a_stream_cuts_a_channel_and_builds_a_fan_in_a_lake() {
    let world = World::open("delta", &OpenOptions::default()).unwrap();
    let later = run(world.clone(), 3_600);
    let (before, after) = (ground(&world), ground(&later));
    let change = |x: usize| {
        (0..before.len()).map(|z| after[z][x] as i32 - before[z][x] as i32).collect::<Vec<_>>()
    };
    for x in [30, 50, 70] {
        let cut = change(x).iter().filter(|&&it| it <= -3).count();
        println!("at {x} it is {cut} wide and {:?} deep", change(x).iter().min());
        // Its banks lie back at their angle of repose, so a deep cut is a wide one.
        assert!((5..90).contains(&cut), "{:?}", change(x));
    }
    let fan: i32 = (135..before[0].len()).flat_map(change).sum();
    println!("the fan has {fan} grains");
    assert!(fan > 5_000);
    assert_eq!(grains(&later), grains(&world));
}

#[test]
#[ignore = "slow: a whole tide"]
fn a_tide_darkens_and_slumps_a_castle() {
    let world = toy("tide");
    let later = run(world.clone(), 1_500);
    let is_sodden = |code| later.materials.form(code).unwrap().state.as_deref() == Some("sodden");
    let standing = |world: &World| count_in(world, "packed_sand", |cell| cell.y >= 12);
    assert!(later.cells.iter().filter(|it| is_sodden(it.1)).count() > 1_000);
    assert!(
        standing(&later) < 0.7 * standing(&world),
        "{} of {}",
        standing(&later),
        standing(&world)
    );
    assert_eq!(grains(&later), grains(&world));
}
