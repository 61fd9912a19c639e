//! Heating and cooling, and seeing it.

use glam::UVec2;
use image::{GenericImageView, Rgb};

use crate::desk::{Desk, wait_for};
use crate::{YARD, open_yard};

/// Near the top of its range, in panels of three quarters of their size.
const AIR_SLIDER: [u32; 2] = [780, 187];

#[test]
fn the_tools_and_the_air_change_the_temperature_and_the_window_shows_it() {
    let desk = Desk::new();
    let window = open_yard(&desk, "0.75");
    let (cell, pixel) = ([40, 7, 40].into(), window.pixel_of([40.5, 8.0, 40.5]));
    let hold_until = |what, is_reached: fn(Rgb<u8>) -> bool| {
        desk.xdotool("mousedown 1");
        wait_for(what, || is_reached(desk.screen()[pixel.into()]).then_some(()));
        desk.xdotool("mouseup 1");
    };
    let reading = || {
        window.wait_until_idle();
        desk.screen().view(600, 0, 200, 18).to_image()
    };
    window.keys("F4 semicolon");
    window.point_at(pixel);
    let at_rest = reading();

    // The first use starts time, without which holding would do nothing.
    hold_until("yellow heat, or more", |Rgb([r, ..])| r > 200);
    window.keys("p");
    assert!(window.saved(YARD).temperatures().at(cell) > 40.0);
    assert!(reading() != at_rest, "the menu bar gives the same temperature");

    window.keys("ctrl+z apostrophe p");
    hold_until("frost", |Rgb([r, _, b])| r < 60 && b > 150);
    window.keys("p");
    assert!(window.saved(YARD).temperatures().at(cell) < -15.0);

    // Undo pauses, so the view must follow the slider with no tick.
    window.keys("ctrl+z");
    window.click_pixel(AIR_SLIDER);
    window.point_at(UVec2::ZERO);
    assert!(window.saved(YARD).temperatures().at(cell) > 45.0);
    let is_green =
        || matches!(desk.screen()[pixel.into()], Rgb([r, g, b]) if g > r.max(b).saturating_add(30));
    wait_for("warm air to show", || is_green().then_some(()));
    window.keys("Escape");
    wait_for("the picture", || (!is_green()).then_some(()));
    assert_eq!(desk.errors(), "");
}
