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
