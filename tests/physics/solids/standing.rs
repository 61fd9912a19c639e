//! What must not fall.

use zandbak::Materials;
use zandbak::internal::formats::scene::BuiltIn;

use super::*;

fn open(name: &str) -> World {
    World::open(name, &OpenOptions::default()).unwrap()
}

/// The built-in worlds that do not begin by dropping something.
fn standing_worlds() -> impl Iterator<Item = &'static str> {
    let names = BuiltIn::ALL.iter().map(|world| world.name);
    names.filter(|name| !["laboratory", "playground"].contains(name))
}

#[test]
fn a_solid_that_does_not_say_otherwise_stays_in_the_air_and_holds_what_is_joined_to_it() {
    let text =
        "[materials.cloud]\nphase='solid'\ncolors=['#fff']\n[materials.glass]\nstructure='anchor'";
    let mut world = with_materials([48, 32, 16], text);
    for (x, anchor) in [(2, "cloud"), (14, "glass"), (26, "wall"), (38, "paint")] {
        world
            .fill(anchor, cuboid([x, 20, 4], [x + 2, 21, 6]))
            .fill("wood", cuboid([x, 14, 4], [x + 8, 20, 8]));
    }
    assert!(settle(world.clone(), 40).cells == world.cells);
}

#[test]
fn a_stick_holds_up_a_lamp_that_hangs_from_it_and_not_a_boulder() {
    let mut world = empty([96, 40, 24]);
    world.fill("wall", cuboid([0, 38, 0], [96, 40, 24]));
    for (x, radius, thickness) in [(12, 2.5, 1), (40, 8.0, 1), (72, 8.0, 4)] {
        world.fill("wood", cuboid([x, 14, 11], [x + thickness, 38, 11 + thickness]));
        world.fill("stone", ball([x, 14, 12], radius));
    }
    let world = settle(world, 300);
    let hangs = [0..24, 24..56, 56..96].map(|it| bounds(&unbroken(&world, "stone", it)).0.y > 3);
    assert_eq!(hangs, [true, false, true]);
}

#[test]
#[ignore = "slow"]
fn every_built_in_world_stands_until_something_breaks_it() {
    let falls = standing_worlds().filter_map(|name| {
        let mut world = open(name);
        let inert =
            zandbak_compute::MaterialSet { reactions: Vec::new(), ..world.materials.set().clone() };
        world.set_materials(Materials::new(inert).unwrap()).unwrap();
        world.state.sources.clear();
        let rigid = world.materials.codes_where(|state| state.traits.is_solid_as(Structure::Rigid));
        let after = run(world.clone(), 25);
        let cells = world.cells.iter().zip(after.cells.codes());
        let fallen = cells.filter(|&((_, old), &new)| rigid.contains(old) && !rigid.contains(new));
        let fallen: Vec<_> = fallen.map(|((cell, _), _)| cell).collect();
        // A rough shape leaves a few specks that are joined to nothing.
        let solids = world.cells.codes().iter().filter(|&&code| rigid.contains(code)).count();
        (fallen.len() > solids / 4_000)
            .then(|| format!("{} cells of {name}, from {}", fallen.len(), fallen[0]))
    });
    assert_eq!(falls.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn nothing_but_specks_hangs_in_a_built_in_world_that_is_made_smaller() {
    let mut faults = Vec::new();
    for name in standing_worlds() {
        for size in [[96, 64, 96], [75, 110, 101]] {
            let world = World::open(name, &OpenOptions::sized(size)).unwrap();
            let rigid = world.materials.codes_where(|it| it.traits.is_solid_as(Structure::Rigid));
            let solids = world.cells.codes().iter().filter(|&&code| rigid.contains(code)).count();
            let loose = hanging(&world);
            if loose.len() > solids / 100 {
                faults.push(format!(
                    "{} cells of {name} at {size:?}, from {}",
                    loose.len(),
                    loose[0]
                ));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn thin_slanting_lines_and_a_thin_round_wall_with_a_door_hold_together_at_any_size() {
    let scene = "size = [64, 64, 64]
        fill = [
            { material = 'wood', line = { from = [9, 0, 12], to = [20, 41, 19] } },
            { material = 'wood', line = { from = [20, 41, 19], to = [31, 47, 14], radius = 0.6 }, ring = { count = 5, axis = [20, 19] } },
            { material = 'stone', cylinder = { base = [46, 0, 46], height = 40, radius = 12 }, hollow = 1 },
            { material = 'air', box = { min = [30, 30, 30], max = [64, 64, 64] } },
            { material = 'air', box = { min = [46, 0, 46], max = [64, 12, 64] } },
        ]";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("thin.toml");
    std::fs::write(&path, scene).unwrap();
    for size in [[64, 64, 64], [45, 37, 51], [29, 64, 33]] {
        let world = World::open(&path, &OpenOptions::sized(size)).unwrap();
        assert_eq!(hanging(&world), [], "at {size:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_demos_house_burns_down_to_a_heap() {
    // The house and the ground under it, cut out of the demo.
    let (demo, corner) = (open("demo"), UVec3::new(174, 0, 170));
    let mut world = empty([96, 144, 104]);
    for (cell, _) in world.cells.clone().iter() {
        world.cells.set(cell, demo.cells.get(corner + cell));
    }
    let top = |world: &World| {
        ["wood", "glass", "stone"]
            .iter()
            .flat_map(|it| world.places(it))
            .map(|cell| cell.y)
            .max()
            .unwrap()
    };
    let (ridge, counts) = (top(&world), world.counts());
    let mut sandbox = start(world);
    sandbox
        .edit(&Edit {
            over: zandbak::Over::Gas,
            ..Edit::fill(ball([48, 40, 44], 40.0), demo.id("fire"))
        })
        .unwrap();
    sandbox.step(1_800).unwrap();
    let world = sandbox.world().unwrap();
    assert!(top(&world) + 30 < ridge, "from {ridge} to {}", top(&world));
    assert!(counts["stone"] > 3_000 && world.count("stone") == counts["stone"]);
    assert!(world.places("wood").iter().all(|cell| cell.y < 45), "the roof is down");
}

#[test]
fn a_slanting_shell_one_cell_thick_stands() {
    assert!(settle(toy("shells"), 60).cells == toy("shells").cells);
}
