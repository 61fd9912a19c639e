//! The built-in materials, each in a closed jar of its own, and every two of them together.

mod trials;

use zandbak::Cells;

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

    fn holding(&self, jars: &[World]) -> World {
        assert!(jars.len() <= self.jars.element_product() as usize);
        let mut world = empty((self.jars * (self.jar + 2 * Self::WALL)).into());
        world.fill("wall", whole(&world));
        for (index, jar) in jars.iter().enumerate() {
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

#[test]
#[ignore = "slow"]
fn any_two_materials_in_a_closed_box_come_to_rest_or_say_that_they_never_do() {
    const MINUTES: u64 = 2;
    let mut all = in_the_picker();
    all.retain(|it| !it.description.contains("never rests"));
    let pairs = (0..all.len()).flat_map(|a| (0..=a).map(move |b| [a, b]));
    let pairs = Vec::from_iter(pairs.map(|pair| pair.map(|at| all[at].name.as_str())));
    let rack = Rack { jar: UVec3::splat(4), jars: UVec3::new(21, 5, 21) };
    let jars = pairs.iter().zip(0..).map(|([a, b], seed)| {
        let mut jar = empty(rack.jar.into());
        jar.state.seed = seed;
        let lower = cuboid([0; 3], [4, 3, 4]);
        jar.sprinkle(a, lower, 0.7).sprinkle(b, lower, 0.4);
        jar
    });
    let mut world = rack.holding(&Vec::from_iter(jars));
    // The last cell of a slow rule would keep the whole rack waiting. These are quicker, in the same order.
    let mut set = world.materials.set().clone();
    for seconds in
        set.reactions.iter_mut().flat_map(|it| [&mut it.seconds, &mut it.after]).flatten()
    {
        *seconds = seconds.min(seconds.sqrt());
    }
    world.set_materials(zandbak::Materials::new(set).unwrap()).unwrap();
    let mut sandbox = start(world);
    if !sandbox.step_until_rest(MINUTES * 3_600).unwrap() {
        let before = sandbox.world().unwrap();
        sandbox.step(301).unwrap();
        let after = sandbox.world().unwrap();
        let changes = |&at: &usize| rack.jar_in(&before, at).cells != rack.jar_in(&after, at).cells;
        let restless = Vec::from_iter((0..pairs.len()).filter(changes).map(|at| pairs[at]));
        panic!("still awake, and these are changing: {restless:?}");
    }
    println!("{} pairs were at rest by tick {}", pairs.len(), sandbox.tick());
}
