use xxhash_rust::xxh3::xxh3_64;
use zandbak::internal::formats::atomic;
use zandbak::internal::world::materials;
use zandbak::{Flow, OpenOptions, Phase, Sky, Source, Viewpoint, Wind, World};
use zandbak_compute::materials::Color;
use zandbak_compute::random::first_shade;

use crate::common::{WorldExt, ball, cuboid, empty, run};
use crate::damage::{sealed, unsealed};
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

/// The two parts of a save's payload.
pub struct Unsealed {
    pub line: String,
    cells: Vec<u8>,
}

impl Unsealed {
    pub fn from(save: &[u8]) -> Self {
        let mut line = unsealed(save);
        let cells = line.split_off(line.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        Self { line: String::from_utf8(line).unwrap(), cells }
    }

    fn sealed(&self) -> Vec<u8> {
        sealed(&[self.line.as_bytes(), &self.cells].concat())
    }
}

#[test]
fn a_run_that_is_saved_and_loaded_halfway_ends_as_an_unbroken_one() {
    let (folder, start) = (Folder::new(), scene(BUSY));
    let halfway = run(start.clone(), 100);
    assert!(halfway.count("fire") > 0 && halfway.count("water") > 0);
    assert!(halfway.state.herd.beests()[0].crank_turns() > 0.01);
    let loaded = folder.open("b.ZBK", folder.saved(&halfway, "a.zbk")).unwrap();
    assert_eq!((&loaded.cells, &loaded.state), (&halfway.cells, &halfway.state));
    assert_eq!(run(loaded, 100).hash().unwrap(), run(start, 200).hash().unwrap());
}

#[test]
fn a_save_whose_beests_feel_a_great_deal_of_ground_opens_again() {
    let sunken = scene(
        "size = [320, 240, 240]\nbeest = [{ at = [160, 120], scale = 3.4 }]\n\
         fill = [{ material = 'water', box = { min = [0, 0, 0], max = [320, 240, 240] } }]",
    );
    let (folder, world) = (Folder::new(), run(sunken, 1));
    let save = folder.saved(&world, "a.zbk");
    assert!(Unsealed::from(&save).line.len() > 16 << 20);
    let loaded = folder.open("b.zbk", save).unwrap();
    assert!(loaded.state == world.state);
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
fn a_save_of_version_1_opens_whole() {
    let World { cells, materials, state, .. } =
        &World::open("tests/data/version1.zbk", &OpenOptions::default()).unwrap();
    assert_eq!((cells.size(), state.tick, state.seed), ([48, 32, 40].into(), 30, 11));
    let count = |id| cells.codes().iter().filter(|&&code| materials.id_of(code) == id).count();
    assert_eq!([2, 128, 10].map(count), [3638, 20, 320], "sand, acid and wood");
    let floor = (0..48).map(|x| glam::UVec3::new(x, 0, 39));
    assert!(floor.into_iter().all(|at| materials.identity(cells.get(at)) == (2, first_shade(at))));
    let identities =
        cells.codes().iter().flat_map(|&code| <[u8; 2]>::from(materials.identity(code)));
    assert_eq!(
        xxh3_64(&identities.collect::<Vec<_>>()),
        913_891_942_447_546_732,
        "every cell's material and variant"
    );

    let (set, acid) = (materials.set(), materials.find("acid").unwrap());
    assert_eq!((set.materials.len(), set.reactions.len()), (20, 49));
    assert_eq!((acid.id, acid.base.phase, acid.base.density), (128, Phase::Liquid, 1200.0));
    assert_eq!(acid.base.colors, [Color([0x7f, 0xff, 0]), Color([0x5f, 0xdf, 0])]);
    let first = &set.reactions[0];
    assert_eq!((first.rule.as_str(), first.chance), ("acid + wood -> air + smoke", 0.2));

    let source = Source { until: Some(20), ..Source::new(Flow::Emit(128), ball([44, 28, 3], 0.0)) };
    assert_eq!(state.sources, [source]);
    assert_eq!(state.wind, Wind { gusts: 0.3, ..Wind::steady([8.0, 0.0, 0.0].into()) });
    assert_eq!(state.sky, Sky { hour: 9.5, day_secs: 60.0, ..Sky::default() });
    let camera = Viewpoint { eye: [10.0, 60.0, 90.0].into(), target: [24.0, 0.0, 20.0].into() };
    assert_eq!(state.camera, Some(camera));

    let [beest] = state.herd.beests() else { panic!("it holds one beest") };
    assert_eq!(
        beest.position().to_array(),
        [21.818544604003776, 7.083386948654743, 21.501378344075693]
    );
}

#[test]
fn a_legend_of_over_256_entries_takes_two_bytes_a_cell() {
    let (folder, world) = (Folder::new(), scene(BUSY));
    let mut save = Unsealed::from(&folder.saved(&world, "a.zbk"));
    // Every entry moves up by 256, so each cell gains a high byte of 1.
    let legend = format!("\"legend\":[{}", "null,".repeat(256));
    save.line = save.line.replace("\"legend\":[", &legend);
    save.cells = save.cells.chunks(96).flat_map(|low| [low, &[1; 96]].concat()).collect();
    assert_eq!(folder.open("b.zbk", save.sealed()).unwrap().cells, world.cells);
}

#[test]
fn a_key_that_is_not_understood_is_refused_and_not_dropped() {
    let folder = Folder::new();
    let mut save = Unsealed::from(&folder.saved(&empty([2, 2, 2]), "a.zbk"));
    save.line = save.line.replacen('{', r#"{"tides":1,"#, 1);
    assert_refused(folder.open("b.zbk", save.sealed()), "unknown field `tides`");
}

#[test]
fn shades_that_have_not_moved_cost_nothing() {
    let mut world = empty([128, 64, 128]);
    world.fill("sand", cuboid([0; 3], [128, 64, 128]));
    let [full, bare] =
        [world, empty([128, 64, 128])].map(|it| Folder::new().saved(&it, "a.zbk").len());
    assert!(full < bare + 500, "{full} against {bare}");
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
