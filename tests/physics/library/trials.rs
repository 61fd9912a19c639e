//! For each material in the picker, an experiment that shows what makes it special.

use std::collections::BTreeSet;

use super::*;

const RACK: Rack = Rack { jar: UVec3::new(10, 44, 10), jars: UVec3::new(8, 1, 5) };
/// The jars are looked at after these ticks.
const LOOKS: [u64; 12] = [0, 15, 30, 45, 60, 75, 90, 120, 300, 600, 1_200, 1_860];

/// Some of a material, and the cells that it fills.
enum Part {
    /// From one height up to another.
    Layer(&'static str, i32, i32),
    /// The same, but only two cells by two, in the middle.
    Post(&'static str, i32, i32),
    /// From one corner up to another.
    Block(&'static str, [i32; 3], [i32; 3]),
}

use Part::{Block, Layer, Post};

/// A jar at each of the `LOOKS` that its trial lasts for.
struct Film(Vec<World>);

impl Film {
    fn at(&self, tick: u64) -> &World {
        &self.0[LOOKS.iter().position(|&look| look == tick).unwrap()]
    }

    fn end(&self) -> &World {
        self.0.last().unwrap()
    }

    fn left(&self, material: &str) -> u64 {
        self.end().count(material)
    }

    fn most(&self, material: &str) -> u64 {
        self.0.iter().map(|jar| jar.count(material)).max().unwrap()
    }

    /// The highest that it ever was.
    fn reach(&self, material: &str) -> u32 {
        self.0.iter().map(|jar| top(jar, material)).max().unwrap()
    }
}

fn top(jar: &World, material: &str) -> u32 {
    jar.places(material).iter().map(|cell| cell.y + 1).max().unwrap_or(0)
}

/// The cells in the state that is written `material.state`.
fn in_state(jar: &World, name: &str) -> usize {
    let (material, state) = name.split_once('.').unwrap();
    let id = jar.id(material);
    let codes = jar.materials.codes_where(|it| it.id == id && it.state.as_deref() == Some(state));
    jar.cells.codes().iter().filter(|&&code| codes.contains(code)).count()
}

type Trial = (&'static str, &'static [Part], fn(&Film) -> bool);

#[rustfmt::skip]
const QUICK: &[Trial] = &[
    ("wall", &[Layer("wall", 0, 2), Layer("acid", 2, 3), Layer("virus", 3, 4)], |it| it.left("wall") == 200),
    ("sand", &[Layer("sand", 0, 3), Layer("water", 3, 4)], |it| it.left("wet_sand") > 90),
    ("wet_sand", &[Layer("sand", 0, 2), Layer("wet_sand", 2, 3)], |it| count_in(it.end(), "wet_sand", |at| at.y == 0) > 90.0),
    ("packed_sand", &[Post("packed_sand", 5, 25)], |it| top(it.end(), "packed_sand") == 20),
    ("water", &[Post("water", 0, 25)], |it| top(it.end(), "water") == 1),
    ("fire", &[Layer("fire", 0, 4)], |it| it.reach("fire") > 10 && it.left("fire") == 0),
    ("snow", &[Layer("fire", 0, 4), Layer("snow", 4, 6)], |it| it.most("water") > 10),
    ("wood", &[Layer("fire", 0, 2), Layer("wood", 0, 1), Post("wood", 1, 30)], |it| it.most("ash") > 3 && it.most("charcoal") > 0),
    ("leaves", &[Post("leaves", 0, 20), Block("fire", [3, 0, 3], [4, 3, 7])], |it| it.at(120).count("leaves") < 30),
    ("oil", &[Layer("oil", 0, 2), Layer("fire", 2, 3)], |it| it.at(300).count("oil") > 90 && in_state(it.at(300), "smoke.soot") > 50),
    ("lava", &[Layer("lava", 0, 2), Layer("water", 2, 4)], |it| it.left("stone") > 50),
    ("stone", &[Layer("stone", 0, 2), Layer("fire", 2, 6)], |it| it.left("stone") == 200),
    ("glass", &[Layer("glass", 0, 2), Layer("acid", 2, 3)], |it| it.left("glass") == 200),
    ("ice", &[Layer("ice", 0, 2), Post("lava", 2, 4)], |it| it.left("ice") < 200),
    ("soil", &[Layer("soil", 0, 3), Layer("water", 3, 4)], |it| it.most("mud") > 60),
    ("gravel", &[Layer("gravel", 0, 6), Layer("mud", 6, 7)], |it| it.at(120).count("soil") > 90 && in_state(it.end(), "gravel.wet") > 90),
    ("cement", &[Layer("cement", 0, 1), Layer("water", 1, 2)], |it| it.at(300).count("concrete") > 150),
    ("salt", &[Layer("ice", 0, 3), Layer("salt", 3, 4)], |it| it.most("brine") > 80),
    ("brine", &[Layer("water", 0, 2), Layer("brine", 2, 4)], |it| top(it.end(), "brine") == 2),
    ("acid", &[Layer("stone", 0, 4), Layer("acid", 4, 6)], |it| it.left("stone") == 200 && it.left("acid") == 0),
    ("carbon_dioxide", &[Layer("fire", 0, 2), Layer("carbon_dioxide", 2, 5)], |it| it.at(15).count("fire") < 10 && top(it.end(), "carbon_dioxide") <= 4 && it.left("carbon_dioxide") == 300),
    ("battery", &[Post("battery", 0, 1), Post("copper", 1, 30), Post("tnt", 30, 32)], |it| it.at(300).count("tnt") == 0),
    ("mercury", &[Layer("rust", 0, 1), Layer("mercury", 1, 4)], |it| top(it.end(), "mercury") == 3),
    ("sponge", &[Layer("water", 0, 1), Post("sponge", 0, 4)], |it| it.left("water") < 40),
    ("gunpowder", &[Layer("stone", 0, 2), Layer("gunpowder", 2, 5), Post("fire", 5, 7)], |it| it.at(120).count("gunpowder") == 0 && in_state(it.at(120), "stone.rubble") == 0),
    ("gunpowder", &[Layer("stone", 0, 8), Block("gunpowder", [2; 3], [8, 6, 8]), Block("fire", [5, 3, 5], [6, 4, 6])], |it| in_state(it.at(120), "stone.rubble") > 300),
    ("tnt", &[Post("tnt", 0, 3), Post("stone", 3, 5), Post("tnt", 5, 8), Block("fire", [3, 0, 3], [4, 1, 7])], |it| it.at(30).count("tnt") == 0 && it.reach("stone") > 8),
    ("methane", &[Layer("glass", 0, 1), Layer("fire", 1, 2), Layer("methane", 2, 12)], |it| it.at(120).count("methane") == 0 && in_state(it.end(), "glass.rubble") > 50),
    ("fireworks", &[Post("fireworks", 0, 2), Block("lava", [3, 0, 3], [4, 1, 7])], |it| it.reach("fireworks") > 30 && it.most("fireworks") > 16),
    ("corn", &[Layer("heater", 0, 1), Layer("corn", 1, 2)], |it| it.reach("corn") > 8 && in_state(it.end(), "corn.popped") > 90),
    ("heater", &[Layer("heater", 0, 1), Layer("brine", 1, 2)], |it| it.most("steam") > 5 && it.most("fire") == 0),
    ("cloner", &[Block("cloner", [3, 10, 3], [7, 11, 7]), Block("sand", [3, 11, 3], [7, 13, 7])], |it| it.left("sand") > 100),
    ("void", &[Layer("void", 0, 1), Layer("sand", 1, 5), Layer("oil", 5, 9)], |it| it.left("air") == 4_300),
    ("mimic", &[Post("glass", 0, 1), Layer("mimic", 1, 3)], |it| it.left("glass") == 204),
    ("torch", &[Post("torch", 0, 2)], |it| it.left("fire") > 0 && it.left("torch") == 8),
];

#[rustfmt::skip]
const SLOW: &[Trial] = &[
    ("smoke", &[Layer("smoke", 0, 2)], |it| it.reach("smoke") > 30 && it.left("smoke") == 0),
    ("steam", &[Layer("steam", 0, 2)], |it| it.reach("steam") > 10 && it.left("water") > 150),
    ("grass", &[Layer("sand", 0, 2), Post("grass", 2, 3)], |it| it.left("topgrass") > 10),
    ("ash", &[Layer("water", 0, 3), Layer("ash", 3, 4)], |it| it.left("ash") < 10 && it.left("water") == 300),
    ("charcoal", &[Layer("charcoal", 0, 3), Post("lava", 3, 4)], |it| in_state(it.at(1_200), "charcoal.ember") > 30 && it.left("ash") > 30),
    ("mud", &[Layer("mud", 0, 1)], |it| it.at(60).count("soil") < 20 && it.left("soil") > 60),
    ("clay", &[Layer("clay", 0, 1), Layer("lava", 1, 4), Block("clay", [0, 0, 0], [1, 20, 1])], |it| it.left("brick") > 50 && top(it.end(), "clay") == 20),
    ("brick", &[Layer("heater", 0, 1), Layer("brick", 1, 5), Layer("corn", 5, 6)], |it| in_state(it.end(), "corn.popped") == 0),
    ("concrete", &[Layer("concrete", 0, 2)], |it| in_state(it.at(1_200), "concrete.set") == 0 && in_state(it.end(), "concrete.set") == 200),
    ("crystal", &[Layer("brine", 0, 20), Post("crystal", 0, 2)], |it| top(it.end(), "crystal") > 12 && it.left("crystal") < 600),
    ("soap", &[Layer("water", 0, 1), Post("soap", 1, 6)], |it| it.most("soap") > 80 && it.left("soap") < 40),
    ("dry_ice", &[Post("dry_ice", 0, 6)], |it| it.left("dry_ice") < 12 && it.left("carbon_dioxide") > 24),
    ("liquid_nitrogen", &[Layer("water", 0, 1), Layer("liquid_nitrogen", 1, 6)], |it| it.most("ice") > 50 && it.left("liquid_nitrogen") < 250),
    ("honey", &[Block("honey", [0; 3], [3, 6, 10])], |it| top(it.at(30), "honey") > 3 && top(it.end(), "honey") <= 3),
    ("wax", &[Layer("wall", 0, 10), Block("air", [0; 3], [10, 10, 5]), Block("heater", [0, 10, 5], [10, 11, 10]), Block("wax", [0, 11, 5], [10, 14, 10])], |it| count_in(it.end(), "wax", |at| at.y < 5) > 50.0 && it.left("wax") == 150),
    ("metal", &[Layer("heater", 0, 1), Layer("metal", 1, 5), Layer("corn", 5, 6)], |it| in_state(it.end(), "corn.popped") > 50),
    ("metal", &[Layer("metal", 0, 2), Layer("brine", 2, 4)], |it| it.left("rust") > 60),
    ("rust", &[Layer("lava", 0, 1), Layer("charcoal", 1, 3), Layer("rust", 3, 4)], |it| it.most("metal") > 5),
    ("copper", &[Block("heater", [0; 3], [3, 2, 3]), Block("copper", [0, 2, 0], [3, 12, 3]), Block("wax", [0, 12, 0], [3, 13, 3])], |it| top(it.at(600), "wax") < 13),
    ("thermite", &[Layer("stone", 0, 3), Layer("thermite", 3, 6), Post("torch", 5, 6)], |it| it.most("metal") > 100 && it.most("lava") > 0),
    ("cloud", &[Layer("cloud", 10, 11)], |it| it.reach("cloud") == 44 && it.left("water") > 150),
    ("fuse", &[Layer("water", 0, 30), Block("fuse", [0; 3], [1, 20, 1]), Block("fuse", [1, 20, 1], [2, 40, 2]), Block("fire", [0, 36, 0], [1, 40, 4])], |it| it.at(120).count("fuse") > 20 && it.at(1_200).count("fuse") == 0),
    ("sodium", &[Layer("water", 0, 4), Post("sodium", 4, 6)], |it| it.reach("water") > 5 && it.left("sodium") == 0),
    ("seeds", &[Layer("wet_sand", 0, 2), Block("seeds", [5, 2, 5], [6, 3, 6])], |it| top(it.end(), "wood") > 24 && count_in(it.end(), "wood", |at| at.x.abs_diff(5) + at.z.abs_diff(5) > 2) > 15.0 && it.left("leaves") > 100),
    ("seeds", &[Layer("sand", 0, 2), Post("seeds", 2, 3)], |it| it.most("wood") == 0),
    ("vine", &[Layer("vine", 0, 1)], |it| top(it.end(), "vine") > 25 && count_in(it.end(), "vine", |at| (3..40).contains(&at.y) && at.x.min(at.z) > 1 && at.x.max(at.z) < 8) == 0.0),
    ("moss", &[Layer("stone", 0, 1), Post("moss", 1, 2)], |it| it.left("moss") > 60 && top(it.end(), "moss") == 2),
    ("cactus", &[Layer("sand", 0, 2), Post("cactus", 2, 3)], |it| top(it.end(), "cactus") > 12),
    ("kelp", &[Layer("water", 0, 12), Block("kelp", [0; 3], [10, 1, 3])], |it| (9..12).contains(&top(it.end(), "kelp"))),
    ("termites", &[Layer("wood", 0, 4), Post("termites", 4, 8)], |it| it.left("wood") < 250),
    ("virus", &[Layer("glass", 0, 1), Layer("stone", 1, 6), Post("virus", 6, 8)], |it| it.left("air") > 4_250 && it.left("glass") == 100),
    ("metal", &[Layer("metal", 0, 2), Layer("water", 2, 4)], |it| it.left("rust") == 0),
];

#[test]
fn every_material_in_the_picker_has_a_trial() {
    let tried = BTreeSet::from_iter(QUICK.iter().chain(SLOW).map(|trial| trial.0.to_owned()));
    assert_eq!(tried, BTreeSet::from_iter(in_the_picker().into_iter().map(|it| it.name)));
    assert!(tried.len() >= 50);
}

#[test]
fn materials_that_act_within_five_seconds_do_what_makes_them_special() {
    try_all(QUICK, 300);
}

#[test]
#[ignore = "slow"]
fn materials_that_take_half_a_minute_do_what_makes_them_special() {
    try_all(SLOW, 1_860);
}

fn try_all(trials: &[Trial], last_tick: u64) {
    let filled = |(_, parts, _): &Trial| {
        let mut jar = empty(RACK.jar.into());
        for part in *parts {
            match *part {
                Layer(name, from, to) => jar.fill(name, cuboid([0, from, 0], [10, to, 10])),
                Post(name, from, to) => jar.fill(name, cuboid([4, from, 4], [6, to, 6])),
                Block(name, min, max) => jar.fill(name, cuboid(min, max)),
            };
        }
        jar
    };
    let mut sandbox = start(RACK.holding(Vec::from_iter(trials.iter().map(filled)).iter()));
    let looks = LOOKS.into_iter().take_while(|&tick| tick <= last_tick).map(|tick| {
        sandbox.step(tick - sandbox.tick()).unwrap();
        sandbox.world().unwrap()
    });
    let looks = Vec::from_iter(looks);
    let mut failures = String::new();
    for (index, (name, _, holds)) in trials.iter().enumerate() {
        let film = Film(looks.iter().map(|world| RACK.jar_in(world, index)).collect());
        if !holds(&film) {
            let counts = [60, 120, last_tick].map(|tick| film.at(tick).counts());
            failures += &format!("{name}, up to {}: {counts:?}\n", film.reach(name));
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
