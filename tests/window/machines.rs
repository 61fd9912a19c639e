//! Keyboards and screens unlike the usual ones.

use crate::common::WorldExt;
use crate::desk::{Desk, wait_for};
use crate::{VIEWPOINT, YARD, open_yard, write_yard};

/// X's codes for keys, by what a US keyboard has in their place.
const E: &str = "26";
const S: &str = "39";
const V: &str = "55";
const PERIOD: &str = "60";

fn set_layout(desk: &Desk, layout: &str) {
    assert!(desk.command("setxkbmap").args(layout.split(' ')).status().unwrap().success());
}

#[test]
fn a_command_on_a_key_that_moves_is_not_lost() {
    let desk = Desk::new();
    set_layout(&desk, "us -variant colemak");
    let window = open_yard(&desk, "1");
    // Colemak has R there, for Replace, which alone turns the floor to sand.
    window.keys(&format!("2 {S}"));
    window.click([30.5, 8.0, 30.5]);
    let replaced = window.saved(YARD);
    assert!(replaced.count("sand") > 0 && replaced.places("sand").iter().all(|at| at.y < 8));

    // The same key moves a flying camera back.
    window.keys("m");
    desk.xdotool(&format!("keydown {S}"));
    let has_backed =
        || window.saved(YARD).state.camera.filter(|it| it.eye.z > VIEWPOINT.eye.z + 1.0);
    wait_for("the camera to move", has_backed);
    desk.xdotool(&format!("keyup {S}"));
    drop(window);

    // Bépo has P there.
    set_layout(&desk, "fr -variant bepo");
    let window = open_yard(&desk, "1");
    window.keys(E);
    window.wait_for_title("yard.zbk");
}

#[test]
fn a_russian_keyboard_has_signs_and_pastes() {
    let desk = Desk::new();
    set_layout(&desk, "ru");
    let window = open_yard(&desk, "1");
    let _copied = desk.copy("двор");
    window.keys(&format!("{PERIOD} {PERIOD} ctrl+shift+{S} ctrl+{V} Return"));
    assert_eq!(desk.open("двор.zbk").state.tick, 2);
}

#[test]
fn the_first_window_fits_a_small_screen() {
    let desk = Desk::new();
    write_yard(&desk);
    let window = desk.start(desk.zandbak().arg(YARD).env("WINIT_X11_SCALE_FACTOR", "2"), VIEWPOINT);
    let geometry = window.order("getwindowgeometry", "");
    assert!(geometry.ends_with("Geometry: 1088x612"), "{geometry}");
}
