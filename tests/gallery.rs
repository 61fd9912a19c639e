//! The gallery's views, small, as golden images. After a change of looks or rules that is meant,
//! run this with `ZANDBAK_BLESS=1`, look at the images, and run `scripts/gallery`.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod common;

use common::*;
use glam::Vec3;
use zandbak::{Blast, Golden, OpenOptions, View, Viewpoint, World};

const VIEWS: &str = include_str!("../docs/gallery.txt");

fn point(text: &str) -> Vec3 {
    Vec3::from_slice(&text.split(',').map(|part| part.parse().unwrap()).collect::<Vec<f32>>())
}

#[test]
fn every_view_of_the_gallery_matches_its_golden_image() {
    let golden = Golden::new("tests/golden/gallery");
    let lines =
        VIEWS.lines().take_while(|line| !line.is_empty()).filter(|line| !line.starts_with('#'));
    let views: Vec<[&str; 6]> =
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!views.is_empty());

    let mut failures = Vec::new();
    for of_one_moment in views.chunk_by(|a, b| a[1..3] == b[1..3]) {
        let [_, world, ticks, ..] = of_one_moment[0];
        let mut sandbox = start(World::open(world, &OpenOptions::default()).unwrap());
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

/// What the gallery shows only in worlds that are too slow to run here.
#[test]
fn a_blast_beside_lava_and_a_tank_matches_its_golden_images() {
    let mut world = empty([96, 64, 64]);
    world
        .fill("wall", cuboid([0, 0, 0], [96, 2, 64]))
        .fill("sand", cuboid([0, 2, 0], [50, 12, 64]));
    world.fill("wet_sand", ball([44, 8, 54], 7.0)).fill("lava", ball([70, 6, 50], 8.0));
    world
        .fill("glass", cuboid([60, 2, 4], [92, 28, 22]))
        .fill("air", cuboid([61, 3, 5], [91, 28, 21]));
    world.fill("water", cuboid([61, 3, 5], [74, 24, 21]));
    let mut sandbox = start(world);
    sandbox.blast(&Blast { at: [24, 11, 30].into(), radius: 11.0 }).unwrap();
    let viewpoint = Some(Viewpoint { eye: point("66,44,124"), target: point("48,16,32") });
    let view = View { viewpoint, hour: Some(16.5), ..View::sized(256, 144) };
    let golden = Golden::new("tests/golden/gallery");
    let results = [("fireball.png", 14), ("cloud.png", 46)].map(|(name, ticks)| {
        sandbox.step(ticks).unwrap();
        golden.check_image(name, &sandbox.render(&view).unwrap().color)
    });
    assert!(results.iter().all(Result::is_ok), "{results:#?}");
}
