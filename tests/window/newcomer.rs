//! What someone who has read no manual tries first.

use glam::UVec2;
use image::Rgb;
use zandbak::{Camera, OpenOptions, Viewpoint, World};

use crate::common::{WorldExt, cuboid, empty};
use crate::desk::{Desk, SIZE, wait_for};
use crate::{VIEWPOINT, YARD, open_yard};

const FILE_MENU: [u32; 2] = [32, 12];
/// In the open File menu. With that closed, it is the button for smoke.
const SAVE_AS: [u32; 2] = [60, 112];
const PLAY: [u32; 2] = [500, 527];

#[test]
fn the_first_pour_starts_time_and_a_later_one_respects_a_pause() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.click([30.5, 8.0, 30.5]);
    let has_landed = |world: &World| world.places("sand").iter().any(|place| place.y == 8);
    wait_for("the sand to land", || Some(window.saved(YARD)).filter(has_landed));
    window.keys("p");
    window.click([40.5, 8.0, 30.5]);
    window.wait_for_title("yard.zbk* (paused)");
}

#[test]
fn escape_closes_a_menu_and_a_click_that_closes_one_is_not_lost() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.keys("b");
    window.click_pixel(FILE_MENU);
    window.keys("Escape");
    window.click_pixel(SAVE_AS);
    window.click_pixel(FILE_MENU);
    window.click([40.5, 8.0, 30.5]);
    assert!(window.saved(YARD).count("smoke") > 0);
    window.click_pixel(FILE_MENU);
    window.click_pixel(PLAY);
    window.wait_for_title("yard.zbk");

    // Its own items still work.
    window.click_pixel(FILE_MENU);
    window.click_pixel(SAVE_AS);
    window.enter("other");
    desk.open("other.zbk");
}

#[test]
fn a_key_that_is_down_as_the_focus_comes_is_still_heard() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.while_stalled(|| {
        desk.xdotool("windowfocus 0");
        window.order("windowfocus", "");
        window.click_pixel(FILE_MENU);
        desk.xdotool("keydown Escape");
    });
    std::thread::sleep(std::time::Duration::from_millis(300));
    desk.xdotool("keyup Escape");
    // With the menu still open, this would open a dialog that takes the keys.
    window.click_pixel(SAVE_AS);
    assert_eq!(window.saved(YARD).count("smoke"), 0);
}

#[test]
fn a_model_opens_with_room_to_pour_and_as_a_stamp_shows_itself() {
    let desk = Desk::new();
    let mut model = empty([9, 12, 9]);
    model.fill("grass", cuboid([0; 3], [9, 12, 9])).save(desk.path("hedge.vox")).unwrap();
    let window = open_yard(&desk, "1");
    window.keys("ctrl+i");
    window.enter("hedge.vox");
    window.point_at(window.pixel_of([30.5, 8.0, 30.5]));
    let inside = window.pixel_of([30.5, 14.0, 30.5]);
    let is_green = |Rgb([r, g, b]): Rgb<u8>| g.saturating_sub(r.max(b)) > 5;
    wait_for("the hedge to show", || is_green(desk.screen()[inside.into()]).then_some(()));
    assert_eq!(window.saved(YARD).count("paint"), 0);
    window.keys("ctrl+q");
    window.expect_clean_exit();

    let window = desk.launch(desk.zandbak().arg("hedge.vox"), VIEWPOINT);
    window.keys("ctrl+s");
    window.enter("roomy");
    let roomy = desk.open("roomy.zbk");
    let (hedge, size) = (roomy.places("paint"), roomy.cells.size());
    assert_eq!((hedge.len(), hedge[0].y), (9 * 12 * 9, 0));
    assert!(hedge.iter().all(|at| at.x.min(at.z) > 40 && (size - at).min_element() > 40));
}

#[test]
fn nothing_covers_a_sliders_number() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    // The middle of the slider for the brush's size.
    window.click_pixel([159, 472]);
    window.point_at(UVec2::ZERO);
    window.wait_until_idle();
    let screen = desk.screen();
    let is_accent = |Rgb([r, _, b]): Rgb<u8>| r.saturating_sub(b) > 60;
    let accent_in = |y| (85..233).filter(|&x| is_accent(screen[(x, y)])).count();
    assert_eq!((465..479).map(accent_in).sum::<usize>(), 0);
    assert!((65..85).contains(&accent_in(482)), "the bar is {} long", accent_in(482));
}

#[test]
fn no_gesture_on_the_background_loses_the_world() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    let (corner, far) = (UVec2::new(780, 130), UVec2::new(300, 400));
    let gestures = [
        ("", "", 1),
        ("keydown shift", "keyup shift", 3),
        ("", "click --repeat 10 --delay 1 4", 0),
    ];
    for (before, after, times) in gestures {
        window.keys("f");
        window.point_at(corner);
        let send = |words: &str| (!words.is_empty()).then(|| desk.xdotool(words));
        send(before);
        (0..times).for_each(|_| window.drag_pixels(corner, far));
        window.point_at(corner);
        send(after);
        let world = window.saved(YARD);
        let viewpoint = world.state.camera.unwrap();
        let lens = Camera::new(viewpoint.eye, viewpoint.target, SIZE).clip_from_world();
        let shown = world.places("stone").into_iter().filter(|cell| {
            let clip = lens * cell.as_vec3().extend(1.0);
            clip.x.abs().max(clip.y.abs()) < 0.8 * clip.w
        });
        let framed = Viewpoint::framing(world.cells.size(), SIZE.x as f32 / SIZE.y as f32);
        let has_moved = viewpoint.eye.distance(framed.eye) > 10.0;
        assert!(has_moved && shown.count() > 1000, "{before} {after}: {viewpoint:?}");
    }
}

#[test]
fn the_demos_beest_starts_clear_of_the_panels() {
    const PANEL_PIXELS: f32 = 255.0;
    let demo = World::open("demo", &OpenOptions::default()).unwrap();
    let viewpoint = demo.state.camera.unwrap();
    let clip_from_world =
        Camera::new(viewpoint.eye, viewpoint.target, UVec2::new(1280, 720)).clip_from_world();
    for piece in demo.state.herd.beests()[0].pieces() {
        let from_middle = clip_from_world.project_point3(piece.from).x.abs() * 640.0;
        assert!(from_middle < 640.0 - PANEL_PIXELS, "{from_middle}");
    }
}
