//! Keys of a scene that are set from outside.

use zandbak::{OpenOptions, World};

use crate::common::WorldExt;
use crate::{Folder, assert_refused, scene};

const BOXES: &str = "size = [8, 8, 8]\n\
    [[fill]]\nmaterial = 'sand'\nbox = { min = [0, 0, 0], max = [4, 4, 4] }\n\
    [[fill]]\nmaterial = 'wood'\nbox = { min = [0, 0, 0], max = [2, 2, 2] }\n";

fn setting(settings: &[&str]) -> OpenOptions {
    OpenOptions {
        set: settings.iter().map(|&text| text.into()).collect(),
        ..OpenOptions::default()
    }
}

fn set(settings: &[&str]) -> Result<World, String> {
    World::from_scene(BOXES, &setting(settings)).map_err(|error| format!("{error:#}"))
}

#[test]
fn a_key_is_replaced_or_added_at_any_depth_and_the_last_wins() {
    for (settings, counts) in [
        (&["fill[0].box.max.1=3"][..], [40, 8, 0]),
        (&["FILL.1.material = \"ice\""], [56, 0, 8]),
        (&["fill.1.material=water", "fill.1.material=ice"], [56, 0, 8]),
        (&["fill.0={ material = 'ice', box = { min = [0,0,0], max = [3,3,3] } }"], [0, 8, 19]),
        (&["fill.2.material=ice", "fill.2.at=[0, 0, 0]"], [56, 7, 1]),
        (&["fill=[]"], [0, 0, 0]),
    ] {
        let world = set(settings).unwrap();
        assert_eq!(["sand", "wood", "ice"].map(|name| world.count(name)), counts, "{settings:?}");
    }
    let world = set(&["source.0.material=sand", "source.0.at=[1,7,1]", "sky.hour=3"]).unwrap();
    assert_eq!((world.state.sources.len(), world.state.sky.hour), (1, 3.0));
}

#[test]
fn a_bad_setting_is_named_with_its_cause() {
    for (setting, cause) in [
        ("seed", "write it as KEY=VALUE"),
        ("=3", "write it as KEY=VALUE"),
        ("sed=3", "unknown key `sed`; the nearest is `seed`"),
        ("seed=many", "expected a whole number"),
        ("size=[1,2", "unclosed array"),
        ("size.0.x=1", "`x` is looked for in a plain integer"),
        ("fill.material=ice", "`material` is in a list of 2"),
        ("fill.3.material=ice", "there is no item 3"),
        ("fill.0.material=snad", "there is no material `snad`"),
        ("sky.hour=25", "`hour` must be from 0 to 24"),
    ] {
        assert_refused(set(&["wind.gusts=0", setting]), &format!("with --set {setting}: {cause}"));
    }
}

#[test]
fn a_save_is_the_base_of_the_scene_that_is_set() {
    let folder = Folder::new();
    let path = folder.put("it's.zbk", folder.saved(&scene(BOXES), "a.zbk"));
    let world = World::open(path, &setting(&["wind.velocity=[3,0,0]"])).unwrap();
    assert_eq!((world.count("wood"), world.state.wind.velocity.x), (8, 3.0));
}

#[test]
fn one_number_is_set_in_a_list_that_is_left_to_its_default() {
    let velocity = |settings| set(settings).unwrap().state.wind.velocity.to_array();
    assert_eq!(velocity(&["wind.velocity.0=9"]), [9.0, 0.0, 0.0]);
    assert_eq!(velocity(&["Wind.velocity[2]=4", "wind.velocity.0=9"]), [9.0, 0.0, 4.0]);
    let folder = Folder::new();
    let path = folder.put("a.vox", folder.saved(&scene(BOXES), "b.vox"));
    for at in ["model.at.1=3", "model.0.at.1=3"] {
        assert_eq!(World::open(&path, &setting(&[at])).unwrap().cells.size().y, 3 + 4);
    }
}

#[test]
fn errors_in_a_world_that_is_no_scene_cite_no_line_and_say_what_a_base_keeps() {
    let folder = Folder::new();
    for name in ["a.zbk", "a.vox", "a.png", "a.glb"] {
        scene(BOXES).save(folder.path(name)).unwrap();
    }
    folder.put("a.toml", "base = 'a.zbk'");
    for (name, typed, is_of_base) in [
        ("a.zbk", "source.0.rate=5", true),
        ("a.zbk", "beest.1.legs=4", true),
        ("a.toml", "drain.rate=5", true),
        ("a.zbk", "size=[9,9,9]", false),
        ("a.vox", "size=[2,2,2]", false),
        ("a.png", "terrain.dunes=3", false),
        ("a.glb", "model.height=0", false),
    ] {
        let error = World::open(folder.path(name), &setting(&[typed])).expect_err(typed);
        let message = format!("{error:#}");
        assert!(message.contains(&format!("{name}, with --set {typed}: ")), "{message}");
        assert!(!message.contains("line 1"), "{message}");
        assert_eq!(message.contains("`remove_source`"), is_of_base, "{message}");
    }
}
