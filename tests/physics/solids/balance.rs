//! Whatever is at rest has its weight over its footing, or leans on what could hold it.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::*;

const PLOT: i32 = 72;
const GROUND: i32 = 5;

/// How far the centre of the largest piece of `material` along a stretch of `x` is outside all of its
/// cells that are within two cells of something under them.
fn overhang(world: &World, material: &str, along: std::ops::Range<u32>) -> f64 {
    let mut left = unbroken(world, material, along).into_iter().collect::<HashSet<_>>();
    let mut largest = HashSet::new();
    while let Some(&first) = left.iter().next() {
        let (mut piece, mut reached) = (HashSet::new(), vec![first]);
        while let Some(cell) = reached.pop() {
            if left.remove(&cell) && piece.insert(cell) {
                reached.extend(ways().map(|way| cell.wrapping_add_signed(way)));
            }
        }
        largest = if piece.len() > largest.len() { piece } else { largest };
    }
    let is_borne = |cell: &&UVec3| {
        let under = (1..=2).map(|depth| cell.with_y(cell.y.saturating_sub(depth)));
        let mut others = under.take_while(|it| !largest.contains(it));
        cell.y == 0 || others.any(|it| world.cells.get(it) != world.materials.empty())
    };
    let level = |cell: &UVec3| cell.xz().as_dvec2();
    let centre = largest.iter().map(level).sum::<DVec2>() / largest.len() as f64;
    let footing: Vec<_> = largest.iter().filter(is_borne).map(|it| level(it) - centre).collect();
    let reach = |way: DVec2| footing.iter().map(|it| it.dot(way)).fold(f64::MIN, f64::max);
    let ways = (0..128).map(|at| DVec2::from_angle(TAU * f64::from(at) / 128.0));
    ways.map(|way| -reach(way)).fold(f64::MIN, f64::max)
}

/// Something top-heavy in the middle of a plot, a little over the ground, which leans any way.
fn build(world: &mut World, plot: i32, seed: u32) {
    let below = draws(seed);
    let way = DVec2::from_angle(f64::from(below(360)).to_radians());
    let foot =
        DVec3::new(f64::from(plot * PLOT + PLOT / 2), f64::from(GROUND + 1), f64::from(PLOT / 2));
    let at = |out: f64, across: f64, up: f64| {
        let level = way * (out - 12.0) + way.perp() * across;
        foot + DVec3::new(level.x, up, level.y)
    };
    let mut beam = |material, from: DVec3, to: DVec3, radius| {
        let edit = Edit::fill(Shape::Sphere { center: from, radius }, world.id(material));
        world.paint(&Edit { sweep: (to - from).round().as_ivec3(), ..edit }, 0);
    };
    let (radius, lean) = (2.5 + f64::from(below(20)) / 10.0, f64::from(8 + below(10)));
    match seed % 4 {
        // A hollow tower that is undercut.
        0 => {
            beam("wood", at(0.0, 0.0, 6.0), at(0.0, 0.0, 32.0), 6.0);
            beam("air", at(0.0, 0.0, 6.0), at(0.0, 0.0, 40.0), 3.5);
            beam("air", at(4.0, -9.0, 2.0), at(4.0, 9.0, 2.0), 6.5);
        }
        // A slanting club.
        1 => {
            beam("wood", at(0.0, 0.0, radius), at(lean, 0.0, 30.0), radius);
            beam("wood", at(lean, 0.0, 30.0), at(lean, 0.0, 30.0), radius + 3.0);
        }
        // A frame that leans from two feet.
        2 => {
            for across in [-12.0, 12.0] {
                beam("wood", at(0.0, across, radius), at(lean, 0.0, 28.0), radius);
            }
        }
        // A crooked trunk.
        _ => {
            let mut from = at(0.0, 0.0, radius);
            for joint in [1.0, 2.0, 3.0, 4.0] {
                let to = at(
                    joint * lean / 4.0 + f64::from(below(5)),
                    f64::from(below(11) - 5),
                    joint * 8.0,
                );
                beam("wood", from, to, radius);
                from = to;
            }
        }
    }
}

/// Four shapes side by side, on each of two grounds.
fn topple(round: u32) {
    let mut world = empty([8 * PLOT as u32, 52, PLOT as u32]);
    world.state.seed = round.into();
    world.fill("sand", cuboid([0; 3], [4 * PLOT, GROUND, PLOT]));
    world.fill("stone", cuboid([4 * PLOT, 0, 0], [8 * PLOT, GROUND, PLOT]));
    (0..8).for_each(|plot| build(&mut world, plot, 8 * round + plot as u32));
    let counts = world.counts();
    let world = settle(world, 1_500);
    assert_eq!(world.counts(), counts);
    for plot in 0..8 {
        let along = plot * PLOT as u32..(plot + 1) * PLOT as u32;
        let overhang = overhang(&world, "wood", along.clone());
        let (low, size) = bounds(&unbroken(&world, "wood", along));
        assert!(
            overhang < 1.5 && low.y + size.y < 30,
            "round {round}, plot {plot}: {overhang} {size}"
        );
    }
}

#[test]
fn round_and_slanting_things_go_over_until_their_weight_is_over_their_footing() {
    topple(0);
}

#[test]
#[ignore = "slow"]
fn and_so_do_fifty_more() {
    (1..8).for_each(topple);
}

#[test]
#[ignore = "slow"]
fn the_undercut_tower_of_the_gallery_ends_lying_on_the_sand() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/collapse.toml");
    let world = settle(World::open(path, &OpenOptions::default()).unwrap(), 3_000);
    assert!(overhang(&world, "stone", 0..192) < 1.5);
    assert!(bounds(&world.places("stone")).1.y < 40);
}

#[test]
fn only_what_could_hold_a_leaning_body_does() {
    let mut world = empty([288, 52, 16]);
    world.fill("wall", cuboid([0; 3], [288, 2, 16]));
    // A gallows, whose arm outweighs its post. It drops a cell, and so is joined to nothing.
    for x in [8, 56, 104, 152] {
        world.fill("wood", cuboid([x, 3, 6], [x + 3, 34, 10]));
        world.fill("wood", cuboid([x, 30, 6], [x + 16, 34, 10]));
    }
    // A kerb, a wall to lean on, a socket, and deep sand.
    world
        .fill("wall", cuboid([11, 2, 0], [13, 3, 16]))
        .fill("wall", cuboid([72, 2, 0], [74, 40, 16]));
    world
        .fill("wall", cuboid([100, 2, 0], [104, 8, 16]))
        .fill("wall", cuboid([107, 2, 0], [111, 8, 16]));
    for x in [144, 162] {
        world.fill("wall", cuboid([x, 2, 0], [x + 1, 14, 16]));
    }
    let sand = Edit::fill(cuboid([145, 2, 0], [162, 12, 16]), world.id("sand"));
    world.paint(&Edit { over: zandbak::Over::Gas, ..sand }, 0);
    // Two planks reach far out from a ledge. A pebble lands on the tail of one, and a boulder on the other's.
    for (x, weight) in [(190, [2, 2, 2]), (240, [6, 8, 6])] {
        world.fill("wall", cuboid([x, 2, 0], [x + 12, 20, 16]));
        world.fill("wood", cuboid([x, 21, 3], [x + 32, 24, 13]));
        world.fill("stone", cuboid([x, 25, 5], [x + weight[0], 25 + weight[1], 5 + weight[2]]));
    }
    let before = world.clone();
    let after = settle(world, 1_500);
    let stands = [0..48, 48..96, 96..144, 144..180, 180..236, 236..288].map(|along| {
        let [before, after] =
            [&before, &after].map(|it| bounds(&unbroken(it, "wood", along.clone())));
        before.1 == after.1 && before.0.x == after.0.x
    });
    assert_eq!(stands, [false, true, true, true, false, true]);
}

#[test]
fn what_goes_over_onto_sand_gets_none_on_top() {
    let mut world = empty([192, 52, 80]);
    world.fill("sand", cuboid([0; 3], [192, GROUND, 80]));
    // Trees that lean along an axis, a diagonal and neither.
    for (x, lean) in [(16, [0, 32, 9]), (56, [7, 32, 7]), (130, [9, 32, 4])] {
        let (foot, lean) = (IVec3::new(x, GROUND + 4, 20), IVec3::from(lean));
        world.fill("leaves", ball((foot + lean).into(), 8.5));
        let trunk = Edit::fill(ball(foot.into(), 2.5), world.id("wood"));
        world.paint(&Edit { sweep: lean, ..trunk }, 0);
    }
    let world = settle(world, 1_500);
    let top = |material| world.places(material).iter().map(|cell| cell.y as i32).max().unwrap();
    assert!(top("wood") < 24 && top("sand") < GROUND + 3, "{} {}", top("wood"), top("sand"));
}

#[test]
fn nothing_top_heavy_stays_on_a_point_but_a_tree_stands_on_sand() {
    let mut world = empty([288, 40, 56]);
    world.fill("sand", cuboid([0; 3], [288, GROUND, 56]));
    // Cones on their points: tall and squat ones that are dropped, and one that is stood there.
    let cones = [
        ("stone", 2, 22, 9.0),
        ("wood", 3, 20, 10.0),
        ("wood", 3, 14, 13.0),
        ("stone", 0, 18, 8.0),
    ];
    for (plot, (material, drop, height, radius)) in (0..).zip(cones) {
        pour_where(&mut world, material, |cell| {
            let place = cell.as_dvec3() - IVec3::new(64 * plot + 32, GROUND + drop, 28).as_dvec3();
            let up = place.y / f64::from(height);
            (0.0..1.0).contains(&up) && (place.xz() + 0.4).length() < 1.0 + up * (radius - 1.0)
        });
    }
    world.fill("leaves", ball([272, 29, 28], 9.0));
    world.fill("wood", cuboid([271, GROUND, 27], [274, 29, 30]));
    let after = settle(world.clone(), 1_500);
    for (plot, (material, ..)) in (0..).zip(cones) {
        let [before, after] = [&world, &after].map(|it| {
            let cells = unbroken(it, material, 64 * plot..64 * plot + 64);
            cells.iter().map(|cell| cell.as_dvec3()).sum::<DVec3>() / cells.len() as f64
        });
        assert!(after.xz().distance(before.xz()) > 4.0, "plot {plot}: from {before} to {after}");
    }
    assert_eq!(after.places("leaves"), world.places("leaves"));
}

#[test]
fn a_hollow_ball_rolls_down_a_slope_and_stays_round_and_tight() {
    let mut world = empty([96, 60, 32]);
    pour_where(&mut world, "wall", |cell| 20 * cell.y + 9 * cell.x + cell.z < 720);
    world.fill("wood", ball([12, 42, 14], 9.5)).fill("air", ball([12, 42, 14], 6.5));
    let in_mid_roll = run(world.clone(), 150);
    assert_eq!(run(run(world.clone(), 91), 59).hash().unwrap(), in_mid_roll.hash().unwrap());

    let after = settle(in_mid_roll, 600);
    let wood = after.places("wood");
    let centre = wood.iter().copied().map(UVec3::as_dvec3).sum::<DVec3>() / wood.len() as f64;
    let radius = wood.iter().map(|cell| cell.as_dvec3().distance(centre)).fold(0.0, f64::max);
    assert!(centre.x > 76.0 && radius < 11.0, "{centre} {radius}");
    assert_eq!(shut_in(&after, &wood).len(), shut_in(&world, &world.places("wood")).len());
    assert_eq!(after.counts(), world.counts());
}

/// Builds about a centre, given the level way down the slope and the slope's normal.
type Build = fn(&mut World, DVec3, DVec3, DVec3);

/// How far down a slope a thing of this half height goes, from a cell over the ground, until the world is at rest.
fn way_down(degrees: f64, bearing: f64, half: f64, build: Build) -> f64 {
    let mut world = empty([72, 64, 72]);
    let (way, slope) = (DVec2::from_angle(bearing.to_radians()), degrees.to_radians().tan());
    let ground = |at: DVec2| (16.0 - slope * way.dot(at - 22.0)).max(2.0);
    pour_where(&mut world, "wall", |cell| f64::from(cell.y) < ground(cell.xz().as_dvec2()));
    let normal = DVec3::new(slope * way.x, 1.0, slope * way.y).normalize();
    let centre = DVec3::new(22.0, 16.0, 22.0) + normal * (half + 1.2);
    build(&mut world, centre, DVec3::new(way.x, 0.0, way.y), normal);
    let middle = |world: &World| {
        let wood = world.places("wood");
        wood.iter().map(|cell| cell.xz().as_dvec2()).sum::<DVec2>() / wood.len() as f64
    };
    let after = settle(world.clone(), 3_000);
    assert_eq!(after.counts(), world.counts());
    way.dot(middle(&after) - middle(&world))
}

fn sphere(world: &mut World, centre: DVec3, radius: f64) {
    pour_where(world, "wood", |cell| cell.as_dvec3().distance(centre) < radius);
}

/// A block that lies flat on the slope, with these half sizes down it, up from it and across it.
fn block(world: &mut World, centre: DVec3, way: DVec3, normal: DVec3, half: [f64; 3]) {
    let across = way.cross(DVec3::Y);
    let axes = glam::DMat3::from_cols(normal.cross(across), normal, across).transpose();
    pour_where(world, "wood", |cell| {
        (axes * (cell.as_dvec3() - centre)).abs().cmplt(half.into()).all()
    });
}

#[test]
fn round_things_start_to_roll_on_a_slope_and_flat_things_stay() {
    let small: Build = |world, centre, _, _| sphere(world, centre, 4.6);
    let large: Build = |world, centre, _, _| sphere(world, centre, 8.4);
    let log: Build = |world, centre, _, _| {
        pour_where(world, "wood", |cell| {
            let place = cell.as_dvec3() - centre;
            place.xy().length() < 5.5 && place.z.abs() < 11.0
        });
    };
    for (degrees, bearing, half, build) in
        [(26.0, 20.0, 4.6, small), (18.0, 35.0, 8.4, large), (20.0, 0.0, 5.5, log)]
    {
        let gone = way_down(degrees, bearing, half, build);
        assert!(gone > 20.0, "{gone} cells down {degrees}°");
    }
    let cube: Build = |world, centre, way, normal| block(world, centre, way, normal, [5.0; 3]);
    let slab: Build =
        |world, centre, way, normal| block(world, centre, way, normal, [8.0, 3.5, 6.0]);
    for (degrees, bearing, half, build) in
        [(20.0, 20.0, 5.0, cube), (26.0, 35.0, 3.5, slab), (0.0, 0.0, 8.4, large)]
    {
        let gone = way_down(degrees, bearing, half, build);
        assert!(gone.abs() < 3.0, "{gone} cells down {degrees}°");
    }
}
