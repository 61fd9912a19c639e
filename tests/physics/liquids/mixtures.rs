//! Several liquids together, and powders on them and in them.

use zandbak::{Flow, Source};

use super::*;

#[test]
fn oil_ends_above_water_and_sand_below_both() {
    let mut world = empty([40, 64, 40]);
    world.fill("oil", cuboid([0, 0, 0], [40, 10, 40]));
    world.fill("water", cuboid([0, 14, 0], [20, 54, 40])).sprinkle(
        "sand",
        cuboid([0, 56, 0], [40, 64, 40]),
        0.4,
    );
    let world = settle(world, REST);
    let layers = |names: &[&str]| {
        let ys: Vec<u32> =
            names.iter().flat_map(|name| world.places(name)).map(|cell| cell.y).collect();
        (*ys.iter().min().unwrap(), *ys.iter().max().unwrap())
    };
    let (sand, water, oil) = (layers(&["sand", "wet_sand"]), layers(&["water"]), layers(&["oil"]));
    assert!(
        oil.0 + 1 >= water.1 && sand.0 == 0 && sand.1 < oil.0,
        "sand {sand:?}, water {water:?}, oil {oil:?}"
    );
    let lowest_water = |x: usize, z: usize| {
        world
            .places("water")
            .iter()
            .filter(|cell| (cell.x, cell.z) == (x as u32, z as u32))
            .map(|cell| cell.y)
            .min()
    };
    assert_eq!(lowest_water(20, 20), Some(world.heights("wet_sand")[20][20]));
}

#[test]
fn oil_holds_up_water_by_its_weight() {
    let mut world = empty([30, 64, 4]);
    world.fill("wall", cuboid([6, 3, 0], [24, 64, 4]));
    pour_where(&mut world, "water", |cell| cell.y < 24);
    world.fill("oil", cuboid([0, 24, 0], [6, 48, 4]));
    let heights = &settle(world, REST).heights("water")[1];
    let held_up = f64::from(heights[27] - heights[2]);
    assert!((held_up - 24.0 * 0.85).abs() < 1.5, "{heights:?}");

    let pushed = run(toy("oil_arm"), 600);
    assert!(count_in(&pushed, "water", |cell| cell.x > 50 && cell.y >= 8) > 400.0);
}

#[test]
fn many_liquids_side_by_side_end_in_layers_by_weight() {
    let define = |at| {
        format!(
            "[materials.l{at}]\nphase='liquid'\ndensity={}\ncolors=['#888']\n",
            2_000 - 250 * at
        )
    };
    let mut world = with_materials([20, 24, 4], &(0..5).map(define).collect::<String>());
    for (at, place) in [3, 0, 4, 1, 2].into_iter().enumerate() {
        world.fill(&format!("l{at}"), cuboid([4 * place, 0, 0], [4 * place + 4, 20, 4]));
    }
    let world = settle(world, REST);
    for at in 0..5 {
        let cells = world.places(&format!("l{at}"));
        assert_eq!(cells.len(), 320);
        assert!(cells.iter().all(|cell| (4 * at..4 * at + 6).contains(&(cell.y + 1))), "l{at}");
    }
}

#[test]
fn water_comes_to_rest_on_mercury_in_a_round_u_tube() {
    let mut world = empty([48, 60, 9]);
    let in_tube = |cell: UVec3| {
        let offset = cell.as_dvec3() - glam::DVec3::new(23.5, 22.0, 4.0);
        (offset.x.hypot(offset.y.min(0.0)) - 16.0).hypot(offset.z) < 3.2
    };
    pour_where(&mut world, "wall", |cell| !in_tube(cell));
    pour_where(&mut world, "mercury", |cell| cell.y < 12);
    pour_where(&mut world, "water", |cell| cell.x < 24 && cell.y < 50);
    let world = settle(world, REST);
    let (mercury, water) = (&world.heights("mercury")[4], &world.heights("water")[4]);
    let held_up = f64::from(mercury[35]) - f64::from(mercury[12]);
    assert!((held_up - f64::from(water[7] - mercury[12]) / 13.5).abs() < 1.5, "{mercury:?}");
}

#[test]
fn oil_creeps_out_from_under_a_sloping_roof() {
    let mut world = empty([44, 28, 10]);
    let is_under_roof = |cell: UVec3| 60 * cell.y < 480 + 9 * cell.x + 4 * cell.z;
    pour_where(&mut world, "wall", |cell| cell.x < 30 && !is_under_roof(cell));
    pour_where(&mut world, "oil", |cell| cell.x < 14 && cell.y >= 5);
    pour_where(&mut world, "water", |cell| cell.y < 22);
    let world = settle(world, REST);
    let left = count_in(&world, "oil", |cell| cell.x < 30) / world.count("oil") as f64;
    assert!(left < 0.02, "{left}");
}

#[test]
fn oil_under_a_level_roof_soon_rests_one_cell_thick() {
    let mut world = empty([30, 24, 30]);
    let from =
        |cell: UVec3, middle: f64| (f64::from(cell.x) - middle).hypot(f64::from(cell.z) - middle);
    pour_where(&mut world, "wall", |cell| (8..10).contains(&cell.y) && from(cell, 30.0) > 18.0);
    pour_where(&mut world, "oil", |cell| (6..8).contains(&cell.y) && from(cell, 12.0) <= 11.0);
    pour_where(&mut world, "water", |cell| cell.y < 18);
    assert!(settle(world, 1_500).places("oil").iter().all(|cell| cell.y >= 7));
}

#[test]
fn a_spring_pumps_a_closed_pipe_and_stalls_in_a_closed_tank() {
    let pipe = |material, end| {
        let mut world = empty([56, 24, 8]);
        world.fill("wall", whole(&world)).fill("water", cuboid([2; 3], [end, 5, 5]));
        world.fill("air", cuboid([44, 5, 2], [54, 24, 7]));
        let source = Source::new(Flow::Emit(world.id(material)), cuboid([4, 3, 2], [6, 4, 4]));
        world.state.sources.push(Source { rate: Some(1.0), spring: true, from: 50, ..source });
        world
    };
    let pumped = run(pipe("water", 54), 350);
    let risen = count_in(&pumped, "water", |cell| cell.y >= 5);
    assert!((280.0..=300.0).contains(&risen), "{risen}");

    let pumped = run(pipe("oil", 54), 350);
    assert_eq!(pumped.count("water"), 52 * 9);
    assert!((220..=300).contains(&pumped.count("oil")), "{}", pumped.count("oil"));

    let mut shut = start(pipe("water", 20));
    shut.step(60).unwrap();
    assert!(shut.step_until_rest(300).unwrap());
    assert_eq!(shut.world().unwrap().count("water"), 18 * 9);
}

#[test]
fn a_heap_of_snow_sinks_until_it_floats() {
    let world = settle(toy("snowberg"), REST);
    let waterline = world.heights("water")[0][0];
    let under = count_in(&world, "snow", |cell| cell.y < waterline) / world.count("snow") as f64;
    assert!((under - 0.3).abs() < 0.06, "{under}");
}

#[test]
fn a_block_of_sand_sinks_without_stripes() {
    let mut world = empty([32, 72, 32]);
    world
        .fill("water", cuboid([0; 3], [32, 64, 32]))
        .fill("wet_sand", cuboid([8, 46, 8], [24, 62, 24]));
    let world = run(world, 60);
    let in_layers = |parity| count_in(&world, "wet_sand", |cell| cell.y % 2 == parity);
    assert!(
        (in_layers(0) / in_layers(1) - 1.0).abs() < 0.6,
        "{} and {}",
        in_layers(0),
        in_layers(1)
    );
    assert!(count_in(&world, "wet_sand", |cell| cell.y < 46) > 1_000.0);
}

#[test]
fn a_source_lifts_another_liquid_and_stops_under_its_own_unless_it_is_a_spring() {
    let emitted = |material, spring| {
        let mut world = empty([24, 40, 24]);
        world.fill("water", cuboid([0; 3], [24, 20, 24]));
        let source = Source::new(Flow::Emit(world.id(material)), ball([12, 4, 12], 2.0));
        world.state.sources.push(Source { rate: Some(2.0), spring, ..source });
        let counts = |world: &World| [world.count("water"), world.count("oil")];
        let (before, after) = (counts(&world), counts(&run(world, 100)));
        [after[0] - before[0], after[1] - before[1]]
    };
    assert_eq!(emitted("oil", false), [0, 200]);
    assert_eq!(emitted("water", false), [0, 0]);
    assert_eq!(emitted("water", true), [200, 0]);
}

#[test]
fn rising_water_lifts_a_heavy_gas_and_loses_none() {
    let mut world = with_materials(
        [40, 32, 6],
        "[materials.fog]\nphase='gas'\ndensity=3\ndrifts=false\ncolors=['#888']",
    );
    world.fill("fog", cuboid([0; 3], [40, 12, 6])).fill("water", cuboid([0; 3], [10, 24, 6]));
    let before = world.counts();
    let world = settle(world, REST);
    assert_eq!(world.counts(), before);
    assert!(world.places("water").iter().all(|cell| cell.y <= 6));
}

#[test]
fn oil_on_deep_or_shallow_water_spreads_into_a_thin_round_slick() {
    for depth in [3, 10] {
        let mut world = empty([61, 24, 57]);
        world.fill("water", cuboid([0; 3], [61, depth, 57]));
        world.fill("oil", ball([33, depth + 3, 27], 6.5));
        let oil = settle(world, REST).places("oil");
        let columns: HashSet<_> = oil.iter().map(|cell| cell.with_y(0)).collect();
        let places = || columns.iter().copied().map(UVec3::as_dvec3);
        let centre = places().sum::<glam::DVec3>() / columns.len() as f64;
        let reach = places().map(|place| place.distance(centre)).fold(0.0, f64::max);
        let radius = (columns.len() as f64 / std::f64::consts::PI).sqrt();
        assert!(oil.len() < 2 * columns.len(), "{} cells in {}", oil.len(), columns.len());
        assert!(reach < 1.1 * radius, "{reach} and {radius}");
    }
}
