//! Temperature, and the changes of phase that it brings.

use glam::{DVec3, IVec3, UVec3};
use zandbak::{
    DebugView, Edit, Flow, HeatEdit, Heating, Sandbox, Shape, Source, View, Viewpoint, World,
};

use crate::common::*;
use crate::{count_in, pour_where, toy, whole, with_materials};

const SECOND: u64 = 60;

fn heat(sandbox: &mut Sandbox, shape: Shape, celsius: f64) {
    sandbox.heat(&HeatEdit { shape, sweep: IVec3::ZERO, heating: Heating::To(celsius) }).unwrap();
}

fn after(sandbox: &mut Sandbox, ticks: u64) -> World {
    sandbox.step(ticks).unwrap();
    sandbox.world().unwrap()
}

fn all_water(world: &World) -> u64 {
    ["water", "ice", "snow", "steam"].map(|name| world.count(name)).iter().sum()
}

fn mean_temperature(world: &World, material: &str, is_in: impl Fn(UVec3) -> bool) -> f64 {
    let (temperatures, mut places) = (world.temperatures(), world.places(material));
    places.retain(|&cell| is_in(cell));
    places.iter().map(|&cell| f64::from(temperatures.at(cell))).sum::<f64>() / places.len() as f64
}

#[test]
fn heat_spreads_along_a_rod_as_the_root_of_time_in_any_direction_and_hardly_in_stone() {
    let rods = "[materials.rod]\nphase = 'solid'\ncolors = ['#888']\n\
                density = 7800\nheat_capacity = 450\nconductivity = 50";
    let mut world = with_materials([320, 64, 64], rods);
    let ways = [DVec3::X, DVec3::Y, DVec3::new(1.0, 0.0, 1.0), DVec3::ONE, DVec3::X];
    let middle = |rod: usize| DVec3::new(31.5 + 64.0 * rod as f64, 31.5, 31.5);
    // A cell's rod, and how far it is along that and from it.
    let place = |cell: UVec3| {
        let rod = cell.x as usize / 64;
        let (offset, way) = (cell.as_dvec3() - middle(rod), ways[rod].normalize());
        (rod, offset.dot(way), offset.reject_from(way).length())
    };
    for (material, rods) in [("rod", 0..4), ("stone", 4..5)] {
        pour_where(&mut world, material, |cell| {
            let (rod, along, aside) = place(cell);
            rods.contains(&rod) && along.abs() < 31.0 && aside < 3.0
        });
    }
    world.fill("wall", cuboid([258, 0, 30], [260, 32, 34]));
    let cells = [world.places("rod"), world.places("stone")].concat();
    let mut sandbox = start(world);
    (0..5).for_each(|rod| {
        heat(&mut sandbox, Shape::Sphere { center: middle(rod), radius: 3.0 }, 1250.0)
    });

    let variances = [0, 2 * SECOND, 6 * SECOND].map(|ticks| {
        let world = after(&mut sandbox, ticks);
        let (temperatures, mut sums) = (world.temperatures(), [[0.0; 2]; 5]);
        for &cell in &cells {
            let ((rod, along, _), degrees) = (place(cell), f64::from(temperatures.at(cell)));
            sums[rod] = [sums[rod][0] + degrees * along * along, sums[rod][1] + degrees];
        }
        sums.map(|[moment, total]| moment / total)
    });
    let spread = |rod: usize, at: usize| (variances[at][rod] - variances[0][rod]).sqrt();
    // √(2·D·t) after 8 s, where D is k/ρc, in cells², a thousand times over.
    let law = (2.0 * 50.0 / (7800.0 * 450.0) * 400.0 * 1000.0 * 8.0_f64).sqrt();
    for rod in 0..4 {
        let (early, late) = (spread(rod, 1), spread(rod, 2));
        println!("rod {rod}: {early:.2} and {late:.2} cells, against {law:.2}");
        assert!((late / early / 2.0 - 1.0).abs() < 0.15 && (late / law - 1.0).abs() < 0.15);
        assert!((late / spread(0, 2) - 1.0).abs() < 0.15);
    }
    assert!(spread(4, 2) < 0.35 * law, "{}", spread(4, 2));
}

#[test]
fn a_closed_box_goes_through_ice_water_steam_and_back_keeps_its_count_and_sleeps() {
    // The round one has cells in octants that its wall splits.
    let mut world = empty([40, 20, 20]);
    let from_middle = |cell: UVec3| cell.as_dvec3().distance(DVec3::new(29.3, 8.6, 9.8));
    world
        .fill("wall", cuboid([2, 0, 1], [15, 17, 14]))
        .fill("air", cuboid([3, 1, 2], [14, 16, 13]));
    pour_where(&mut world, "wall", |cell| (7.0..8.0).contains(&from_middle(cell)));
    pour_where(&mut world, "ice", |cell| from_middle(cell) < 7.0 && cell.y < 7);
    world.fill("ice", cuboid([3, 1, 2], [14, 5, 13]));
    let (count, everything) = (all_water(&world), whole(&world));
    let mut sandbox = start(world);

    for (celsius, state) in [(60.0, "water"), (400.0, "steam"), (20.0, "water"), (-150.0, "ice")] {
        let is_reached = (0..120).any(|_| {
            heat(&mut sandbox, everything, celsius);
            let world = after(&mut sandbox, SECOND / 2);
            assert_eq!(all_water(&world), count, "{:?}", world.counts());
            world.count(state) * 100 >= count * if state == "ice" { 99 } else { 80 }
        });
        assert!(is_reached, "no {state}: {:?}", sandbox.world().unwrap().counts());
    }
    assert!(sandbox.step_until_rest(240 * SECOND).unwrap());
    let world = sandbox.world().unwrap();
    assert_eq!(all_water(&world), count);
    assert_eq!(mean_temperature(&world, "ice", |_| true), 0.0);
}

#[test]
fn a_wall_one_cell_thick_lets_no_heat_through_however_it_lies() {
    let mut world = empty([120, 16, 20]);
    // Six rooms, each cut in two by a wall at its own offset or slant.
    let side = |cell: UVec3| {
        let IVec3 { x, y, z } = cell.as_ivec3() % IVec3::new(20, 99, 99);
        [x - 8, x - 9, z - 10, z - 11, x - z, x + y + z - 23][cell.x as usize / 20]
    };
    pour_where(&mut world, "wall", |cell| side(cell) == 0 || cell.x % 20 == 0);
    pour_where(&mut world, "lava", |cell| side(cell) > 0 && cell.y < 10);
    pour_where(&mut world, "snow", |cell| side(cell) < 0 && cell.y < 4);
    let (snow, lava) = (world.count("snow"), world.count("lava"));
    let mut sandbox = start(world);
    sandbox.edit(&Edit { density: 0.5, ..Edit::fill(cuboid([1, 12, 1], [7, 15, 19]), 7) }).unwrap();
    let snow = snow.max(sandbox.world().unwrap().count("snow"));
    let world = after(&mut sandbox, 10 * SECOND);
    assert_eq!(world.count("snow"), snow, "{:?}", world.counts());
    let stone = world.count("stone");
    assert!(stone > 0 && stone < lava / 2, "the walls cool lava as air does: {stone} of {lava}");
}

#[test]
fn heat_goes_with_what_falls_and_flows_but_not_through_a_wall() {
    let mut world = empty([96, 96, 24]);
    world
        .fill("wall", cuboid([31, 0, 0], [32, 96, 24]))
        .fill("wall", cuboid([62, 0, 0], [63, 96, 24]));
    world
        .fill("wall", cuboid([7, 0, 4], [24, 96, 21]))
        .fill("air", cuboid([8, 0, 5], [23, 96, 20]));
    world.fill("sand", ball([15, 80, 12], 7.0));
    world
        .fill("water", cuboid([50, 0, 0], [62, 16, 24]))
        .fill("water", cuboid([84, 0, 0], [96, 16, 24]));
    let mut sandbox = start(world);
    heat(&mut sandbox, ball([15, 80, 12], 8.0), 500.0);
    heat(&mut sandbox, cuboid([50, 0, 0], [62, 16, 24]), 80.0);
    let world = after(&mut sandbox, 2 * SECOND);
    let sand = mean_temperature(&world, "sand", |cell| cell.y < 16);
    let front = mean_temperature(&world, "water", |cell| cell.x < 40);
    println!("sand {sand:.0} of 500, water {front:.0} of 80");
    assert!((260.0..500.0).contains(&sand) && (60.0..80.0).contains(&front));
    assert_eq!(mean_temperature(&world, "water", |cell| cell.x > 62), 0.0);
}

#[test]
fn the_air_melts_and_freezes_nothing_until_the_sky_says_so() {
    let mut world = empty([24, 12, 10]);
    world.fill("stone", cuboid([0; 3], [24, 4, 10])).fill("water", cuboid([16, 2, 2], [22, 4, 8]));
    world.fill("snow", cuboid([2, 4, 2], [10, 6, 8]));
    world.fill("fire", ball([20, 10, 5], 1.0));
    let mild = settle(world, 20 * SECOND);
    assert_eq!((mild.count("snow"), mild.count("ice")), (96, 0));

    let under_sky = |celsius: f64| {
        let mut world = mild.clone();
        world.state.sky.temperature = celsius;
        run(world, 60 * SECOND)
    };
    let (noon, frost) = (under_sky(35.0), under_sky(-20.0));
    assert!(noon.count("snow") < 5, "{:?}", noon.counts());
    assert!(frost.count("ice") > 36, "{:?}", frost.counts());
    assert_eq!([all_water(&noon), all_water(&frost)], [all_water(&mild); 2]);
}

#[test]
fn what_burns_catches_fire_if_it_is_heated_enough() {
    let fuels = ["wood", "leaves", "oil"];
    let mut world = empty([96, 16, 32]);
    for (x, fuel) in (0..).step_by(32).zip(fuels) {
        world.fill("wall", ball([x + 16, 4, 16], 8.0)).fill("air", ball([x + 16, 6, 16], 6.5));
        world.fill(fuel, ball([x + 16, 3, 16], 3.0));
    }
    for (celsius, burns) in [(200.0, false), (1_200.0, true)] {
        let mut sandbox = start(world.clone());
        let heating = zandbak::Heating::To(celsius);
        sandbox
            .heat(&zandbak::HeatEdit { shape: whole(&world), sweep: Default::default(), heating })
            .unwrap();
        let heated = after(&mut sandbox, SECOND);
        assert_eq!(
            fuels.map(|it| heated.count(it) < world.count(it)),
            [burns; 3],
            "at {celsius} °C"
        );
    }
}

#[test]
#[ignore = "slow"]
fn in_sealed_jars_in_lava_water_boils_ice_melts_and_steam_condenses() {
    let start_of_it = toy("jars");
    let (mut sandbox, is_left) = (start(start_of_it.clone()), |cell: UVec3| cell.x < 32);
    let early = after(&mut sandbox, 25 * SECOND);
    let boiled = count_in(&early, "steam", is_left);
    assert!((30.0..3_000.0).contains(&boiled), "{boiled}");
    let late = after(&mut sandbox, 35 * SECOND);
    println!("{boiled} boiled; {:?}", late.counts());
    assert!(late.count("ice") * 2 < start_of_it.count("ice"));
    assert!(
        count_in(&late, "steam", |cell| !is_left(cell)) < start_of_it.count("steam") as f64 / 2.0
    );
    assert_eq!(all_water(&late), all_water(&start_of_it));
}

#[test]
fn a_spring_of_lava_breaks_through_stone_and_a_flow_sets_within_two_minutes() {
    let mut world = empty([32, 24, 32]);
    world.fill("stone", cuboid([0; 3], [32, 8, 32]));
    let vent = Source::new(Flow::Emit(world.id("lava")), ball([16, 2, 16], 1.5));
    world.state.sources.push(Source { spring: true, until: Some(200), ..vent });
    let mut sandbox = start(world);
    assert!(count_in(&after(&mut sandbox, 200), "lava", |cell| cell.y >= 8) > 1_000.0);
    assert!((0..12).any(|_| count_in(&after(&mut sandbox, 10 * SECOND), "lava", |cell| cell.y >= 8) == 0.0));
}

#[test]
fn no_shortcut_save_or_undo_changes_what_heat_does() {
    let mut world = empty([70, 40, 37]);
    world.fill("wall", cuboid([0; 3], [70, 1, 37])).fill("sand", ball([32, 30, 30], 5.0));
    world.fill("ice", cuboid([60, 1, 28], [70, 5, 37])).fill("water", ball([62, 9, 32], 3.0));
    let [mut usual, mut plain] = [0; 2].map(|_| start(world.clone()));
    plain.forbid_shortcuts();
    let rounds: [fn(&mut Sandbox); 4] = [
        |_| {},
        |sandbox| heat(sandbox, ball([32, 27, 30], 9.0), 900.0),
        |sandbox| sandbox.state_mut().sky.temperature = -30.0,
        |sandbox| sandbox.edit(&Edit::fill(ball([60, 12, 30], 3.0), 13)).unwrap(),
    ];
    for (round, begin) in rounds.into_iter().enumerate() {
        let before = usual.checkpoint().unwrap();
        heat(&mut usual, ball([62, 4, 32], 6.0), 300.0);
        usual.step(9).unwrap();
        usual.return_to(&before).unwrap();
        let mut reopened = start(before.world().unwrap());
        let hashes = [&mut usual, &mut plain, &mut reopened].map(|sandbox| {
            begin(sandbox);
            after(sandbox, 13 + 14 * round as u64).hash().unwrap()
        });
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "round {round}: {hashes:?}");
    }
}

/// How far a cone's stone reaches from its axis at this height, in sixteen directions.
fn radii_at(world: &World, height: u32) -> Vec<f64> {
    let (heights, middle) = (world.heights("stone"), f64::from(world.cells.size().x / 2));
    let radius = |turn: u32| {
        let (sin, cos) = (f64::from(turn) * std::f64::consts::TAU / 16.0).sin_cos();
        let at = |r: f64| {
            heights[(middle + r * sin).round() as usize][(middle + r * cos).round() as usize]
        };
        (0..middle as u32).filter(|&r| at(r.into()) > height).count() as f64
    };
    (0..16).map(radius).collect()
}

#[test]
#[ignore = "slow"]
fn a_vent_builds_a_round_cone_that_sets_to_stone() {
    let mut world = toy("vent");
    world.state.sources[0].until = Some(45 * SECOND);
    let world = settle(world, 900 * SECOND);
    let (top, radii) =
        (world.heights("stone").concat().into_iter().max().unwrap() - 2, radii_at(&world, 8));
    println!("{top} high at tick {}, with radii of {radii:?}", world.state.tick);
    assert!(top >= 20 && world.count("lava") == 0);
    let mean = radii.iter().sum::<f64>() / 16.0;
    assert!(mean > 15.0 && radii.iter().all(|radius| (radius / mean - 1.0).abs() < 0.15));
}

#[test]
#[ignore = "slow"]
fn an_island_rises_from_a_vent_under_the_sea() {
    let world = run(toy("sea_vent"), 20 * SECOND);
    let is_dry_land =
        |cell: UVec3| cell.y > 20 && cell.x.abs_diff(48) < 12 && cell.z.abs_diff(48) < 12;
    let is_its_root =
        |cell: UVec3| cell.y == 6 && cell.x.abs_diff(48) < 12 && cell.z.abs_diff(48) < 12;
    assert!(count_in(&world, "water", is_its_root) < 100.0);
    assert!(count_in(&world, "stone", is_dry_land) + count_in(&world, "lava", is_dry_land) > 300.0);
}

#[test]
#[ignore = "slow"]
fn hot_stone_glows_and_shows_in_the_heat_view_but_the_wall_beside_it_does_not() {
    let mut world = empty([16; 3]);
    world
        .fill("stone", cuboid([0; 3], [16, 16, 14]))
        .fill("wall", cuboid([8, 0, 13], [16, 16, 14]));
    let everything = whole(&world);
    let mut sandbox = start(world);
    heat(&mut sandbox, everything, 1_000.0);
    let viewpoint = Some(Viewpoint { eye: [8.0, 8.0, 30.0].into(), target: [8.0; 3].into() });
    for debug in [DebugView::Picture, DebugView::Heat] {
        let view = View { viewpoint, debug, hour: Some(0.0), ..View::sized(32, 32) };
        let image = sandbox.render(&view).unwrap().color;
        let [stone, wall] = [10, 22].map(|x| image.get_pixel(x, 16).0[0]);
        assert!(stone > 150 && wall < 100, "{debug}: {stone} and {wall}");
    }
}
