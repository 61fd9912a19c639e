//! Building with every tool.

use std::fs;

use glam::{UVec2, Vec3};
use zandbak::World;

use crate::common::{WorldExt, cuboid, empty};
use crate::desk::{Desk, Window, wait_for};
use crate::{YARD, hash, open_yard};

/// Whether every `x` in the range has a cell of the material.
fn spans(world: &World, material: &str, xs: std::ops::Range<u32>) -> bool {
    let places = world.places(material);
    xs.into_iter().all(|x| places.iter().any(|place| place.x == x))
}

#[test]
fn every_tool_edits_the_world_and_the_edits_replay() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.wait_for_title("yard.zbk (paused)");
    let bare = desk.open(YARD);

    window.drag_pixels(UVec2::new(30, 330), window.pixel_of([30.0, 8.0, 30.0]));
    assert_eq!(hash(&window.saved(YARD)), hash(&bare), "a drag from a panel painted");

    stamp_a_model(&desk, &window);
    pour_and_undo(&window, &bare);
    stroke_and_erase(&window);
    paint_on_a_slice(&window);
    build_and_copy(&window);
    place_a_source_and_a_beest(&window);
    blast(&window);
    let built = window.saved(YARD);

    window.keys("F8");
    let folder = desk.path("zandbak-001-replay");
    let notes = wait_for("the replay", || fs::read_to_string(folder.join("replay.txt")).ok());
    let arguments = notes.lines().next().unwrap().split(' ').skip(1);
    let replayed = desk.zandbak().current_dir(folder).args(arguments).output().unwrap();
    assert!(notes.contains(&hash(&built)), "{notes}");
    assert!(String::from_utf8_lossy(&replayed.stdout).contains(&hash(&built)), "{replayed:?}");

    window.keys("ctrl+Delete ctrl+shift+s");
    window.enter("cleared");
    assert_eq!(desk.open("cleared.zbk").counts().len(), 1);
    window.wait_for_title("cleared.zbk (paused)");
    window.keys("ctrl+o");
    let _copied = desk.copy(&format!("\"{}\"\0\n", desk.path(YARD).display()));
    window.keys("ctrl+v Return");
    window.wait_for_title("yard.zbk (paused)");
    assert_eq!(hash(&window.saved(YARD)), hash(&built));
    window.keys("ctrl+q");
    window.expect_clean_exit();
    assert_eq!((desk.errors().as_str(), desk.autosaves().len()), ("", 0));
}

fn blast(window: &Window) {
    let before = window.saved(YARD);
    window.keys("o");
    window.click([50.5, 8.0, 55.5]);
    let blasted = window.saved(YARD);
    let floor = |world: &World| world.cells.get([50, 7, 55].into());
    assert!(floor(&blasted) != floor(&before) && blasted.counts() == before.counts());
}

fn stamp_a_model(desk: &Desk, window: &Window) {
    let mut model = empty([5, 4, 3]);
    model.fill("grass", cuboid([0; 3], [5, 4, 3])).save(desk.path("hedge.vox")).unwrap();
    window.keys("ctrl+i");
    window.enter("hedge.vox");
    window.click([30.5, 8.0, 30.5]);
    let stamped = window.saved(YARD);
    assert_eq!(stamped.count("paint"), 60);
    let [red, green, _] = stamped.materials.color(stamped.cells.get([30, 9, 30].into()));
    assert!(green > red, "the model lost its colours");
    window.keys("ctrl+z g");
}

fn pour_and_undo(window: &Window, bare: &World) {
    window.click([20.5, 8.0, 20.5]);
    let poured = window.saved(YARD);
    let above = |place: &glam::UVec3| place.x.abs_diff(20) <= 3 && place.z.abs_diff(20) <= 3;
    assert!(poured.count("sand") > 30 && poured.places("sand").iter().all(above));

    window.keys("p");
    let has_landed = |world: &World| world.places("sand").iter().all(|place| place.y < 13);
    wait_for("the sand to land", || Some(window.saved(YARD)).filter(has_landed));
    window.keys("ctrl+z");
    assert_eq!(hash(&window.saved(YARD)), hash(bare));
    window.wait_for_title("yard.zbk (paused)");
    window.keys("ctrl+y");
    let redone = window.saved(YARD);
    assert!(has_landed(&redone) && redone.count("sand") == poured.count("sand"));
}

fn stroke_and_erase(window: &Window) {
    window.keys("b 1");
    window.drag([18.0, 8.0, 44.0], [58.0, 8.0, 44.0]);
    let stroked = window.saved(YARD);
    assert!(spans(&stroked, "wall", 18..58), "the stroke has a gap");
    assert!(stroked.places("wall").iter().all(|place| place.y < 12), "it climbed its own paint");

    window.keys("x bracketright bracketright bracketright");
    window.click([40.5, 10.0, 45.0]);
    window.keys("bracketleft bracketleft bracketleft");
    let erased = window.saved(YARD);
    assert!(!spans(&erased, "wall", 40..41) && erased.count("stone") < stroked.count("stone"));
    window.keys("ctrl+z");
    assert_eq!(hash(&window.saved(YARD)), hash(&stroked));
}

fn paint_on_a_slice(window: &Window) {
    // The slice goes through what the pointer was on in the last frame.
    window.keys("i");
    window.click([30.5, 8.0, 30.5]);
    window.wait_until_idle();
    window.keys("y b 3");
    window.click([50.5, 3.5, 31.0]);
    window.keys("y y y");
    let water = window.saved(YARD).places("water");
    let is_buried = |place: &glam::UVec3| place.y < 7 && place.z.abs_diff(30) <= 3;
    assert!(water.len() > 30 && water.iter().all(is_buried), "{water:?}");
}

fn build_and_copy(window: &Window) {
    window.keys("k 9");
    window.drag([44.5, 8.0, 8.5], [51.5, 8.0, 11.5]);
    let block = window.saved(YARD).count("wood");
    assert!((16 * 21..=16 * 45).contains(&block), "{block}");

    window.keys("c");
    window.drag([40.5, 8.0, 4.5], [56.5, 8.0, 16.5]);
    window.keys("t");
    window.click([30.5, 8.0, 32.5]);
    let stamped = window.saved(YARD);
    let copy: Vec<_> = stamped.places("wood").into_iter().filter(|place| place.x < 40).collect();
    let length = |axis: usize| {
        copy.iter().map(|at| at[axis]).max().unwrap()
            - copy.iter().map(|at| at[axis]).min().unwrap()
    };
    assert!(copy.len() as u64 == block && length(2) > length(0), "the copy was not turned");

    window.keys("l 7");
    window.drag([22.5, 8.0, 56.5], [50.5, 8.0, 56.5]);
    window.keys("r 1");
    window.click([36.5, 11.0, 56.5]);
    let lined = window.saved(YARD);
    assert!(spans(&lined, "snow", 22..33) && spans(&lined, "snow", 40..50));
    assert!(
        lined.count("wall") > stamped.count("wall")
            && lined.count("stone") == stamped.count("stone")
    );
}

fn place_a_source_and_a_beest(window: &Window) {
    window.keys("u 2");
    window.click([56.5, 8.0, 24.5]);
    window.keys("j");
    window.click([50.5, 8.0, 32.5]);
    window.keys("n n n n n n n n n n");
    let world = window.saved(YARD);
    assert_eq!((world.state.sources.len(), world.state.herd.beests().len()), (1, 1));

    let standing = world.state.herd.beests()[0].position().as_vec3();
    window.drag(standing.into(), (standing + Vec3::Y * 15.0).into());
    let lifted = window.saved(YARD).state.herd.beests()[0].position().as_vec3();
    assert!(lifted.y > standing.y + 8.0, "{standing} to {lifted}");
    window.keys("n n n");
}
