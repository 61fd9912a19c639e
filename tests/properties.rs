//! Random worlds, materials, edits and saves, and what must hold through all of them.
//!
//! For a long run: `PROPTEST_CASES=2000 PROPTEST_RNG_SEED=7 cargo test --release --test properties`.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod common;

use std::collections::BTreeMap;

use common::visible::Visible;
use common::*;
use glam::{DVec3, UVec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zandbak::internal::world::materials;
use zandbak::{Edit, Flow, Materials, OpenOptions, Over, Sandbox, Shape, Source, Wind, World};

/// A shape as shares of the world's size, with the index of a material.
#[derive(Clone, Debug)]
struct Daub {
    at: [f64; 3],
    extent: [f64; 3],
    is_round: bool,
    material: prop::sample::Index,
    density: f64,
}

#[derive(Clone, Debug)]
enum Event {
    Step(u64),
    Paint(Daub, Over),
    /// A ball of water in a shell of wall or of the daub's material, with a hole that way from its middle.
    Cask(Daub, [f64; 3]),
    AddSource(Daub, bool),
    AddJet(Daub, [f64; 3]),
    Blast([f64; 3], f64),
    Blow(f64, f64),
    Heat(Daub, f64),
    Air(f64),
    SaveAndLoad,
}

fn daub() -> impl Strategy<Value = Daub> {
    let density = prop_oneof![Just(1.0), 0.02..1.0];
    (
        prop::array::uniform3(-0.2..1.0),
        prop::array::uniform3(0.0..0.9),
        any::<bool>(),
        any::<prop::sample::Index>(),
        density,
    )
        .prop_map(|(at, extent, is_round, material, density)| Daub {
            at,
            extent,
            is_round,
            material,
            density,
        })
}

fn event() -> impl Strategy<Value = Event> {
    let over = prop::sample::select(vec![
        Over::Anything,
        Over::Gas,
        Over::Moving,
        Over::Only(0),
        Over::Except(1),
    ]);
    prop_oneof![
        5 => (1..90_u64).prop_map(Event::Step),
        3 => (daub(), over).prop_map(|(daub, over)| Event::Paint(daub, over)),
        2 => (daub(), [-0.6..0.6, -1.0..-0.1, -0.6..0.6]).prop_map(|(daub, way)| Event::Cask(daub, way)),
        1 => (daub(), any::<bool>()).prop_map(|(daub, drains)| Event::AddSource(daub, drains)),
        1 => (daub(), prop::array::uniform3(-17.0..17.0)).prop_map(|(daub, velocity)| Event::AddJet(daub, velocity)),
        1 => (prop::array::uniform3(0.0..1.0), 1.0..30.0).prop_map(|(at, radius)| Event::Blast(at, radius)),
        1 => (-20.0..20.0, -20.0..20.0).prop_map(|(x, z)| Event::Blow(x, z)),
        1 => (daub(), -200.0..1500.0).prop_map(|(daub, celsius)| Event::Heat(daub, celsius)),
        1 => (-40.0..40.0).prop_map(Event::Air),
        1 => Just(Event::SaveAndLoad),
    ]
}

/// Up to five materials of any phase and weight, and rules among them and the built-in ones.
fn materials_file() -> impl Strategy<Value = String> {
    let phase = prop::sample::select(vec!["gas", "liquid", "powder", "solid"]);
    let pile = prop::sample::select(vec!["loose", "steep", "stack"]);
    let material =
        (phase, prop_oneof![0.1..3.0, 100.0..3000.0], pile, any::<bool>(), any::<bool>());
    let cell = || prop::sample::select(vec!["m0", "m0", "air", "sand", "water", "fire", "wood"]);
    let contact = prop::sample::select(vec!["+", "over", "under", "beside", "+ !"]);
    let more = prop::sample::select(vec![
        "",
        "",
        "neighbours=[{of='air|sand', min=3, max=20, around='$2'}]",
        "temperature={min=20}",
        "throw={up=2, spread=3}",
        "blast=2",
    ]);
    let rule = (contact, cell(), cell(), cell(), 0.001..1.0, more);
    (prop::collection::vec(material, 1..6), prop::collection::vec(rule, 0..4)).prop_map(|(materials, rules)| {
        let materials = materials.iter().enumerate().map(|(at, (phase, density, pile, drifts, is_clear))| {
            let opacity = if *is_clear { 0.5 } else { 1.0 };
            format!("[materials.m{at}]\nphase='{phase}'\ndensity={density:?}\npile='{pile}'\ndrifts={drifts}\nopacity={opacity}\ncolors=['#888']\n")
        });
        let rules = rules.iter().map(|(contact, other, first, second, chance, more)| {
            format!("[[reactions]]\nrule='m0 {contact} {other} -> {first} + {second}'\nchance={chance:?}\n{more}\n")
        });
        materials.chain(rules).collect()
    })
}

impl Daub {
    fn edit(&self, size: UVec3, materials: &Materials) -> Edit {
        let [at, extent] =
            [self.at, self.extent].map(|shares| DVec3::from(shares) * size.as_dvec3());
        let shape = match self.is_round {
            true => Shape::Sphere { center: at, radius: extent.x.min(20.0) },
            false => Shape::Box { min: at.as_ivec3(), max: (at + extent).as_ivec3() + 1 },
        };
        // Liquids have the most ways to go wrong, so they come up more often.
        let ids: Vec<u8> = materials
            .set()
            .materials
            .iter()
            .map(|material| material.id)
            .chain([0, 1, 1, 2, 3, 3, 3, 3, 12])
            .collect();
        Edit { density: self.density, ..Edit::fill(shape, *self.material.get(&ids)) }
    }
}

/// By code, but by material for a liquid, whose cells take their shade or level from where they flow to,
/// and for whatever can break to rubble or turn sodden.
fn census(world: &World) -> BTreeMap<(u8, Option<u8>), usize> {
    let mut counts = [0; zandbak_compute::materials::CODES];
    world.cells.codes().iter().for_each(|&code| counts[usize::from(code)] += 1);
    let mut census = BTreeMap::new();
    for (code, count) in (0..).zip(counts).filter(|&(_, count)| count > 0) {
        let (id, variant) = world.materials.identity(code);
        let states = &world.materials.get(id).unwrap().states;
        let changes = world.materials.form(code).unwrap().traits.phase == zandbak::Phase::Liquid
            || states.contains_key("rubble")
            || states.contains_key("sodden");
        *census.entry((id, (!changes).then_some(variant))).or_default() += count;
    }
    census
}

fn apply(event: &Event, sandbox: &mut Sandbox) {
    let (size, materials) = (sandbox.size(), sandbox.materials().clone());
    match event {
        Event::Step(ticks) => sandbox.step(*ticks).unwrap(),
        Event::Paint(daub, over) => {
            sandbox.edit(&Edit { over: *over, ..daub.edit(size, &materials) }).unwrap()
        }
        Event::Cask(daub, way) => {
            let center = (0.5 + DVec3::from(daub.at) / 3.0) * size.as_dvec3();
            let radius = 6.0 + 10.0 * daub.extent[0];
            let hole = center + DVec3::from(*way).normalize() * radius;
            let wall = materials.find("wall").unwrap().id;
            let shell = if daub.is_round { wall } else { daub.edit(size, &materials).material };
            let water = materials.find("water").unwrap().id;
            for (center, radius, material) in [
                (center, radius, shell),
                (center, radius - 2.0, water),
                (hole, 2.0 + daub.density, 0),
            ] {
                sandbox.edit(&Edit::fill(Shape::Sphere { center, radius }, material)).unwrap();
            }
        }
        Event::AddSource(daub, drains) => {
            let Edit { shape, material, density, .. } = daub.edit(size, &materials);
            let flow = if *drains { Flow::Drain(None) } else { Flow::Emit(material) };
            let until = Some(sandbox.tick() + 40);
            sandbox.state_mut().sources.push(Source {
                rate: Some(density * 20.0),
                until,
                ..Source::new(flow, shape)
            });
        }
        Event::AddJet(daub, velocity) => {
            apply(&Event::AddSource(daub.clone(), false), sandbox);
            sandbox.state_mut().sources.last_mut().unwrap().velocity = Some((*velocity).into());
        }
        Event::Blast(at, radius) => {
            let at = (DVec3::from(*at) * size.as_dvec3()).as_ivec3();
            sandbox.blast(&zandbak::Blast { at, radius: *radius }).unwrap();
        }
        Event::Blow(x, z) => {
            sandbox.state_mut().wind = Wind { gusts: 0.5, ..Wind::steady(DVec3::new(*x, 0.0, *z)) }
        }
        Event::Heat(daub, celsius) => {
            let Edit { shape, sweep, .. } = daub.edit(size, &materials);
            let heating = zandbak::Heating::To(*celsius);
            sandbox.heat(&zandbak::HeatEdit { shape, sweep, heating }).unwrap();
        }
        Event::Air(celsius) => sandbox.state_mut().sky.temperature = *celsius,
        Event::SaveAndLoad => {}
    }
}

fn saved_and_loaded(world: &World) -> World {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.zbk");
    world.save(&path).unwrap();
    World::open(&path, &OpenOptions::default()).unwrap()
}

fn config() -> ProptestConfig {
    let from_environment = ProptestConfig::default();
    let is_set = |name| std::env::var_os(name).is_some();
    ProptestConfig {
        cases: if is_set("PROPTEST_CASES") { from_environment.cases } else { 8 },
        rng_seed: if is_set("PROPTEST_RNG_SEED") {
            from_environment.rng_seed
        } else {
            RngSeed::Fixed(1)
        },
        failure_persistence: None,
        max_shrink_iters: 60,
        ..from_environment
    }
}

proptest! {
    #![proptest_config(config())]

    /// One sandbox sleeps, and is saved and loaded. The other does neither, and has no filter.
    #[test]
    fn sleep_and_saves_change_nothing_and_faces_follow_cells(
        size in prop::array::uniform3(prop_oneof![1 => 1..4_u32, 1 => Just(64_u32), 5 => 20..110_u32, 1 => 130..200_u32]),
        seed in any::<u64>(),
        // Each new table compiles new shaders, which is slow.
        file in prop::option::weighted(0.2, materials_file()),
        reacts in any::<bool>(),
        fills in prop::collection::vec(daub(), 1..12),
        events in prop::collection::vec(event(), 2..12),
    ) {
        let mut set = materials::with_text(&materials::built_in().unwrap(), "random", &file.unwrap_or_default()).unwrap().set().clone();
        // Each of the library's materials would need new shaders too.
        set.materials.retain(|it| !it.in_library);
        set.reactions.retain(|it| reacts && !it.in_library);
        for material in set.materials.iter_mut().filter(|_| !reacts) {
            for traits in material.states.values_mut().chain([&mut material.base]) {
                traits.thermal = traits.thermal.in_any_phase();
            }
        }
        let mut world = World::empty(size.into(), Materials::new(set).unwrap()).unwrap();
        world.state.seed = seed;
        for (salt, daub) in (0..).zip(&fills) {
            world.paint(&daub.edit(size.into(), &world.materials), salt);
        }
        let (mut sleeper, mut insomniac) = (start(world.clone()), start(world.clone()));
        insomniac.forbid_shortcuts();

        for event in &events {
            apply(event, &mut sleeper);
            apply(event, &mut insomniac);
            if matches!(event, Event::SaveAndLoad) {
                sleeper = start(saved_and_loaded(&world));
            }
            sleeper.update_faces().unwrap();
            let before = std::mem::replace(&mut world, sleeper.world().unwrap());
            prop_assert_eq!(world.hash().unwrap(), insomniac.stats().unwrap().hash, "after {:?}", event);
            prop_assert!(world.cells.code_set().iter().all(|code| world.materials.form(code).is_some()));
            if matches!(event, Event::Step(_)) && !reacts && world.state.sources.is_empty() {
                prop_assert_eq!(census(&before), census(&world));
            }
        }
        Visible::new(&world).assert_covered_by(sleeper.faces().unwrap());
    }
}
