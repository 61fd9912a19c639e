//! The gallery's views, small, as golden images. After a change of looks or rules that is meant,
//! run this with `ZANDBAK_BLESS=1`, look at the images, and run `scripts/gallery`.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod common;

use glam::Vec3;
use zandbak::{Golden, OpenOptions, View, Viewpoint, World};

const VIEWS: &str = include_str!("../docs/gallery.txt");

fn point(text: &str) -> Vec3 {
    Vec3::from_slice(&text.split(',').map(|part| part.parse().unwrap()).collect::<Vec<f32>>())
}

#[test]
fn every_view_of_the_gallery_matches_its_golden_image() {
    let golden = Golden::new("tests/golden/gallery");
    let lines = VIEWS.lines().filter(|line| !line.starts_with('#'));
    let views: Vec<[&str; 6]> =
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!views.is_empty());

    let mut failures = Vec::new();
    for of_one_moment in views.chunk_by(|a, b| a[1..3] == b[1..3]) {
        let [_, world, ticks, ..] = of_one_moment[0];
        let mut sandbox = common::start(World::open(world, &OpenOptions::default()).unwrap());
        sandbox.step(ticks.parse().unwrap()).unwrap();
        for [name, _, _, hour, eye, target] in of_one_moment {
            let view = View {
                viewpoint: Some(Viewpoint { eye: point(eye), target: point(target) }),
                hour: Some(hour.parse().unwrap()),
                ..View::sized(256, 144)
            };
            let image = sandbox.render(&view).unwrap().color;
            failures.extend(golden.check_image(&format!("{name}.png"), &image).err());
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
