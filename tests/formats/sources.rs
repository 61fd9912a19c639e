//! A source or a drain does what its rate says, evenly, whenever there is that much to do.

use glam::UVec3;
use zandbak::internal::world::materials;
use zandbak::{Action, Edit, Flow, Source, World};
use zandbak_compute::random::hash;

use crate::common::{WorldExt, ball, cuboid, run, start};
use crate::{Folder, assert_refused, scene};

fn with_rate(flow: Flow, shape: zandbak::Shape, rate: f64) -> Source {
    Source { rate: Some(rate), ..Source::new(flow, shape) }
}

/// An empty world whose solids stay where they are put.
fn anchored(size: [u32; 3]) -> World {
    let anchor = |name| format!("materials.{name}.structure = 'anchor'\n");
    let text = ["wood", "stone", "glass", "ice"].map(anchor).concat();
    let materials = materials::with_text(&materials::built_in().unwrap(), "anchors", &text);
    World::empty(size.into(), materials.unwrap()).unwrap()
}

#[test]
fn a_drain_keeps_its_rate_when_its_shape_is_mostly_air() {
    let world = scene(
        "size = [64, 64, 64]
        fill = [{ material = 'water', box = { min = [0, 0, 0], max = [64, 2, 64] } }]
        drain = [{ box = { min = [0, 0, 0], max = [64, 64, 64] }, rate = 20 }]",
    );
    assert_eq!(run(world, 100).count("water"), 64 * 64 * 2 - 2000);
}

#[test]
fn random_sources_and_drains_change_exactly_their_rates_within_their_shapes() {
    const TICKS: u64 = 20;
    let mut world = anchored([70, 50, 100]);
    world.sprinkle("stone", cuboid([0; 3], [70, 50, 100]), 0.3);
    let (stone, glass) = (world.id("stone"), world.id("glass"));
    for seed in 0..8 {
        let [x, y, z, radius] = [0, 1, 2, 3].map(|at| hash(seed * 4 + at) as i32 & 63);
        let shape = ball([x, y * 3 / 4, z], 4.5 + f64::from(radius));
        let mut inside = anchored([70, 50, 100]);
        inside.fill("wall", shape);
        let is_inside = |cell: &UVec3| inside.cells.get(*cell) != inside.materials.empty();
        let within = |world: &World, name| {
            world.places(name).iter().filter(|at| is_inside(at)).count() as u64
        };

        let rate = [0.35, 7.0, 333.3, 1e5][seed as usize % 4];
        let mut world = world.clone();
        let (flow, from, to) = match seed / 4 {
            0 => (Flow::Emit(glass), "air", "glass"),
            _ => (Flow::Drain(Some(stone)), "stone", "air"),
        };
        world.state.sources.push(Source { from: 3, ..with_rate(flow, shape, rate) });
        let expected = ((rate * TICKS as f64).round() as u64).min(within(&world, from));
        let after = run(world.clone(), 3 + TICKS);
        assert_eq!(after.count(to) - world.count(to), expected, "{shape:?} at {rate}");
        assert_eq!(within(&world, from) - within(&after, from), expected, "{shape:?} at {rate}");
    }
}

#[test]
fn a_large_source_spreads_its_cells_and_shades_evenly() {
    let mut world = anchored([96, 64, 64]);
    let wood = world.id("wood");
    world.state.sources.push(with_rate(Flow::Emit(wood), cuboid([0; 3], [96, 64, 64]), 64.0));
    let world = run(world, 125);
    let places = world.places("wood");
    let groups: [&dyn Fn(&UVec3) -> u32; 7] = [
        &|at| at.x / 24,
        &|at| at.y / 16,
        &|at| at.z / 16,
        &|at| at.x % 4,
        &|at| at.y % 4,
        &|at| at.z % 4,
        &|at| u32::from(world.cells.get(*at) % 4),
    ];
    for (index, group_of) in groups.iter().enumerate() {
        let counts =
            [0, 1, 2, 3].map(|group| places.iter().filter(|at| group_of(at) == group).count());
        assert!(counts.iter().all(|count| count.abs_diff(2000) < 170), "{index}: {counts:?}");
    }
}

#[test]
fn sources_that_overlap_each_keep_their_rate_and_see_later_edits() {
    let (mut world, shape) = (anchored([40; 3]), ball([30, 30, 30], 8.0));
    let (wood, glass, ice) = (world.id("wood"), world.id("glass"), world.id("ice"));
    let flows =
        [(Flow::Emit(wood), 30.0), (Flow::Emit(glass), 20.0), (Flow::Drain(Some(ice)), 5.0)];
    world.state.sources.extend(flows.map(|(flow, rate)| with_rate(flow, shape, rate)));
    let mut sandbox = start(world);
    sandbox.step(10).unwrap();
    let patch = Edit { over: zandbak::Over::Only(0), ..Edit::fill(ball([30, 30, 30], 4.0), ice) };
    sandbox.edit(&patch).unwrap();
    let painted = sandbox.world().unwrap().count("ice");
    Action::RemoveSource(0).apply(&mut sandbox).unwrap();
    sandbox.step(10).unwrap();
    let world = sandbox.world().unwrap();
    assert_eq!(["wood", "glass", "ice"].map(|name| world.count(name)), [300, 400, painted - 50]);
}

#[test]
fn a_slow_source_rests_only_when_it_is_full() {
    let mut world = anchored([8; 3]);
    let wood = world.id("wood");
    world.state.sources.push(with_rate(Flow::Emit(wood), cuboid([2; 3], [4, 3, 3]), 0.02));
    let mut sandbox = start(world);
    assert!(sandbox.step_until_rest(500).unwrap());
    assert!((75..100).contains(&sandbox.tick()) && sandbox.world().unwrap().count("wood") == 2);
}

#[test]
fn as_many_sources_as_a_chunk_may_hold_all_act_and_more_are_refused() {
    let taps = |count: u32| {
        let tap = |at| {
            format!("{{ material = 'wood', at = [{}, {}, {}] }},", at % 32, at / 1024, at / 32 % 32)
        };
        format!("size = [32, 32, 32]\nsource = [{}]", (0..count).map(tap).collect::<String>())
    };
    assert_eq!(run(scene(&taps(2048)), 1).count("wood"), 2048);
    assert_refused(Folder::new().open("a.toml", taps(2049)), "line 2: there are too many sources");
}
