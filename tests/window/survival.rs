//! Nothing is lost, however the window is treated.

use zandbak::{OpenOptions, World};

use crate::common::WorldExt;
use crate::desk::{Desk, SIZE, Window, wait_for};
use crate::{VIEWPOINT, YARD, hash, open_yard, validation};

/// In the panel on the right, at a scale of 0.75.
const PICTURE_SECTION: [u32; 2] = [700, 314];
const PIXELS_SLIDER: [u32; 2] = [740, 358];

#[test]
fn work_survives_a_kill_and_rough_handling() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.keys("b");
    window.click([30.5, 8.0, 30.5]);
    let autosave = wait_for("an autosave", || desk.autosaves().pop());
    let work = World::open(autosave, &OpenOptions::default()).unwrap();
    assert!(work.count("sand") > 10);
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
fn a_signal_to_end_keeps_the_work_since_the_last_autosave() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let desk = Desk::new();
        desk.write("config/zandbak/settings.toml", "quality = 'low'\nautosave_secs = 9999");
        let window = open_yard(&desk, "1");
        window.keys("b");
        window.click([30.5, 8.0, 30.5]);
        let autosave = wait_for("an autosave", || desk.autosaves().pop());
        let water = || World::open(&autosave, &OpenOptions::default()).unwrap().count("water");
        window.keys("3");
        window.click([50.5, 8.0, 30.5]);
        window.wait_until_idle();
        assert_eq!(water(), 0);
        window.signal(signal);
        window.expect_status(status);
        assert!(water() > 10 && desk.errors().contains("will offer your unsaved work"));
    }
}

#[test]
fn a_second_window_asks_before_it_saves_over_the_first_ones_work() {
    let desk = Desk::new();
    let [first, second] = [(); 2].map(|()| open_yard(&desk, "1"));
    let build = |window: &Window, material: &str| {
        window.focus();
        window.keys(&format!("b {material}"));
        window.click([30.5, 8.0, 30.5]);
        window.wait_for_title("yard.zbk* (paused)");
    };
    build(&first, "1");
    // Its own save is no reason to ask.
    first.keys("ctrl+s ctrl+s");
    first.wait_for_title("yard.zbk (paused)");
    first.keys("ctrl+q");
    first.expect_clean_exit();

    build(&second, "2");
    second.keys("ctrl+s");
    second.wait_until_idle();
    second.keys("Return");
    second.enter("mine");
    let walls_and_sand = |name| ["wall", "sand"].map(|it| desk.open(name).count(it) > 0);
    assert_eq!([YARD, "mine.zbk"].map(walls_and_sand), [[true, false], [false, true]]);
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
