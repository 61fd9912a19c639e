//! The built-in materials, each in a closed jar of its own, and every two of them together.

mod trials;

use std::collections::BTreeSet;

use zandbak::{Cells, Materials, Sandbox};
use zandbak_compute::Phase;

use super::*;

/// Closed boxes of wall side by side, so that one world, with one set of shaders, runs them all.
struct Rack {
    /// The size of a jar's inside.
    jar: UVec3,
    /// How many jars there are along each axis.
    jars: UVec3,
}

impl Rack {
    /// Each jar has its own.
    const WALL: u32 = 1;

    fn corner(&self, index: usize) -> UVec3 {
        let (at, UVec3 { x, z, .. }) = (index as u32, self.jars);
        UVec3::new(at % x, at / x / z, at / x % z) * (self.jar + 2 * Self::WALL) + Self::WALL
    }

    fn holding<'a>(&self, jars: impl ExactSizeIterator<Item = &'a World>) -> World {
        assert!(jars.len() <= self.jars.element_product() as usize);
        let mut world = empty((self.jars * (self.jar + 2 * Self::WALL)).into());
        world.fill("wall", whole(&world));
        for (index, jar) in jars.enumerate() {
            jar.cells.iter().for_each(|(at, code)| world.cells.set(self.corner(index) + at, code));
        }
        world
    }

    fn jar_in(&self, world: &World, index: usize) -> World {
        let mut jar = empty(self.jar.into());
        let codes = jar.cells.iter().map(|(at, _)| world.cells.get(self.corner(index) + at));
        jar.cells = Cells::from_codes(self.jar, codes.collect()).unwrap();
        jar
    }
}

fn in_the_picker() -> Vec<zandbak_compute::materials::Material> {
    materials::built_in().unwrap().set().materials.iter().filter(|it| !it.hidden).cloned().collect()
}

/// A rack just large enough for `jars`, with the same shaders whatever is in them. The last cell of a
/// slow rule would keep it all waiting, so those are quicker, in the same order.
fn hurried(jars: &[&World]) -> (Rack, Sandbox) {
    let side = (jars.len() as f64 / 5.0).sqrt().ceil() as u32;
    let rack = Rack { jar: jars[0].cells.size(), jars: UVec3::new(side, 5, side) };
    let mut world = rack.holding(jars.iter().copied());
    let mut set = world.materials.set().clone();
    let waits = set.reactions.iter_mut().flat_map(|it| [&mut it.seconds, &mut it.after]);
    waits.flatten().for_each(|seconds| *seconds = seconds.min(seconds.sqrt()));
    world.set_materials(Materials::new(set).unwrap()).unwrap();
    expect(&mut world, in_the_picker().iter().map(|it| it.name.as_str()));
    (rack, start(world))
}

/// The chosen jars, a rackful at a time. Each liquid in a rack costs room in all of its jars, so those
/// with the same liquids go together.
fn batches(jars: &[World], mut chosen: Vec<usize>) -> Vec<Vec<usize>> {
    let liquids = jars[0].materials.codes_where(|it| it.traits.phase == Phase::Liquid);
    chosen.sort_by_cached_key(|&at| {
        let codes = (jars[at].cells.code_set() & liquids).iter();
        BTreeSet::from_iter(codes.map(|code| jars[at].materials.id_of(code)))
    });
    chosen.chunks(125).map(Vec::from).collect()
}

/// Each round takes on only the jars that were still changing, and lets them cool in between. At the
/// end, every one must sleep.
#[test]
#[ignore = "slow"]
fn any_two_materials_in_a_closed_box_come_to_rest_or_say_that_they_never_do() {
    let mut all = in_the_picker();
    all.retain(|it| !it.description.contains("never rests"));
    let pairs = (0..all.len()).flat_map(|a| (0..=a).map(move |b| [a, b]));
    let pairs = Vec::from_iter(pairs.map(|pair| pair.map(|at| all[at].name.as_str())));
    let mut jars = Vec::from_iter(pairs.iter().zip(0..).map(|([a, b], seed)| {
        let (mut jar, lower) = (empty([4; 3]), cuboid([0; 3], [4, 3, 4]));
        jar.state.seed = seed;
        jar.sprinkle(a, lower, 0.7).sprinkle(b, lower, 0.4);
        jar
    }));

    let mut restless = Vec::from_iter(0..jars.len());
    for ticks in [60, 151, 301, 601, 1_201, 2_401] {
        for batch in batches(&jars, std::mem::take(&mut restless)) {
            let (rack, mut sandbox) = hurried(&Vec::from_iter(batch.iter().map(|&at| &jars[at])));
            let [before, after] = [(); 2].map(|()| {
                sandbox.step(ticks).unwrap();
                sandbox.world().unwrap()
            });
            for (place, at) in batch.into_iter().enumerate() {
                jars[at] = rack.jar_in(&after, place);
                restless
                    .extend((jars[at].cells != rack.jar_in(&before, place).cells).then_some(at));
            }
        }
        println!("{} of {} jars changed in {ticks} ticks", restless.len(), jars.len());
    }

    for batch in batches(&jars, Vec::from_iter(0..jars.len())) {
        let (rack, mut sandbox) = hurried(&Vec::from_iter(batch.iter().map(|&at| &jars[at])));
        if !sandbox.step_until_rest(12_000).unwrap() {
            let before = sandbox.world().unwrap();
            sandbox.step(101).unwrap();
            let after = sandbox.world().unwrap();
            let changes = |&(place, _): &(usize, _)| {
                rack.jar_in(&before, place).cells != rack.jar_in(&after, place).cells
            };
            let names =
                Vec::from_iter(batch.iter().map(|&at| pairs[at]).enumerate().filter(changes));
            panic!("a rack is still awake, and these are changing: {names:?}");
        }
        println!("{} jars slept after {} more ticks", batch.len(), sandbox.tick());
    }
}
