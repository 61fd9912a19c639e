//! Liquid that leaves a hole or a ledge.

use zandbak::{Edit, Sandbox};

use glam::DVec2;

use super::*;

/// The height of each hole's sill, the length of each tank, and the width of its lane.
const SILL: i32 = 30;
const TANK: i32 = 32;
const LANE: i32 = 16;

/// The head over the sill, the thickness of the wall, and the side of the hole.
const HOLES: [(i32, i32, i32); 7] =
    [(6, 1, 1), (20, 1, 1), (36, 1, 1), (20, 4, 1), (24, 2, 3), (36, 1, 4), (36, 1, 8)];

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
            fill("air", [TANK, SILL, 4], [TANK + wall, SILL + side, 4 + side]);
        }
        let water = run(world, TICKS).places("water");
        for (lane, (head, wall, side)) in (0..).zip(HOLES) {
            let out: Vec<_> = (water.iter().copied().map(UVec3::as_ivec3))
                .filter(|cell| cell[across] / LANE == lane && cell[along] >= TANK + wall)
                .collect();
            let sunk = out.len() as f64 / f64::from(TANK * (LANE - 1));
            let middle = f64::from(SILL) + f64::from(side) / 2.0;
            let head = f64::from(SILL + head) - middle - sunk / 2.0;

            // A sharp hole passes about 0.6 of its area times that speed.
            let ideal = f64::from(side * side) * (2.0 * GRAVITY * head).sqrt() * TICKS as f64;
            let discharge = out.len() as f64 / ideal;
            assert!((0.48..0.7).contains(&discharge), "{discharge} in lane {lane}");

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

/// A round tank in each lane of 32 cells, with its floor at [`FLOOR`]. Each fill is a material and its top.
fn tanks(fills: &[&[(&str, i32)]]) -> World {
    let top = fills.iter().flat_map(|fill| fill.iter().map(|layer| layer.1)).max().unwrap() + 4;
    let mut world = empty([48, top as u32, 32 * fills.len() as u32]);
    for (lane, fill) in (0..).zip(fills) {
        for (material, height) in *fill {
            pour_where(&mut world, material, |cell| {
                in_tank(lane, cell) && (cell.y as i32) < *height
            });
        }
    }
    pour_where(&mut world, "wall", |cell| from_axis(cell) < 11.0 && cell.y == FLOOR - 1);
    pour_where(&mut world, "wall", |cell| {
        (9.5..11.0).contains(&from_axis(cell)) && cell.y >= FLOOR
    });
    world
}

const FLOOR: u32 = 12;

fn from_axis(cell: UVec3) -> f64 {
    (f64::from(cell.x) - 14.0).hypot(f64::from(cell.z % 32) - 14.0)
}

fn in_tank(lane: u32, cell: UVec3) -> bool {
    cell.z / 32 == lane && from_axis(cell) < 9.5 && cell.y >= FLOOR
}

/// Bores through the walls where `is_in` says.
fn bore(world: &mut World, is_in: impl Fn(UVec3) -> bool) {
    let air = world.materials.base(world.id("air")).unwrap().new_cell(0);
    for cell in world.places("wall").into_iter().filter(|&cell| is_in(cell)) {
        world.cells.set(cell, air);
    }
}

/// What a tank loses from one world to the other, over what a fall from its surface would pass through an area.
fn discharge(worlds: &[World; 2], lane: u32, hole_height: f64, area: f64) -> f64 {
    let columns = count_in(&worlds[0], "water", |cell| in_tank(lane, cell) && cell.y == FLOOR + 8);
    let [before, after] = worlds.each_ref().map(|world| {
        ["water", "oil"].map(|name| count_in(world, name, |cell| in_tank(lane, cell)))
    });
    let depth = ((before[0] + after[0]) / 2.0 + 0.85 * before[1]) / columns;
    let speed = (2.0 * GRAVITY * (depth - hole_height)).sqrt();
    (before[0] - after[0]) / (worlds[1].state.tick - worlds[0].state.tick) as f64 / area / speed
}

fn at_ticks(world: World, ticks: [u64; 2]) -> [World; 2] {
    let mut sandbox = start(world);
    ticks.map(|tick| sandbox.step(tick - sandbox.tick()).and_then(|()| sandbox.world()).unwrap())
}

#[test]
fn a_slanting_hole_passes_as_much_under_oil_or_a_lid_or_in_the_deep_and_leaves_the_surface_level() {
    let mut world =
        tanks(&[&[("water", 42), ("oil", 52)], &[("water", 50), ("wall", 51)], &[("water", 140)]]);
    // It is 4 cells high and 4 wide, and its bearing is 3 in 4.
    bore(&mut world, |cell| {
        let across = 0.8 * (f64::from(cell.z % 32) - 14.0) - 0.6 * (f64::from(cell.x) - 14.0);
        (FLOOR + 2..FLOOR + 6).contains(&cell.y) && cell.x > 14 && (-2.1..1.9).contains(&across)
    });
    let oil = world.count("oil") as f64;
    let worlds = at_ticks(world, [30, 90]);
    for (lane, top) in (0..).zip(["oil", "water", "water"]) {
        let discharge = discharge(&worlds, lane, 4.0, 16.0);
        let heights = worlds[1].heights(top);
        let middle = 32 * lane as usize + 14;
        let surface = heights[middle - 6..=middle + 6].iter().flat_map(|line| &line[8..=20]);
        let spread = surface.clone().max().unwrap() - surface.min().unwrap();
        println!(
            "a slanting hole in tank {lane} passes {discharge:.2}, under a spread of {spread}"
        );
        assert!((0.5..0.7).contains(&discharge) && spread <= 4);
    }
    assert_eq!(count_in(&worlds[1], "oil", |cell| in_tank(0, cell) && cell.y > FLOOR + 14), oil);
}

#[test]
fn a_slanting_hole_throws_one_jet_along_its_bearing() {
    let bearings = [45.0_f64, 35.0, 20.0];
    let full: &[(&str, i32)] = &[("water", 50)];
    let mut world = tanks(&[full, &[], full, &[], full, &[]]);
    let from_tank = |cell: UVec3| DVec2::new(cell.x.into(), (cell.z % 64).into()) - 14.0;
    bore(&mut world, |cell| {
        let bearing = DVec2::from_angle(bearings[cell.z as usize / 64].to_radians());
        let across = bearing.perp_dot(from_tank(cell)).hypot(f64::from(cell.y) - 28.0);
        across < 3.0 && bearing.dot(from_tank(cell)) > 0.0
    });
    let water = run(world, 20).places("water");
    for (lane, bearing) in (0..).zip(bearings) {
        let is_out = |cell: &&UVec3| cell.z / 64 == lane && from_tank(**cell).length() > 20.0;
        let jet: Vec<f64> = (water.iter().filter(is_out))
            .map(|&cell| from_tank(cell).to_angle().to_degrees())
            .collect();
        let middle = jet.iter().sum::<f64>() / jet.len() as f64;
        let core = jet.iter().filter(|&&angle| (angle - middle).abs() < 6.0).count();
        println!(
            "a hole at {bearing}° throws at {middle:.0}°, with {core} of {} within 6°",
            jet.len()
        );
        assert!((middle - bearing).abs() < 10.0 && 2 * core > jet.len());
    }
}

#[test]
fn a_jet_into_a_narrow_shaft_pumps_nothing_over_its_rim() {
    let mut world = empty([36, 64, 56]);
    for (z, width) in [(0, 2), (28, 3)] {
        let mut fill = |material, min: [i32; 3], max: [i32; 3]| {
            world
                .fill(material, cuboid([min[0], min[1], z + min[2]], [max[0], max[1], z + max[2]]));
        };
        fill("wall", [0, 0, 2], [30, 48, 26]);
        fill("air", [2, 2, 4], [20, 48, 24]);
        fill("water", [2, 2, 4], [20, 44, 24]);
        fill("air", [22, 2, 13], [22 + width, 48, 13 + width]);
        fill("air", [20, 16, 13], [22, 18, 15]);
    }
    // Its first rush may overshoot, as that of a U-tube does.
    let is_out = |cell: UVec3| cell.y >= 48 || cell.x >= 30 || !(2..26).contains(&(cell.z % 28));
    let spilt = count_in(&run(world, 200), "water", is_out);
    assert!(spilt < 30.0, "{spilt}");
}

/// Tanks that are open, under oil and under a lid, with a round hole, a slanting slot and a narrow hole in their floors.
fn leaking_tanks() -> (World, [f64; 3]) {
    let mut world =
        tanks(&[&[("water", 50)], &[("water", 44), ("oil", 50)], &[("water", 70), ("wall", 71)]]);
    let is_hole = |cell: UVec3| {
        let from_middle = DVec2::new(cell.x.into(), (cell.z % 32).into()) - DVec2::new(16.0, 15.0);
        let turned = from_middle.rotate(DVec2::from_angle(0.5)).abs();
        let by_lane =
            [turned.length() < 2.3, turned.x < 4.0 && turned.y < 1.0, turned.length() < 1.2];
        cell.y == FLOOR - 1 && by_lane[cell.z as usize / 32]
    };
    let areas =
        [0, 1, 2].map(|lane| count_in(&world, "wall", |cell| cell.z / 32 == lane && is_hole(cell)));
    bore(&mut world, is_hole);
    (world, areas)
}

#[test]
fn a_hole_in_a_floor_passes_as_much_as_one_in_a_wall_and_draws_down_neither_air_nor_oil() {
    let (world, areas) = leaking_tanks();
    let oil = world.count("oil") as f64;
    let worlds = at_ticks(world, [30, 210]);
    for (lane, area) in (0..).zip(areas) {
        let discharge = discharge(&worlds, lane, 0.0, area);
        let bubbles =
            count_in(&worlds[1], "air", |cell| in_tank(lane, cell) && cell.y < FLOOR + 16);
        println!("a hole in floor {lane} passes {discharge:.2}, under {bubbles} bubbles");
        assert!((0.45..0.7).contains(&discharge) && bubbles < 3.0);
    }
    let lost = oil - count_in(&worlds[1], "oil", |cell| in_tank(1, cell));
    assert!(lost < 0.02 * oil, "{lost} of {oil}");
}

#[test]
fn a_hole_in_a_floor_passes_as_much_when_it_is_drowned_or_just_over_the_ground_and_less_of_tar() {
    let tar = "[materials.tar]\nphase='liquid'\ndensity=1100\nviscosity=1000\ncolors=['#888']";
    let mut world = with_materials([48, 54, 96], tar);
    let tanks = tanks(&[&[("water", 50)], &[("water", 50)], &[]]);
    for name in ["wall", "water"] {
        let code = world.materials.base(world.id(name)).unwrap().new_cell(0);
        tanks.places(name).into_iter().for_each(|cell| world.cells.set(cell, code));
    }
    pour_where(&mut world, "tar", |cell| in_tank(2, cell) && cell.y < 50);
    let is_outside = |cell: UVec3| from_axis(cell) >= 11.0 || cell.y < FLOOR - 1;
    pour_where(&mut world, "water", |cell| cell.z < 32 && is_outside(cell) && cell.y < FLOOR + 2);
    world.fill("wall", cuboid([0, 0, 32], [48, FLOOR as i32 - 3, 64]));
    world.fill("wall", cuboid([0, 0, 31], [48, 30, 32]));
    let is_hole = |cell: UVec3| {
        cell.y == FLOOR - 1 && (f64::from(cell.x) - 16.0).hypot(f64::from(cell.z % 32) - 15.0) < 1.5
    };
    bore(&mut world, is_hole);
    let tar = world.count("tar") as f64;
    let worlds = at_ticks(world, [20, 200]);
    let passed = [discharge(&worlds, 0, 3.0, 9.0), discharge(&worlds, 1, 0.0, 9.0)];
    let tar_lost = tar - count_in(&worlds[1], "tar", |cell| in_tank(2, cell));
    println!("drowned and low holes pass {passed:.2?}, and {tar_lost} cells of tar");
    assert!(passed.iter().all(|it| (0.45..0.75).contains(it)) && (20.0..400.0).contains(&tar_lost));
}

/// A round hole in each tank's floor, under a round plate that leaves so many cells of room.
fn baffled_tanks(gaps: [u32; 4]) -> (World, f64) {
    let full: &[(&str, i32)] = &[("water", 50)];
    let mut world = tanks(&[full; 4]);
    let from_hole = |cell: UVec3| (f64::from(cell.x) - 14.7).hypot(f64::from(cell.z % 32) - 14.4);
    let is_hole = |cell: UVec3| cell.y == FLOOR - 1 && from_hole(cell) < 2.4;
    let area = count_in(&world, "wall", is_hole) / 4.0;
    bore(&mut world, is_hole);
    for cell in world.places("water") {
        if cell.y == FLOOR + gaps[cell.z as usize / 32] && from_hole(cell) < 5.0 {
            world.cells.set(cell, world.materials.base(world.id("wall")).unwrap().new_cell(0));
        }
    }
    (world, area)
}

#[test]
fn a_plate_over_a_hole_in_a_floor_neither_chokes_it_nor_speeds_it_up() {
    let gaps = [1, 2, 4, 12];
    let (world, area) = baffled_tanks(gaps);
    let (counts, mut unfiltered) = (world.counts(), start(run(world.clone(), 25)));
    let worlds = at_ticks(world, [30, 120]);
    assert_eq!(worlds[1].counts(), counts);
    for (lane, gap) in (0..).zip(gaps) {
        // The way in under the plate may be the narrower.
        let area = area.min(std::f64::consts::TAU * 2.4 * f64::from(gap));
        let discharge = discharge(&worlds, lane, 0.0, area);
        println!("a hole {gap} under a plate passes {discharge:.2}");
        assert!((0.35..0.75).contains(&discharge));
    }
    unfiltered.forbid_shortcuts();
    unfiltered.step(5).unwrap();
    assert_eq!(unfiltered.world().unwrap().hash().unwrap(), worlds[0].hash().unwrap());
}

/// A round cup that is held down in deep water, with this `depth` in it and a round hole in its floor.
fn holed_cup(floor: std::ops::Range<u32>, radius: f64, surface: u32, depth: u32) -> World {
    let mut world = empty([48, surface + 4, 31]);
    let from = |cell: UVec3, x, z| DVec2::new(cell.x.into(), cell.z.into()).distance([x, z].into());
    let is_inside = |cell: UVec3| from(cell, 15.5, 15.5) <= 12.0 && cell.y >= floor.end;
    pour_where(&mut world, "wall", |cell| {
        let is_hole = from(cell, 16.2, 15.1) <= radius;
        from(cell, 15.5, 15.5) <= 13.5 && cell.y >= floor.start && !is_inside(cell) && !is_hole
    });
    pour_where(&mut world, "water", |cell| {
        cell.y < if is_inside(cell) { floor.end + depth } else { surface }
    });
    world
}

fn is_in_cup(cell: UVec3) -> bool {
    (f64::from(cell.x) - 15.5).hypot(f64::from(cell.z) - 15.5) <= 12.0
}

/// The mean height of the water in that cup, and outside it.
fn levels_of_cup(world: &World) -> [f64; 2] {
    let heights = world.heights("water");
    [10..22, 34..46].map(|xs| {
        let columns = heights[10..22].iter().flat_map(|line| &line[xs.clone()]);
        f64::from(columns.sum::<u32>()) / 144.0
    })
}

#[test]
fn what_comes_up_through_a_drowned_hole_has_its_true_discharge() {
    let world = holed_cup(8..9, 2.0, 50, 10);
    let area = count_in(&world, "water", |cell| is_in_cup(cell) && cell.y == 8);
    let worlds = at_ticks(world, [100, 260]);
    let [before, after] = worlds.each_ref().map(|it| count_in(it, "water", is_in_cup));
    let head =
        worlds.iter().map(levels_of_cup).map(|[inner, outer]| outer - inner).sum::<f64>() / 2.0;
    let discharge = (after - before) / 160.0 / area / (2.0 * GRAVITY * head).sqrt();
    println!("a hole passes {discharge:.2} upwards");
    assert!((0.5..0.75).contains(&discharge));
}

#[test]
fn what_comes_up_into_a_dry_cup_spurts_and_has_its_true_discharge() {
    for (floor, radius) in [(8..9, 1.5), (5..10, 1.2)] {
        let world = holed_cup(floor.clone(), radius, 50, 0);
        let area = count_in(&world, "water", |cell| is_in_cup(cell) && cell.y == floor.start);
        let over = |world: &World, y| count_in(world, "water", |it| is_in_cup(it) && it.y >= y);
        let mut unfiltered = start(run(world.clone(), 5));
        let worlds = at_ticks(world, [16, 96]);
        let speed = (2.0 * GRAVITY * f64::from(49 - floor.end)).sqrt();
        let risen = over(&worlds[1], floor.end) - over(&worlds[0], floor.end);
        let (discharge, spray) = (risen / 80.0 / area / speed, over(&worlds[1], floor.end + 15));
        println!("a dry hole passes {discharge:.2} upwards, with {spray} cells high over it");
        assert!((0.45..0.75).contains(&discharge) && spray > 20.0);
        unfiltered.forbid_shortcuts();
        unfiltered.step(11).unwrap();
        assert_eq!(unfiltered.world().unwrap().hash().unwrap(), worlds[0].hash().unwrap());
    }
}

#[test]
fn a_rush_through_a_full_gap_leaves_no_ringing_that_pumps() {
    for (floor, radius, surface) in [(4..6, 6.0, 50), (8..9, 7.5, 76)] {
        let [inner, outer] = levels_of_cup(&run(holed_cup(floor, radius, surface, 4), 400));
        assert!((inner - outer).abs() < 3.0, "{inner} and {outer}");
    }
}

#[test]
fn a_floor_leaks_the_same_after_a_save_or_with_no_sleep_until_it_is_plugged() {
    let plug = |mut sandbox: Sandbox| {
        sandbox.step(40 - sandbox.tick()).unwrap();
        let floor = cuboid([0, FLOOR as i32 - 1, 0], [26, FLOOR as i32, 96]);
        sandbox.edit(&Edit::fill(floor, sandbox.world().unwrap().id("wall"))).unwrap();
        sandbox.step(20).unwrap();
        sandbox.stats().unwrap().hash
    };
    let (world, _) = leaking_tanks();
    let mut unfiltered = start(world.clone());
    unfiltered.forbid_shortcuts();
    let resumed = start(run(world.clone(), 25));
    let expected = plug(start(world));
    assert_eq!([plug(resumed), plug(unfiltered)], [expected.as_str(); 2]);
}

#[test]
fn a_jet_of_water_does_not_enter_a_hole_that_oil_is_leaving() {
    let mut world = tanks(&[&[("water", 44)], &[("oil", 44)]]);
    bore(&mut world, |cell| {
        cell.x.abs_diff(14) < 3
            && (FLOOR + 2..FLOOR + 6).contains(&cell.y)
            && (14..46).contains(&cell.z)
    });
    let strays = count_in(&run(world, 120), "water", |cell| in_tank(1, cell));
    assert!(strays < 3.0, "{strays}");
}

#[test]
fn a_jet_of_oil_does_not_enter_a_hole_that_water_is_leaving() {
    let mut world = tanks(&[&[("water", 44)], &[("oil", 44)]]);
    bore(&mut world, |cell| {
        (f64::from(cell.x) - 14.3).hypot(f64::from(cell.y) - 17.0) < 4.0
            && (14..46).contains(&cell.z)
    });
    // A few drops get in on most seeds, so no single one says much.
    let strays = [0, 1, 2, 3].map(|seed| {
        world.state.seed = seed;
        let after = run(world.clone(), 160);
        count_in(&after, "oil", |cell| in_tank(0, cell) && cell.y > FLOOR + 9)
    });
    assert!(strays.iter().sum::<f64>() < 24.0, "{strays:?}");
}

#[test]
fn a_tub_with_a_hole_in_its_floor_drains_its_last_layer() {
    let shallow: &[(&str, i32)] = &[("water", FLOOR as i32 + 3)];
    let mut world = tanks(&[shallow; 2]);
    bore(&mut world, |cell| {
        let from_middle = DVec2::new(cell.x.into(), (cell.z % 32).into()) - DVec2::new(16.0, 15.0);
        let turned = from_middle.rotate(DVec2::from_angle(0.5)).abs();
        let by_lane = [turned.length() < 1.2, turned.x < 3.0 && turned.y < 0.8];
        cell.y == FLOOR - 1 && by_lane[cell.z as usize / 32]
    });
    let world = run(world, 1_500);
    let left = [0, 1].map(|lane| count_in(&world, "water", |cell| in_tank(lane, cell)));
    println!("{left:?} cells are left, of 293 in a layer");
    assert!(left.iter().all(|&cells| cells < 30.0));
}

#[test]
fn a_weir_spills_into_a_gas_that_is_not_air() {
    let fog = "[materials.fog]\nphase='gas'\ndensity=3\ndrifts=false\ncolors=['#888']";
    let mut world = with_materials([40, 48, 6], fog);
    world.fill("fog", cuboid([0; 3], [40, 32, 6])).fill("wall", cuboid([0; 3], [10, 20, 6]));
    world.fill("water", cuboid([0, 20, 0], [10, 24, 6]));
    let before = world.counts();
    let world = run(world, 30);
    assert_eq!(world.counts(), before);
    let thrown = count_in(&world, "water", |cell| cell.x >= 14);
    assert!(thrown > 40.0, "{thrown}");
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
