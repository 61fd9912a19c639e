//! Finding a material among many, and choosing a world from its picture.

use std::fs;

use crate::common::WorldExt;
use crate::desk::Desk;
use crate::{VIEWPOINT, YARD, open_yard, write_yard};

/// In the picker, and in the pictures of the worlds.
const KEY_3: [u32; 2] = [517, 203];
const SPOUT: [u32; 2] = [340, 356];

#[test]
fn one_of_sixty_materials_is_found_by_typing_and_keeps_its_number_key() {
    let desk = Desk::new();
    let ore = |at| {
        format!(
            "materials.ore{at} = {{ phase = 'solid', colors = ['#b87'], description = 'No. {at}' }}\n"
        )
    };
    desk.write("ores.toml", &String::from_iter((10..50).map(ore)));
    write_yard(&desk);
    let launch = || desk.launch(desk.zandbak().args([YARD, "--materials", "ores.toml"]), VIEWPOINT);
    let window = launch();
    window.keys("b slash s o l i d space 4 7");
    window.click_pixel(KEY_3);
    window.keys("Return");
    window.click([30.5, 8.0, 30.5]);
    let first = window.saved(YARD).count("ore47");
    assert!(first > 0);
    window.keys("ctrl+q");
    window.expect_clean_exit();
    assert!(
        fs::read_to_string(desk.path("config/zandbak/settings.toml")).unwrap().contains("ore47")
    );

    let window = launch();
    window.keys("b 3");
    window.click([40.5, 8.0, 40.5]);
    assert!(window.saved(YARD).count("ore47") > first);
    // Other materials' descriptions have this word too.
    window.keys("slash");
    window.enter("Water");
    window.click([22.5, 8.0, 40.5]);
    assert!(window.saved(YARD).count("water") > 0);
}

#[test]
fn a_world_opens_from_its_picture() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.keys("ctrl+b");
    window.click_pixel(SPOUT);
    window.wait_for_title("spout (paused)");
}
