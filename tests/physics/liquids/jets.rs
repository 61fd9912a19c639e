//! Liquid that leaves a hole or a ledge.

use zandbak::Edit;

use super::*;

/// The height of each hole's sill, the length of each tank, and the width of its lane.
const SILL: i32 = 30;
const TANK: i32 = 32;
const LANE: i32 = 16;

/// The head over the sill, the thickness of the wall, and the side of the hole.
const HOLES: [(i32, i32, i32); 6] =
    [(6, 1, 1), (20, 1, 1), (36, 1, 1), (20, 4, 1), (24, 2, 3), (36, 1, 4)];

#[test]
fn a_jet_has_torricellis_speed_and_its_hole_the_discharge_of_a_real_one() {
    const TICKS: u64 = 90;
    for (along, across) in [(0, 2), (2, 0)] {
        let turned = |[a, y, b]: [i32; 3]| if along == 0 { [a, y, b] } else { [b, y, a] };
        let mut world = empty(turned([100, 70, LANE * HOLES.len() as i32]).map(|side| side as u32));
        for (lane, (head, wall, side)) in (0..).step_by(LANE as usize).zip(HOLES) {
            let mut fill = |material, [a, y, b]: [i32; 3], [c, top, d]: [i32; 3]| {
                world.fill(material, cuboid(turned([a, y, lane + b]), turned([c, top, lane + d])));
            };
            fill("wall", [0, 0, 0], [100, 70, 1]);
            fill("wall", [0, 0, 0], [TANK + wall, 70, LANE]);
            fill("water", [0, SILL - 1, 1], [TANK, SILL + head, LANE]);
            fill("air", [0, SILL + head, 1], [TANK, 70, LANE]);
            fill("air", [TANK, SILL, 8], [TANK + wall, SILL + side, 8 + side]);
        }
        let water = run(world, TICKS).places("water");
        for (lane, (head, wall, side)) in (0..).zip(HOLES) {
            let out: Vec<_> = (water.iter().map(UVec3::as_ivec3))
                .filter(|cell| cell[across] / LANE == lane && cell[along] >= TANK + wall)
                .collect();
            let sunk = out.len() as f64 / f64::from(TANK * (LANE - 1));
            let middle = f64::from(SILL) + f64::from(side) / 2.0;
            let head = f64::from(SILL + head) - middle - sunk / 2.0;

            // A sharp hole passes about 0.6 of its area times that speed, and a short pipe 0.8.
            let ideal = f64::from(side * side) * (2.0 * GRAVITY * head).sqrt() * TICKS as f64;
            let discharge = out.len() as f64 / ideal;
            assert!((0.48..0.8).contains(&discharge), "{discharge} in lane {lane}");

            let in_mid_air = out.iter().filter(|cell| (8..22).contains(&cell.y));
            let mut reaches: Vec<_> = in_mid_air
                .map(|cell| {
                    let drop = middle - f64::from(cell.y) - 0.5;
                    (f64::from(cell[along] - TANK - wall) + 0.5) / (2.0 * (head * drop).sqrt())
                })
                .collect();
            reaches.sort_by(f64::total_cmp);
            let quartiles = [1, 3].map(|quarters| reaches[reaches.len() * quarters / 4]);
            println!("hole {lane} passes {discharge:.2}, and its jet reaches {quartiles:.2?}");
            assert!(quartiles.iter().all(|it| (it - 1.0).abs() < 0.25));
        }
    }
}

#[test]
fn a_tank_that_drains_through_a_wide_hole_has_a_calm_surface_and_a_dry_rim() {
    let mut world = empty([48, 64, 32]);
    let (outer, inner) = (column(&world, 9.0, 56), column(&world, 7.5, 56));
    pour_where(&mut world, "water", |cell| inner(cell) && (8..52).contains(&cell.y));
    pour_where(&mut world, "wall", |cell| outer(cell) && (!inner(cell) || cell.y < 8));
    let hole = Edit { sweep: [6, 0, 2].into(), ..Edit::fill(ball([29, 14, 17], 2.0), 0) };
    world.paint(&Edit { over: zandbak::Over::Only(world.id("wall")), ..hole }, 0);
    let mut sandbox = start(world);
    sandbox.step(60).unwrap();
    for _ in 0..12 {
        sandbox.step(10).unwrap();
        let heights = sandbox.world().unwrap().heights("water");
        let highest = heights.concat().into_iter().max().unwrap();
        let lowest = heights[11..21].iter().flat_map(|line| &line[19..29]).min().unwrap();
        assert!(highest < 54 && highest - lowest < 8, "from {lowest} to {highest}");
    }
    assert!(count_in(&sandbox.world().unwrap(), "water", |cell| !outer(cell)) > 1_000.0);
}

#[test]
fn a_round_tank_throws_a_jet_from_a_slanting_hole_and_drains_to_its_sill() {
    let mut world = empty([56, 30, 56]);
    let (outer, inner) = (column(&world, 8.5, 30), column(&world, 6.0, 30));
    let is_hole =
        |cell: UVec3| (16..18).contains(&cell.y) && cell.x > 28 && cell.x.abs_diff(cell.z) <= 1;
    pour_where(&mut world, "wall", |cell| {
        outer(cell) && !is_hole(cell) && (!inner(cell) || cell.y < 14)
    });
    pour_where(&mut world, "water", &inner);
    let (before, mut sandbox) = (world.count("water"), start(world));
    sandbox.step(50).unwrap();
    let is_clear = |cell: UVec3| cell.y > 2 && cell.x + cell.z > 74 && cell.x.min(cell.z) > 32;
    assert!(count_in(&sandbox.world().unwrap(), "water", is_clear) > 3.0);
    assert!(sandbox.step_until_rest(REST).unwrap());
    let world = sandbox.world().unwrap();
    assert_eq!(world.count("water"), before);
    assert!(unevenness(&world) <= 1 && count_in(&world, "water", |cell| cell.y > 16) == 0.0);
}

#[test]
fn a_breach_makes_a_jet_that_hits_what_stands_before_it() {
    let world = run(toy("breach"), 60);
    let in_the_air = |xs: std::ops::Range<u32>| {
        count_in(&world, "water", |cell| xs.contains(&cell.x) && (10..21).contains(&cell.y))
    };
    assert!(in_the_air(70..80) > 100.0 && in_the_air(54..57) < in_the_air(70..80) / 4.0);
}

#[test]
fn a_waterfall_stands_clear_of_its_cliff() {
    let world = run(toy("waterfall"), 240);
    let falling = |cell: UVec3| cell.x >= 44 && (20..40).contains(&cell.y);
    let clear = count_in(&world, "water", |cell| falling(cell) && cell.x >= 49);
    assert!(clear > 50.0 && clear > 0.8 * count_in(&world, "water", falling), "{clear}");
}

#[test]
fn an_upright_nozzle_spurts_over_half_way_to_the_surface_that_feeds_it() {
    let world = run(toy("fountain"), 150);
    let over_nozzle = |cell: UVec3| cell.x.abs_diff(67) < 9 && cell.z.abs_diff(32) < 9;
    assert!(count_in(&world, "water", |cell| over_nozzle(cell) && cell.y > 42) > 20.0);
    assert_eq!(count_in(&world, "water", |cell| over_nozzle(cell) && cell.y > 73), 0.0);
}

#[test]
fn a_film_on_floating_logs_drives_no_fountain_between_them() {
    settle(toy("rough_logs"), 3_000);
}
