use glam::UVec3;
use zandbak::{OpenOptions, World};

use crate::common::{WorldExt, run, settle};
use crate::{Folder, assert_refused, scene};

fn filled_with(fills: &str) -> World {
    scene(&format!("size = [32, 32, 32]\nfill = [{fills}]"))
}

#[test]
fn a_scene_as_people_type_it_gives_the_same_world_as_a_clean_one() {
    let clean = "size = [40, 30, 40]\nseed = 3\n[terrain]\nheight = 6\n[wind]\nvelocity = [6.0, 0.0, 0.0]\n\
                 [[fill]]\nmaterial = \"sand\"\nsphere = { center = [9, 20, 9], radius = 6.0 }\ndensity = 0.5\n\
                 [[beest]]\nat = [20, 20]\nscale = 0.3\nlinkage = \"jansen\"\n";
    let typed = (clean.replace('\n', "\r\n").replace("6.0", "6").replace("30", "30.0"))
        .replace("sand", "Sand")
        .replace("jansen", "Jansen")
        .replace("[[fill]]", "[[Fill]]")
        .replace("center", "centre");
    let typed = Folder::new().open("A.TOML", format!("\u{feff}{typed}")).unwrap();
    assert_eq!(typed.hash().unwrap(), scene(clean).hash().unwrap());
}

#[test]
fn fills_apply_in_order_and_are_cut_at_the_edge() {
    let world = filled_with(
        "{ material = 'sand', box = { min = [-5, -5, 30], max = [2000000000, 3, 99] } },
         { material = 'water', box = { min = [0, 2, 0], max = [1, 4, 32] } },
         { material = 'wood', sphere = { center = [0, 31, 0], radius = 1 } },
         { material = 'ice', sphere = { center = [-900, 0, 0], radius = 40 }, rough = 3 }",
    );
    assert_eq!(["sand", "water", "wood", "ice"].map(|name| world.count(name)), [190, 64, 4, 0]);
}

#[test]
fn each_shape_holds_the_cells_that_its_keys_say() {
    for (keys, cells) in [
        ("at = [4, 5, 6]", 1),
        ("at = [4, 5, 6], radius = 1", 7),
        ("cylinder = { base = [9, 0, 9], height = 10, radius = 1 }", 50),
        ("cone = { base = [9, 0, 9], height = 3, radius = 2 }", 13 + 5 + 1),
        ("line = { from = [1, 1, 1], to = [20, 9, 4] }", 1 + 19 + 8 + 3),
        (
            "at = [20, 5, 10], radius = 1.1, ring = { count = 4, axis = [10, 10] }, over = 'air'",
            7 + 7 + 6 + 6,
        ),
        ("box = { min = [0, 0, 0], max = [10, 10, 10] }, hollow = 2", 1000 - 216),
        ("box = { min = [0, 0, 0], max = [6, 3, 6] }, taper = [3, 3]", 36 + 16 + 4),
        ("box = { min = [0, 0, 0], max = [6, 3, 6] }, over = 'wall'", 0),
    ] {
        assert_eq!(
            filled_with(&format!("{{ material = 'wood', {keys} }}")).count("wood"),
            cells,
            "{keys}"
        );
    }
    // Only a rigid line needs to be joined face to face.
    let line = filled_with("{ material = 'wall', line = { from = [1, 1, 1], to = [20, 9, 4] } }");
    assert_eq!(line.count("wall"), 20);
}

#[test]
fn a_rough_hollow_shape_holds_its_water() {
    let world = filled_with(
        "{ material = 'wall', at = [16, 18, 16], radius = 9, rough = 3, hollow = 1, inside = 'water' }",
    );
    let water = world.places("water");
    assert!(water.len() > 1000);
    assert_eq!(settle(world, 100).places("water"), water);
}

#[test]
fn cover_and_groups_follow_the_ground() {
    let world = scene(
        "size = [64, 32, 64]\nterrain = { height = 12 }\n\
         group = [{ at = [[5, 9], [40, 50]], fill = [{ material = 'wood', box = { min = [0, 0, 0], max = [1, 4, 1] } }] }]\n\
         fill = [{ material = 'grass.root', on = 'sand', box = { min = [0, 0, 0], max = [64, 32, 64] } }]",
    );
    let [sand, wood, grass] = ["sand", "wood", "grass"].map(|name| world.heights(name));
    assert_eq!([wood[9][5], wood[50][40]], [sand[9][5] + 4, sand[50][40] + 4]);
    assert_eq!((world.count("grass"), grass[7][30]), (64 * 64 - 2, sand[7][30] + 1));
}

#[test]
fn a_size_scales_a_scene_and_keeps_its_thin_walls() {
    let text = "size = [100, 100, 100]\ncamera = { eye = [0, 80, 0], target = [50, 0, 50] }\n\
                fill = [{ material = 'wall', box = { min = [50, 0, 0], max = [51, 50, 100] } }]";
    let world = World::from_scene(text, &OpenOptions::sized([10, 20, 30])).unwrap();
    assert_eq!((world.count("wall"), world.places("wall")[0]), (10 * 30, UVec3::new(5, 0, 0)));
    assert!(world.state.camera.unwrap().target.abs_diff_eq([5.0, 0.0, 15.0].into(), 1e-4));
}

#[test]
fn a_scene_builds_on_a_base_beside_it_with_its_own_materials() {
    let folder = Folder::new();
    let mut base =
        filled_with("{ material = 'wall', box = { min = [0, 0, 0], max = [32, 1, 32] } }");
    (base.state.tick, base.state.seed) = (40, 9);
    folder
        .put("acid.toml", "[materials.acid]\nphase = 'liquid'\ndensity = 1200\ncolors = ['#7f0']");
    for (name, clock) in [("base.zbk", (40, 9)), ("base.npy", (0, 0))] {
        folder.saved(&base, name);
        let text = format!(
            "base = '{name}'\nmaterials = 'acid.toml'\nfill = [{{ material = 'acid', at = [1, 0, 1] }}]"
        );
        let world = folder.open("a.toml", text).unwrap();
        assert_eq!((world.count("wall"), world.count("acid")), (1023, 1));
        assert_eq!((world.state.tick, world.state.seed), clock);
    }
}

#[test]
fn sources_and_drains_keep_their_timetable() {
    let world = scene(
        "size = [8, 32, 8]\nsource = [{ material = 'sand', at = [4, 30, 4], from = 10, until = 15 }]\n\
         drain = [{ box = { min = [0, 0, 0], max = [8, 1, 8] }, from = 80 }]",
    );
    assert_eq!([10, 11, 80, 90].map(|ticks| run(world.clone(), ticks).count("sand")), [0, 1, 5, 0]);
}

#[test]
fn a_wrong_scene_gives_its_line_and_the_nearest_name() {
    let fill = |keys: &str| format!("size = [8, 8, 8]\n[[fill]]\nmaterial = 'sand'\n{keys}");
    let table = |text: &str| format!("size = [8, 8, 8]\n{text}");
    let group = |keys: &str| table(&format!("[[group]]\n{keys}\nfill = []"));
    for (text, cause) in [
        ("seed = 1".into(), "a.toml: a scene needs `size` or `base`"),
        ("size = [8, 0, 8]".into(), "line 1: a world of 8x0x8"),
        ("base = 'a.toml'".into(), "line 1: a base cannot be another scene's file"),
        (table("materials = 'no.toml'"), "line 2: cannot read"),
        (
            table("source = [{ material = 'wood.ember', at = [1, 1, 1] }]"),
            "line 2: `wood.ember` is a state",
        ),
        (fill("at = [1.5, 1, 1]"), "line 2: with no `radius`, `at` is one cell"),
        (
            table(
                "[[group]]\nat = [[1, 1]]\non = 'ice'\nfill = [{ material = 'wod', at = [0, 0, 0] }]",
            ),
            "line 5: there is no material `wod`",
        ),
        (table("[terain]"), "line 2: unknown key `terain`; the nearest is `terrain`"),
        (
            table("[terrain]\nmaterial = 'watr'"),
            "line 3: there is no material `watr`; the nearest is `water`",
        ),
        (table("[terrain]\nheightmap = 'no.png'"), "line 3: cannot read"),
        (table("[fill]\nmaterial = 'sand'"), "line 2: expected a list"),
        (table("[[source]]\nat = [1, 1, 1]"), "line 2: the key `material` is missing"),
        (table("[sky]\nhour = 25"), "line 2: `hour` must be from 0 to 24, not 25"),
        (table("[sky]\nday_secs = 1e-320"), "line 2: `day_secs` must be 0, or at least a tick"),
        (
            table("[camera]\neye = [3e38, 0, 0]\ntarget = [0, 0, 0]"),
            "line 2: the camera is too far",
        ),
        (table("[[beest]]\nat = [1, 1]\nlinkage = 'jansn'"), "the nearest is `jansen`"),
        (
            group("at = [[1, 1]]\nbetween = [9, 2]"),
            "line 4: `between` takes the lower height first",
        ),
        (group(&format!("at = [{}]", "[1, 1],".repeat(10_001))), "line 2: a group has at most"),
        (fill("box = { min = [0, 0, 0], max = [4, 4, 4] }\ntaper = [-1, 0]"), "line 5: a `taper`"),
        (fill("at = [1, 1, 1]\nring = { count = 0, axis = [4, 4] }"), "line 5: a ring's `count`"),
        (table("[[beest]]\nat = [900, 1]"), "line 2: a beest's `at`"),
        (fill("bx = 1"), "line 4: unknown key `bx`; the nearest is `box`"),
        (fill(""), "line 2: give exactly one of"),
        (fill("at = [1, 1, 1]\ndensity = 50"), "line 5: `density` must be from 0 to 1"),
        (fill("at = [1, 1, 1]\nradius = -1"), "cannot be negative"),
        (fill("at = [1, 1, 1]\nradius = nan"), "line 5: this is too large, or not a number"),
        (fill("box = { min = [4, 4, 4], max = [8, 2, 8] }"), "is past its `max`"),
    ] {
        assert_refused(Folder::new().open("a.toml", text), cause);
    }
}

#[test]
fn a_size_does_not_hide_a_wrong_beest() {
    let text = "size = [256, 128, 256]\nbeest = [{ at = [99, 99], scale = -1 }]";
    let opened = World::from_scene(text, &OpenOptions::sized([64, 64, 64]));
    assert_refused(opened.map_err(|error| error.to_string()), "line 2: `scale` must be from");
}

#[test]
fn a_path_may_be_typed_as_on_windows_and_must_be_of_the_right_kind() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("parts")).unwrap();
    folder.put("parts/leg.toml", include_str!("../../worlds/linkages/klann.toml"));
    folder.saved(&filled_with(""), "parts/air.zbk");
    let open = |table: &str| folder.open("a.toml", format!("base = 'parts\\air.zbk'\n{table}"));
    let world = open(r"beest = [{ at = [16, 16], scale = 0.2, linkage = 'parts\leg.toml' }]");
    assert_eq!(world.unwrap().state.herd.beests().len(), 1);
    for (table, cause) in [
        ("terrain.heightmap = 'parts/air.zbk'", "a heightmap is one of .png, .jpg, .tif, .r16"),
        ("model = [{ file = 'parts/leg.toml' }]", "a model is one of .vox, .npy, .zbk, .obj"),
    ] {
        assert_refused(open(table), cause);
    }
}
