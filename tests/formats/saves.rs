use zandbak::formats::atomic;
use zandbak::{OpenOptions, World, materials};
use zandbak_compute::random::first_shade;

use crate::common::{WorldExt, cuboid, empty, run};
use crate::{Folder, assert_refused, scene};

const BUSY: &str = r#"
size = [96, 48, 64]
seed = 11
terrain = { height = 8 }
wind = { velocity = [8, 0, 0], gusts = 0.3 }
sky = { hour = 9.5, day_secs = 60 }
camera = { eye = [10.1, 60, 90], target = [40, 0, 30] }
beest = [{ at = [30, 40], scale = 0.45 }]
source = [{ material = "water", at = [70, 40, 12], radius = 2, rate = 3.5, until = 150 }]
drain = [{ box = { min = [0, 0, 0], max = [4, 48, 4] } }]
fill = [
    { material = "wood", box = { min = [8, 8, 2], max = [40, 20, 12] }, hollow = 2 },
    { material = "fire", box = { min = [10, 10, 4], max = [20, 14, 10] } },
]
"#;

#[test]
fn a_run_that_is_saved_and_loaded_halfway_ends_as_an_unbroken_one() {
    let (folder, start) = (Folder::new(), scene(BUSY));
    let halfway = run(start.clone(), 100);
    assert!(halfway.count("fire") > 0 && halfway.count("water") > 0);
    assert!(halfway.setting.herd.beests()[0].crank_turns() > 0.01);
    let loaded = folder.open("b.ZBK", folder.saved(&halfway, "a.zbk")).unwrap();
    assert_eq!((&loaded.cells, &loaded.setting), (&halfway.cells, &halfway.setting));
    assert_eq!(run(loaded, 100).hash().unwrap(), run(start, 200).hash().unwrap());
}

#[test]
fn a_save_keeps_its_own_materials_whatever_the_built_in_ones_are() {
    let changed = "[materials.sand]\ndensity = 700\n\
                   [materials.acid]\nphase = 'liquid'\ndensity = 1200\ncolors = ['#7fff00']";
    let mut world = empty([9, 9, 9]);
    world.set_materials(materials::with_text(&world.materials, "test", changed).unwrap()).unwrap();
    world.fill("acid", cuboid([0; 3], [9, 2, 9])).fill("sand", cuboid([0, 4, 0], [3, 6, 3]));
    let folder = Folder::new();
    let loaded = folder.open("b.zbk", folder.saved(&world, "a.zbk")).unwrap();
    assert_eq!((&loaded.materials, &loaded.cells), (&world.materials, &world.cells));
}

/// Never write this file again: a new version of the format gets a file and a test of its own.
#[test]
fn a_save_of_version_1_still_opens_and_runs() {
    let world = World::open("tests/data/version1.zbk", &OpenOptions::default()).unwrap();
    let setting = &world.setting;
    assert_eq!((world.cells.size(), setting.tick, setting.seed), ([48, 32, 40].into(), 30, 11));
    assert_eq!(["sand", "acid", "wood"].map(|name| world.count(name)), [3638, 20, 320]);
    assert_eq!((setting.sources.len(), setting.wind.velocity.x, setting.sky.hour), (1, 8.0, 9.5));
    assert_eq!(setting.camera.unwrap().eye, [10.0, 60.0, 90.0].into());
    let floor = (0..48).map(|x| glam::UVec3::new(x, 0, 39));
    assert!(floor.into_iter().all(|at| world.cells.get(at) % 4 == first_shade(at)));
    let turns = |world: &World| world.setting.herd.beests()[0].crank_turns();
    assert!(turns(&run(world.clone(), 30)) > turns(&world));
}

#[test]
fn shades_that_have_not_moved_cost_nothing() {
    let mut world = empty([128, 64, 128]);
    world.fill("sand", cuboid([0; 3], [128, 64, 128]));
    assert!(Folder::new().saved(&world, "a.zbk").len() < 8_000);
}

#[test]
fn a_save_from_a_newer_version_says_so() {
    let folder = Folder::new();
    let mut bytes = folder.saved(&empty([2, 2, 2]), "a.zbk");
    bytes[8] += 1;
    assert_refused(folder.open("a.zbk", bytes), "from a newer Zandbak");
}

#[test]
fn a_save_or_a_grid_cannot_be_resized() {
    let folder = Folder::new();
    for name in ["a.zbk", "a.npy"] {
        folder.saved(&empty([2, 3, 4]), name);
        assert!(World::open(folder.path(name), &OpenOptions::sized([2, 3, 4])).is_ok());
        assert!(World::open(folder.path(name), &OpenOptions::sized([4, 3, 2])).is_err());
    }
}

#[test]
fn a_write_that_fails_leaves_the_previous_file_and_nothing_else() {
    let folder = Folder::new();
    let path = folder.put("a.zbk", "previous");
    let failed = atomic::write(&path, |out| {
        out.write_all(&[0; 100_000])?;
        anyhow::bail!("the disk is full")
    });
    assert!(format!("{:#}", failed.unwrap_err()).contains("a.zbk: the disk is full"));
    assert_eq!(std::fs::read(&path).unwrap(), b"previous");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}
