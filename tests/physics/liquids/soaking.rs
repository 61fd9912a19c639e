//! Water in sand.

use super::*;

fn sand_and_water(world: &World) -> (u64, u64) {
    (world.count("sand") + world.count("wet_sand"), world.count("water") + world.count("wet_sand"))
}

#[test]
fn water_wets_a_bed_of_sand_to_the_bottom_and_rests() {
    let mut world = empty([48, 40, 48]);
    world
        .fill("sand", cuboid([0; 3], [48, 16, 48]))
        .fill("water", cuboid([16, 20, 16], [32, 36, 32]));
    let before = sand_and_water(&world);
    let world = settle(world, 5_000);
    assert!(world.places("wet_sand").iter().filter(|cell| cell.y == 0).count() > 200);
    assert_eq!(sand_and_water(&world), before);
}

fn sand_dam() -> World {
    let mut world = empty([96, 24, 8]);
    for y in 0..18 {
        world.fill("sand", cuboid([40 + y, y, 0], [80 - y, y + 1, 8]));
    }
    world.paint(
        &zandbak::Edit {
            over: zandbak::Over::Only(0),
            ..zandbak::Edit::fill(cuboid([0; 3], [58, 16, 8]), world.id("water"))
        },
        0,
    );
    world
}

#[test]
#[ignore = "slow"]
fn a_seeping_dam_comes_to_rest() {
    let world = sand_dam();
    assert_eq!(sand_and_water(&world), sand_and_water(&settle(world, 30_000)));
}

#[test]
fn water_seeps_out_at_the_foot_of_a_sand_dam() {
    let world = sand_dam();
    let before = sand_and_water(&world);
    let world = run(world, 6_000);
    assert!(world.places("water").iter().filter(|cell| cell.x >= 80 && cell.y == 0).count() > 50);
    assert_eq!(sand_and_water(&world), before);
}

#[test]
fn a_castle_of_wet_sand_keeps_its_water() {
    let mut world = empty([32, 16, 32]);
    world.fill("wet_sand", cuboid([8, 0, 8], [24, 12, 24]));
    assert_eq!(settle(world, 1_000).count("wet_sand"), 16 * 12 * 16);
}
