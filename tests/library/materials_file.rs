//! Users' own materials, and the mistakes that they can make in them.

use crate::common::*;
use zandbak::internal::world::materials::{built_in, with_text};
use zandbak::{Flow, Materials, Source, World};

const ACID: &str = r##"[materials.acid]
phase = "liquid"
density = 1200
colors = ["#7fff00", "#5fdf00"]

[[reactions]]
rule = "acid + wood -> air + smoke"
chance = 0.2
"##;

fn load(text: &str) -> anyhow::Result<Materials> {
    with_text(&built_in()?, "mine.toml", text)
}

fn world_with(text: &str, size: [u32; 3]) -> World {
    World::empty(size.into(), load(text).expect("the materials are valid"))
        .expect("the size is valid")
}

#[test]
fn built_in_ids_never_change() {
    let names = "air wall sand water fire smoke steam snow grass topgrass wood wet_sand oil lava stone glass ice paint leaves packed_sand";
    for (id, name) in (0..).zip(names.split(' ')) {
        assert_eq!(built_in().unwrap().find(name).unwrap().id, id);
    }
}

#[test]
fn acid_eats_wood_one_for_one() {
    let mut world = world_with(ACID, [16, 24, 16]);
    assert_eq!(world.id("acid"), 128);
    world.fill("wood", cuboid([0; 3], [16, 8, 16])).fill("acid", cuboid([0, 8, 0], [16, 10, 16]));
    let world = settle(world, 3_000);
    assert_eq!((world.count("acid"), world.count("wood")), (0, 16 * 6 * 16));
}

#[test]
fn a_reaction_happens_as_often_as_its_chance_says() {
    let solid = |name: &str| format!("[materials.{name}]\nphase = 'solid'\ncolors = ['#fff']\n");
    let rules = [("a -> air", 0.3), ("b -> air", 0.004), ("c over wall -> air + _", 0.1)];
    let rules =
        rules.map(|(rule, chance)| format!("[[reactions]]\nrule = '{rule}'\nchance = {chance}\n"));
    let mut world =
        world_with(&(["a", "b", "c"].map(solid).concat() + &rules.concat()), [202, 14, 202]);
    for (name, y) in [("a", 2), ("b", 5), ("wall", 8), ("c", 9)] {
        world.fill(name, cuboid([1, y, 1], [201, y + 1, 201]));
    }
    let world = run(world, 4);
    // A stacked pair shares a block on every other tick.
    for (name, expected) in
        [("a", 0.7_f64.powi(4)), ("b", 0.996_f64.powi(4)), ("c", 0.9_f64.powi(2))]
    {
        let left = world.count(name) as f64 / 40_000.0;
        assert!(
            ((1.0 - left) / (1.0 - expected) - 1.0).abs() < 0.1,
            "{name}: {left}, not {expected}"
        );
    }
}

#[test]
fn a_wildcard_spares_wall_and_a_new_burnable_burns() {
    let text = ACID.replace("acid + wood -> air + smoke", "acid + !acid & !air -> _ + air")
        + "[materials.paper]\nphase = 'solid'\ncolors = ['#fff']\nproperties = ['Burnable']";
    let mut world = world_with(&text, [16, 24, 8]);
    world.fill("wall", cuboid([0; 3], [16, 2, 8])).fill("stone", cuboid([0, 2, 0], [16, 4, 8]));
    world.fill("acid", cuboid([0, 4, 0], [16, 6, 8]));
    world
        .fill("fire", cuboid([0, 20, 0], [16, 23, 8]))
        .fill("paper", cuboid([0, 23, 0], [16, 24, 8]));
    let world = settle(world, 3_000);
    assert_eq!(["wall", "stone", "paper"].map(|name| world.count(name)), [256, 0, 0]);
}

#[test]
fn sixty_four_materials_fit_and_unused_ones_leave_the_hash_alone() {
    let phases = ["gas", "liquid", "powder", "solid"];
    let extra = |at: usize| {
        format!(
            "[materials.m{at}]\nphase = '{}'\ndensity = {}\ncolors = ['#123']\n",
            phases[at % 4],
            0.5 + 170.0 * at as f64
        )
    };
    let hashes = [String::new(), (0..63).map(extra).collect::<String>() + ACID].map(|text| {
        let mut world = world_with(&text, [40, 40, 40]);
        for name in ["sand", "water", "fire", "wood", "grass", "oil", "lava", "snow"] {
            world.sprinkle(name, ball([20, 20, 20], 16.0), 0.1);
        }
        run(world, 100).hash().unwrap()
    });
    assert_eq!(hashes[0], hashes[1]);

    let greedy =
        |at| format!("[materials.g{at}]\nphase = 'solid'\nlevels = 200\ncolors = ['#123']\n");
    let error = load(&(0..10).map(greedy).collect::<String>()).unwrap_err().to_string();
    for part in ["mine.toml, line", "there is no room", "`g0` 50, `g1` 50", " others "] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_file_changes_a_material_or_a_rule_by_name() {
    let text =
        "[materials.Snow]\ncolors = ['#f00']\n[[reactions]]\nrule = 'Smoke->air'\nchance = 0";
    let (old, new) = (built_in().unwrap(), load(text).unwrap());
    let snow = new.find("snow").unwrap();
    assert_eq!((snow.id, snow.base.density), (old.find("snow").unwrap().id, 300.0));
    assert_eq!(new.color(new.base(snow.id).unwrap().new_cell(0)), [255, 0, 0]);

    let mut world = world_with(text, [8, 8, 8]);
    world.fill("smoke", cuboid([0; 3], [8, 2, 8]));
    assert_eq!(run(world, 200).count("smoke"), 128);
}

#[test]
fn a_file_as_people_type_it_reads_as_a_clean_one() {
    let typed = format!(
        "\u{feff}{}",
        ACID.replace('\n', "\r\n")
            .replace("materials.acid", "materials.Acid")
            .replace("1200", "1200.0")
            .replace("liquid", "Liquid")
    );
    assert_eq!(load(&typed).unwrap(), load(ACID).unwrap());
}

#[test]
fn a_mistake_gets_its_line_and_the_nearest_name() {
    let mistakes = [
        ("+ wood", "+ wod", "line 7", "`wood`"),
        ("+ wood", "+ burnible", "line 7", "`burnable`"),
        ("+ wood", "+ wood.embers", "line 7", "`ember`"),
        ("+ wood", "ovre wood", "line 7", "`over`"),
        ("+ wood", "+ wood.ember[9]", "line 7", "from 0 to 3"),
        ("+ smoke", "+ burnable", "line 7", "property"),
        (" + smoke", "", "line 7", "`air` for one that vanishes"),
        ("->", "=", "line 7", "`->`"),
        ("0.2", "20", "line 8", "from 0 to 1"),
        ("+ smoke", "+ $3", "line 7", "`$2`"),
        ("+ smoke", "+ gas", "line 7", "name a material"),
        ("chance = 0.2", "seconds = 0", "line 8", "above 0"),
        ("0.2", "0.2\nseconds = 1", "line 9", "one of `chance`"),
        ("chance = 0.2", "after = 9", "line 8", "a rule of one cell"),
        (" + wood -> air + smoke\"\nchance", " -> air\"\nafter", "line 8", "`levels`"),
        ("0.2", "0.2\ntemperature = { min = 9, max = 8 }", "line 9", "`min` or `max`"),
        ("0.2", "0.2\nneighbours = [{ of = 'wod' }]", "line 9", "`wood`"),
        ("0.2", "0.2\nneighbours = [{ of = 'wood', max = 27 }]", "line 9", "0 to 26"),
        ("0.2", "0.2\nneighbours = [{ of = 'wood', around = 'acid' }]", "line 9", "`$2`"),
        ("0.2", "0.2\nblast = 17", "line 9", "from 1 to 16"),
        ("0.2", "0.2\nthrow = { up = 31 }", "line 9", "at most 30 m/s"),
        ("wood -> air + smoke\"", "paint[n] -> air + smoke\"\nblast = 1", "line 7", "at most 15"),
        ("liquid", "liqiud", "line 2", "`liquid`"),
        ("density = 1200", "densty = 1200", "line 3", "`density`"),
        ("density = 1200", "density = -1", "line 3", "above 0"),
        (
            "acid]\nphase = \"liquid\"\ndensity = 1200",
            "bile]\nphase = 'liquid'",
            "line 1",
            "`density` is missing",
        ),
        ("density = 1200", "density = 1200\nid = 2", "line 4", "belongs to `sand`"),
        ("#5fdf00", "green", "line 4", "#rrggbb"),
        ("materials.acid", "materials.'my acid'", "line 1", "a name is"),
        ("acid]", "acid]\nconductivity = -1", "line 2", "from 0 to"),
        ("acid]", "acid]\nfreezes = { at = 5, into = 'ise' }", "line 2", "the nearest is `ice`"),
        ("acid]", "acid]\nboils = { at = 9000, into = 'steam' }", "line 2", "to 3500 °C"),
    ];
    for (right, wrong, line, cause) in mistakes {
        let error = load(&ACID.replace(right, wrong)).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("mine.toml, {line}:")) && error.contains(cause),
            "{wrong}: {error}"
        );
    }
}

#[test]
fn many_rules_for_one_cell_take_their_chances_in_order() {
    let products = ["stone", "glass", "ice", "wood", "leaves", "wall", "paint"];
    let rules =
        products.map(|product| format!("[[reactions]]\nrule='seed -> {product}'\nchance=0.3\n"));
    let seed = "[materials.seed]\nphase='solid'\ncolors=['#888']\n";
    let mut world = world_with(&format!("{seed}{}", rules.concat()), [48; 3]);
    world.fill("seed", cuboid([0; 3], [48; 3]));
    let world = settle(world, 200);
    for (earlier, product) in (0..).zip(products) {
        let share = 0.3 * 0.7_f64.powi(earlier) / (1.0 - 0.7_f64.powi(7));
        let ratio = world.count(product) as f64 / 48_f64.powi(3) / share;
        assert!((0.94..1.06).contains(&ratio), "{product}: {ratio}");
    }
}

#[test]
fn each_material_of_the_library_steps_aside_for_a_name_a_property_or_an_id() {
    let built_in = built_in().unwrap();
    let solid = "phase = 'solid'\ncolors = ['#fff']";
    for (at, own) in built_in.set().materials.iter().filter(|it| it.in_library).enumerate() {
        let (name, id) = (own.name.to_uppercase(), own.id);
        let (text, expected) = match at % 3 {
            0 => (format!("[materials.{name}]\n{solid}"), 128),
            1 => (format!("[materials.mine]\n{solid}\nstates.s.properties = ['{name}']"), 128),
            _ => (format!("[materials.mine]\n{solid}\nid = {id}"), id),
        };
        let materials = load(&text).unwrap();
        assert!(materials.find(&name).ok().is_none_or(|it| !it.in_library), "{text}");
        assert_eq!(materials.set().materials.len(), built_in.set().materials.len());
        // None of its rules is left to change the user's material, or to make it.
        let others = materials.codes_where(|form| form.id != expected);
        let made = materials.reachable_from(others);
        assert_eq!(made, others, "{text}");
        let mine = materials.codes_where(|form| form.id == expected || form.id == 0);
        assert_eq!(materials.reachable_from(mine), mine, "{text}");
    }
}

#[test]
fn the_library_has_no_property_that_a_user_could_have_chosen() {
    assert_eq!(built_in().unwrap().set().properties, ["burnable", "flaming", "plantable"]);
}

#[test]
fn a_table_that_is_not_whole_amends_the_library() {
    let materials = load("[materials.salt]\ncolors = ['#f00']").unwrap();
    let salt = materials.find("salt").unwrap();
    assert_eq!(
        (salt.id, salt.base.colors.len()),
        (built_in().unwrap().find("salt").unwrap().id, 1)
    );
    assert!(!materials.encounters_of(salt.id).is_empty());
}

#[test]
fn switching_off_a_rule_of_the_core_takes_the_outcomes_that_the_library_gave_it() {
    let leaves_ash = |text| {
        let materials = load(text).unwrap();
        let [grass, ash] = ["grass", "ash"].map(|name| materials.find(name).unwrap().id);
        let burning = materials
            .codes_where(|form| form.id == grass && form.state.as_deref() == Some("burning"));
        materials.reachable_from(burning).holds_all(materials.codes_where(|form| form.id == ash))
    };
    assert!(leaves_ash(""));
    assert!(!leaves_ash("reactions = [{ rule = 'grass.burning -> smoke', chance = 0 }]"));
}

#[test]
fn a_world_keeps_its_cells_and_sources_when_a_file_takes_over_a_material_of_the_library() {
    let mut world = empty([4; 3]);
    world.fill("acid", cuboid([0; 3], [4, 1, 4])).fill("salt", cuboid([0, 1, 0], [4, 2, 4]));
    world.state.sources.push(Source::new(Flow::Emit(world.id("acid")), ball([1, 3, 1], 0.0)));
    let thief = format!(
        "materials.a = {{ id = {}, phase = 'solid', colors = ['#fff'] }}",
        world.id("salt")
    );
    let refusal = world.set_materials(load(&thief).unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("`salt`"), "{refusal}");

    let unused = "\n[materials.b]\nphase = 'solid'\ncolors = ['#fff']\nproperties = ['moss']";
    world.set_materials(load(&format!("{ACID}{unused}")).unwrap()).unwrap();
    assert_eq!((world.count("acid"), world.count("salt")), (16, 16));
    assert_eq!(world.state.sources[0].flow, Flow::Emit(128));
}

#[test]
fn a_material_may_have_the_name_of_a_phase_and_no_built_in_rule_takes_it_for_one() {
    let told = ["gas", "liquid", "powder", "solid", "other"].map(|name| {
        let materials = load(&format!("[materials.{name}]\nphase = 'solid'\ncolors = ['#fff']"));
        let materials = materials.unwrap();
        let partners = |id| materials.encounters_of(id).into_iter().map(|it| it.partners);
        Vec::from_iter((0..=128).filter(|&id| materials.get(id).is_some()).flat_map(partners))
    });
    assert!(told.iter().all(|it| *it == told[4]));
}
