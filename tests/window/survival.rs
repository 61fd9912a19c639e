//! Nothing is lost, however the window is treated.

use zandbak::{OpenOptions, World};

use crate::common::WorldExt;
use crate::desk::{Desk, SIZE, wait_for};
use crate::{VIEWPOINT, YARD, hash, open_yard, validation};

/// In the panel on the right, at a scale of 0.75.
const PICTURE_SECTION: [u32; 2] = [700, 271];
const PIXELS_SLIDER: [u32; 2] = [740, 315];

#[test]
fn work_survives_a_kill_and_rough_handling() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.click([30.5, 8.0, 30.5]);
    let autosave = wait_for("an autosave", || desk.autosaves().pop());
    let work = World::open(autosave, &OpenOptions::default()).unwrap();
    assert!(work.count("sand") > 30);
    drop(window);

    let window = open_yard(&desk, "1.35");
    window.wait_for_title("yard.zbk (paused)");
    window.keys("Return");
    window.wait_for_title("untitled* (paused)");
    // Undoing the recovery would throw the only copy away.
    window.keys("ctrl+z");

    for size in [[1, 1], [333, 211], [2, 701], [1279, 3]] {
        window.resize(size.into());
        window.keys("F1 F3");
        window.wait_until_idle();
    }
    window.resize(SIZE);
    window.order("windowunmap --sync", "");
    window.order("windowmap --sync", "");
    window.focus();
    // The release of this key goes elsewhere. A camera that flew on would never go idle.
    desk.xdotool("keydown w");
    desk.xdotool("search --maxdepth 0 --name .* windowfocus --sync");
    desk.xdotool("keyup w");
    window.wait_until_idle();
    window.focus();

    // Quitting asks first, and saves when told to.
    window.keys("ctrl+q");
    window.wait_until_idle();
    window.keys("Return");
    window.enter("rescued");
    window.expect_clean_exit();
    assert_eq!(hash(&desk.open("rescued.zbk")), hash(&work));
    assert_eq!((desk.errors().as_str(), desk.autosaves().len()), ("", 0));
}

#[test]
fn the_settings_and_an_autosave_of_0_1_0_are_taken_up() {
    let (desk, old) = (Desk::new(), std::path::Path::new("tests/data/0.1.0"));
    std::fs::copy(old.join("settings.toml"), desk.path("config/zandbak/settings.toml")).unwrap();
    let folder = desk.path("data/zandbak/autosave");
    std::fs::create_dir_all(&folder).unwrap();
    for file in old.join("autosave").read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.join(file.file_name())).unwrap();
    }
    let window = open_yard(&desk, "1");
    window.wait_for_title("yard.zbk (paused)");
    window.keys("Return");
    window.wait_for_title("untitled* (paused)");
    window.keys("ctrl+s");
    window.enter("rescued");
    // The window wrote this replay of the same work.
    let notes = std::fs::read_to_string(old.join("replay/replay.txt")).unwrap();
    assert!(notes.contains(&hash(&desk.open("rescued.zbk"))));
    assert_eq!(desk.errors(), "");
}

#[test]
fn settings_with_a_mistake_are_reported_and_not_written_over() {
    let desk = Desk::new();
    let (file, text) = ("config/zandbak/settings.toml", "quality = 'low'\nautosave_sec = 5");
    desk.write(file, text);
    let window = open_yard(&desk, "0.75");
    window.wait_for_error("the nearest is `autosave_secs`");
    for pixel in [PICTURE_SECTION, PIXELS_SLIDER] {
        window.click_pixel(pixel);
    }
    window.wait_for_error("the settings were not saved");
    assert_eq!(std::fs::read_to_string(desk.path(file)).unwrap(), text);
}

#[test]
fn a_drag_straight_after_a_resize_goes_to_the_panel_that_has_moved_there() {
    let desk = Desk::new();
    let window = open_yard(&desk, "0.75");
    window.wait_until_idle();
    window.resize([1280, 720].into());
    window.wait_until_idle();
    let before = window.saved(YARD);
    window.while_stalled(|| {
        window.resize(SIZE);
        window.drag_pixels(PICTURE_SECTION.into(), SIZE / 2);
    });
    let after = window.saved(YARD);
    assert_eq!((hash(&after), after.state.camera), (hash(&before), before.state.camera));
}

#[test]
fn vulkans_validation_layers_have_nothing_to_say_of_the_window() {
    let desk = Desk::new();
    let mut command = desk.zandbak();
    validation::watch(command.args(["spout", "--size", "64x48x64"]), &desk.path(""));
    let window = desk.launch(&mut command, VIEWPOINT);
    window.click_pixel((SIZE / 2).into());
    window.keys("n n F3 F4 y ctrl+z F2 ctrl+s");
    window.enter("seen");
    desk.open("seen.zbk");
    window.keys("ctrl+q");
    window.expect_clean_exit();
    validation::assert_silent(&desk.path(""));
}
