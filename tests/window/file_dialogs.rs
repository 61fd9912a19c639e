//! The desktop's dialog, which here is a stand-in for zenity.

use std::fs;

use image::Rgb;

use crate::desk::{Desk, wait_for};
use crate::open_yard;

#[test]
fn the_desktops_dialog_chooses_the_file_and_cancelling_it_gives_the_window_back() {
    let desk = Desk::new();
    desk.stand_in_for_zenity("echo \"$@\" > asked; echo \"$PWD/chosen\"");
    let window = open_yard(&desk, "1");
    window.keys("n ctrl+shift+s");
    window.wait_for_title("chosen.zbk (paused)");
    let asked = fs::read_to_string(desk.path("asked")).unwrap();
    assert!(["--save", "yard.zbk", "*.zbk"].iter().all(|it| asked.contains(it)), "{asked}");

    desk.stand_in_for_zenity("touch cancelled; exit 1");
    window.keys("ctrl+o");
    wait_for("the dialog", || desk.path("cancelled").exists().then_some(()));
    window.wait_until_idle();
    window.keys("n");
    assert_eq!(window.saved("chosen.zbk").state.tick, 2);
}

#[test]
fn with_no_dialog_on_the_desktop_the_window_says_so_and_takes_a_typed_path() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    let alarming = || desk.screen().pixels().filter(|it| **it == Rgb([255, 140, 122])).count();
    assert_eq!(alarming(), 0);
    window.keys("ctrl+shift+s");
    wait_for("the message", || (alarming() > 0).then_some(()));
    window.enter("typed");
    desk.open("typed.zbk");
}
