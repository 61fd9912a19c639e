//! Liquids on open ground.

use zandbak::{Flow, Source};

use super::*;

/// The radius of what covers the floor about the world's middle: along the axes, and along the diagonals.
fn radii(world: &World, material: &str) -> (f64, f64) {
    let middle = (world.cells.size().as_dvec3() - 1.0) / 2.0;
    let radius = |towards: f64| {
        let in_sectors = count_in(world, material, |cell| {
            let offset = cell.as_dvec3() - middle;
            cell.y == 0
                && (offset.z.atan2(offset.x).to_degrees() - towards + 15.0).rem_euclid(90.0) < 30.0
        });
        (in_sectors * 3.0 / std::f64::consts::PI).sqrt()
    };
    (radius(0.0), radius(45.0))
}

fn assert_round(world: &World, material: &str) {
    let (axial, diagonal) = radii(world, material);
    let ratio = diagonal / axial;
    println!("{material} is {ratio:.3} as wide along the diagonals at tick {}", world.state.tick);
    assert!((ratio - 1.0).abs() < 0.1);
}

/// The air on the floor that has no way along it to the world's corner.
fn holes(world: &World) -> Vec<IVec3> {
    let floor = world.places("air").into_iter().filter(|cell| cell.y == 0);
    let mut dry: HashSet<IVec3> = floor.map(|cell| cell.as_ivec3()).collect();
    let mut frontier = vec![IVec3::ZERO];
    while let Some(cell) = frontier.pop() {
        frontier.extend(neighbours(cell).filter_map(|beside| dry.take(&beside)));
    }
    dry.into_iter().collect()
}

#[test]
fn a_puddle_from_a_spout_is_round_and_whole_as_it_grows_and_at_rest() {
    let mut world = empty([81, 24, 81]);
    let spout = Source::new(Flow::Emit(world.id("water")), ball([40, 16, 40], 3.0));
    world.state.sources.push(Source { rate: Some(24.0), until: Some(110), ..spout });
    let mut sandbox = start(world);
    for stage in 0..4 {
        match stage {
            3 => assert!(sandbox.step_until_rest(REST).unwrap()),
            _ => sandbox.step(60).unwrap(),
        }
        let world = sandbox.world().unwrap();
        assert_round(&world, "water");
        assert_eq!(holes(&world), []);
    }
}

#[test]
fn a_column_of_water_spreads_evenly_whether_it_is_square_or_round() {
    let mut square = empty([160, 96, 160]);
    let mut round = square.clone();
    square.fill("water", cuboid([68, 0, 68], [92, 90, 92]));
    let is_in = column(&round, 13.0, 70);
    pour_where(&mut round, "water", is_in);
    // The flood from a square runs ahead at its sides, which must be as true of one that is turned.
    let mut turned = empty([160, 96, 160]);
    pour_where(&mut turned, "water", |cell| {
        cell.y < 90 && cell.x.abs_diff(80) + cell.z.abs_diff(80) < 17
    });
    let [(side, corner), (turned_corner, turned_side)] =
        [square.clone(), turned].map(|it| radii(&run(it, 30), "water"));
    println!("sides {side:.1} and {turned_side:.1}, corners {corner:.1} and {turned_corner:.1}");
    assert!((turned_side / side - 1.0).abs() < 0.1 && (turned_corner / corner - 1.0).abs() < 0.1);
    for (world, ticks) in [(square, 60), (round.clone(), 30), (round, 60)] {
        let world = run(world, ticks);
        assert_round(&world, "water");
        for axis in [0, 2] {
            let share =
                count_in(&world, "water", |cell| cell[axis] < 80) / world.count("water") as f64;
            assert!((share - 0.5).abs() < 0.015, "{share} along axis {axis}");
        }
    }
}

#[test]
fn a_fast_thin_flood_has_no_flat_sides() {
    let mut world = empty([96, 32, 96]);
    let is_in = column(&world, 8.0, 30);
    pour_where(&mut world, "water", is_in);
    assert_round(&run(world, 36), "water");
}

#[test]
fn a_short_column_takes_over_three_quarters_as_long_to_come_down_as_a_fall() {
    let mut world = empty([64, 48, 64]);
    let is_in = column(&world, 11.0, 40);
    pour_where(&mut world, "water", is_in);
    let mut sandbox = start(world);
    for height in [30, 20, 10] {
        let fall = (2.0 * f64::from(40 - height) / GRAVITY).sqrt();
        sandbox.step((0.75 * fall) as u64 - sandbox.tick()).unwrap();
        let top = sandbox.world().unwrap().heights("water")[32][32];
        assert!(top > height, "{top} at tick {}", sandbox.tick());
    }
    sandbox.step(12).unwrap();
    assert!(sandbox.world().unwrap().heights("water")[32][32] <= 10);
}

#[test]
fn water_flows_under_many_floors_as_under_one_while_sand_rains_on_them() {
    let flood = |floors: i32| {
        let mut world = empty([64, 96, 32]);
        for y in (10..).step_by(10).take(floors as usize) {
            world.fill("wall", cuboid([0, y, 0], [64, y + 1, 32]));
        }
        world.fill("water", cuboid([0; 3], [12, 9, 32]));
        world.sprinkle("sand", cuboid([0, 90, 0], [64, 96, 32]), 0.5);
        count_in(&run(world, 16), "water", |cell| cell.x >= 16)
    };
    let (one, many) = (flood(1), flood(8));
    assert!(one > 300.0 && (many / one - 1.0).abs() < 0.1, "{many} against {one}");
}

#[test]
fn a_tall_column_comes_down_whole_at_about_the_pace_of_a_fall() {
    let mut world = empty([96, 96, 96]);
    let is_in = column(&world, 12.5, 90);
    pour_where(&mut world, "water", is_in);
    let mut sandbox = start(world);
    for tick in [14, 28] {
        sandbox.step(tick - sandbox.tick()).unwrap();
        let world = sandbox.world().unwrap();
        let top = f64::from(world.heights("water").concat().into_iter().max().unwrap());
        let real = 90.0 - GRAVITY * (tick * tick) as f64 / 2.0;
        println!("a column is {top} high at tick {tick}, against {real:.0}");
        assert!((top / real - 1.0).abs() < 0.3);
        let in_the_middle = count_in(&world, "water", |cell| (cell.x, cell.z) == (48, 48));
        assert!(in_the_middle > top - 4.0, "{in_the_middle}");
    }
}

#[test]
fn a_ball_a_post_and_a_fin_of_lava_leave_no_spike() {
    let mut world = empty([96, 24, 32]);
    world.fill("lava", ball([16, 6, 16], 6.0)).fill("lava", cuboid([48, 0, 16], [49, 20, 17]));
    world.fill("lava", cuboid([78, 0, 10], [79, 20, 22]));
    let tallest = run(world, 240).heights("lava").concat().into_iter().max();
    assert!(tallest <= Some(6), "{tallest:?}");
}

#[test]
fn water_runs_off_a_gentle_slope_whichever_way_it_faces() {
    // The ground falls by a cell in 32 towards each heading, and ends in a ditch.
    for (size, heading) in [([112, 20, 8], [1.0, 0.0]), ([60, 20, 60], [0.6, 0.8])] {
        let along = |cell: UVec3| f64::from(cell.x) * heading[0] + f64::from(cell.z) * heading[1];
        let end = along(UVec3::from(size)) * 0.65;
        let mut world = empty(size);
        pour_where(&mut world, "wall", |cell| {
            along(cell) < end && f64::from(cell.y) < 12.0 - along(cell) / 32.0
        });
        pour_where(&mut world, "water", |cell| along(cell) < end * 0.35 && cell.y < 18);
        let world = settle(world, REST);
        let share =
            count_in(&world, "water", |cell| along(cell) >= end) / world.count("water") as f64;
        assert!(share > 0.9, "{share} towards {heading:?}");
    }
}

#[test]
fn a_thick_liquid_creeps_into_a_round_dome_and_rests() {
    let heap = |material| {
        let mut world = with_materials(
            [96, 24, 96],
            "[materials.tar]\nphase='liquid'\ndensity=1200\nviscosity=5000\ncolors=['#111']",
        );
        let is_in = column(&world, 9.0, 20);
        pour_where(&mut world, material, is_in);
        world
    };
    let advance = |material| radii(&run(heap(material), 30), material).0 - 9.0;
    assert!(
        advance("tar") < advance("water") / 5.0,
        "{} against {}",
        advance("tar"),
        advance("water")
    );

    let world = settle(heap("tar"), REST);
    assert_round(&world, "tar");
    let profile = &world.heights("tar")[48][48..];
    assert!(
        (4..15).contains(&profile[0]) && profile.is_sorted_by(|inner, outer| inner >= outer),
        "{profile:?}"
    );
}

#[test]
fn a_film_of_water_drains_off_a_terrace() {
    let mut world = empty([64, 16, 64]);
    world
        .fill("wall", cuboid([16, 0, 16], [48, 8, 48]))
        .fill("water", cuboid([16, 8, 16], [48, 9, 48]));
    let left = count_in(&settle(world, REST), "water", |cell| cell.y >= 8);
    assert!(left < 0.1 * 32.0 * 32.0, "{left}");
}
