//! Handling a beest.

use glam::{UVec2, Vec3};
use image::Rgb;
use zandbak::Beest;
use zandbak::internal::beest::{BeestSpec, Linkage};

use crate::common::{WorldExt, cuboid, empty};
use crate::desk::{Desk, Window, wait_for};
use crate::{VIEWPOINT, YARD, open_yard};

/// The tool's buttons, in the panel on the left.
const PUSH: [u32; 2] = [98, 472];
const UPRIGHT: [u32; 2] = [152, 472];
const REMOVE: [u32; 2] = [206, 472];

#[test]
fn a_beest_is_righted_pushed_and_removed() -> anyhow::Result<()> {
    let desk = Desk::new();
    let mut yard = empty([64, 48, 64]);
    yard.fill("stone", cuboid([0, 0, 0], [64, 8, 64])).state.camera = Some(VIEWPOINT);
    // It leans with a ramp, which is then taken away.
    for x in 0..64 {
        yard.fill("wall", cuboid([x, 8, 0], [x + 1, 9 + x / 3, 64]));
    }
    let spec = BeestSpec { scale: 0.3, ..BeestSpec::at(36.0, 40.0) };
    yard.add_beest(&spec, Linkage::load("jansen", "")?)?;
    yard.fill("air", cuboid([0, 8, 0], [64, 48, 64])).save(desk.path(YARD))?;
    let leaning = &yard.state.herd.beests()[0];
    assert!(leaning.tilt_deg() > 10.0);
    let window = open_yard(&desk, "1");
    window.keys("j");

    let handle = |button, at: Vec3| {
        window.click_pixel(button);
        window.click(at.into());
        window.saved(YARD).state.herd.beests().to_vec()
    };
    let righted = handle(UPRIGHT, leaning.position().as_vec3());
    assert!(righted.len() == 1 && righted[0].tilt_deg() < 1.0);
    let centre = righted[0].position().as_vec3();
    let pushed = handle(PUSH, centre);
    assert!(pushed[0].velocity().z < -2.0, "it must go away from the eye");
    window.drag(centre.into(), (centre - Vec3::X * 12.0).into());
    let pushed = window.saved(YARD).state.herd.beests().to_vec();
    assert!(pushed[0].velocity().x < -2.0, "it must go the way of the drag");
    for button in [PUSH, UPRIGHT, REMOVE] {
        assert!(handle(button, Vec3::new(60.0, 8.0, 4.0)) == pushed, "a miss did something");
    }
    assert_highlight_fits(&desk, &window, &pushed[0]);
    assert!(handle(REMOVE, centre).is_empty());
    window.keys("ctrl+z");
    assert!(window.saved(YARD).state.herd.beests() == pushed);
    assert_eq!(desk.errors(), "");
    Ok(())
}

/// With Remove in hand, what turns red under the pointer is little larger than the beest.
fn assert_highlight_fits(desk: &Desk, window: &Window, beest: &Beest) {
    let span = |pixels: Vec<UVec2>| {
        Some(pixels.iter().copied().reduce(UVec2::max)? - pixels.into_iter().reduce(UVec2::min)?)
    };
    window.point_at(window.pixel_of(beest.position().as_vec3().into()));
    let highlight = wait_for("the highlight", || {
        let screen = desk.screen();
        let is_red = |&(.., &Rgb([r, g, _])): &(u32, u32, &Rgb<u8>)| r > 200 && g < 115;
        span(screen.enumerate_pixels().filter(is_red).map(|(x, y, _)| UVec2::new(x, y)).collect())
    });
    let ends = beest.pieces().into_iter().flat_map(|piece| [piece.from, piece.to]);
    let own = span(ends.map(|end| window.pixel_of(end.into())).collect()).unwrap();
    assert!(highlight.cmplt(own * 3 / 2).all(), "{highlight} round {own}");
}
