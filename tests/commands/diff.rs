use image::{Rgb, RgbImage};
use serde_json::json;
use zandbak::internal::golden::diff::DEFAULT_TOLERANCE;
use zandbak::internal::golden::diff::images::FrameDiff;
use zandbak::{Edit, Golden, OpenOptions, Shape, World};

use crate::{DROP, Shell};

fn drop_with(material: &str, center: [f64; 3]) -> World {
    let mut world = World::from_scene(DROP, &OpenOptions::default()).unwrap();
    let id = world.materials.find(material).unwrap().id;
    world.paint(&Edit::fill(Shape::Sphere { center: center.into(), radius: 0.0 }, id), 0);
    world
}

/// Something like a frame: a gradient with fine grain.
fn frame(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let grain = (zandbak_compute::random::hash(x << 16 | y) % 16) as u8;
        Rgb([200 + grain, 150 + (y * 50 / height) as u8 + grain, 100 + grain])
    })
}

#[test]
fn one_changed_cell_is_found_between_grids_and_saves() {
    let shell = Shell::new();
    for extension in ["npy", "zbk"] {
        drop_with("air", [0.0; 3]).save(shell.path(&format!("a.{extension}"))).unwrap();
        drop_with("water", [13.0, 21.0, 9.0]).save(shell.path(&format!("b.{extension}"))).unwrap();
    }
    shell.zandbak("diff a.npy a.zbk").with_status(0).printing("same");
    for pair in ["a.npy b.npy", "a.zbk b.zbk", "a.zbk b.npy"] {
        shell
            .zandbak(&format!("diff {pair}"))
            .with_status(1)
            .printing("1 cell differs, at [13, 21, 9]\n  sand -> water: 1");
    }
    let report = shell.zandbak("diff a.npy b.npy --json").with_status(1).json();
    let changes = json!([{ "from": "sand", "to": "water", "cells": 1 }]);
    let cells = json!({ "kind": "cells", "cells": 1, "min": [13, 21, 9], "max": [14, 22, 10], "changes": changes });
    assert_eq!((&report["same"], &report["differences"]), (&json!(false), &json!([cells])));
    shell.zandbak("diff a.npy missing.npy").refusing("cannot read missing.npy");
}

#[test]
fn saves_that_differ_only_in_hidden_state_or_in_size_say_so() {
    let (shell, mut world) = (Shell::new(), drop_with("air", [0.0; 3]));
    world.save(shell.path("a.zbk")).unwrap();
    let grain = [12, 20, 10].into();
    world.cells.set(grain, world.cells.get(grain) ^ 1);
    world.save(shell.path("b.zbk")).unwrap();
    shell.zandbak("diff a.zbk b.zbk").with_status(1).printing("hidden state differs");
    World::empty([2, 2, 2].into(), world.materials).unwrap().save(shell.path("c.zbk")).unwrap();
    shell.zandbak("diff a.zbk c.zbk").with_status(1).printing("the sizes differ");
}

#[test]
fn one_wrong_patch_fails_a_large_image_and_rounding_does_not() {
    let (shell, mut patched) = (Shell::new(), frame(1280, 720));
    patched.save(shell.path("a.png")).unwrap();
    image::imageops::replace(&mut patched, &RgbImage::from_pixel(8, 8, Rgb([150; 3])), 901, 333);
    patched.save(shell.path("b.png")).unwrap();
    shell.zandbak("diff a.png b.png").with_status(1).printing("at pixel [901, 333]");
    let heat = image::open(shell.path("b.diff.png")).unwrap().into_rgb8();
    assert!(heat[(905, 337)].0[0] > 100 && heat[(100, 100)].0[0] < 10);
    shell.zandbak("diff a.png b.png --tolerance 1").with_status(0);

    let mut rounded = frame(128, 72);
    rounded.save(shell.path("c.png")).unwrap();
    rounded.iter_mut().step_by(5).for_each(|value| *value += 1);
    rounded.put_pixel(50, 50, Rgb([120, 90, 60]));
    rounded.save(shell.path("d.png")).unwrap();
    shell.zandbak("diff c.png d.png").with_status(0).printing("within the tolerance");
    shell.zandbak("diff c.png d.png --tolerance 0").with_status(1);
    shell.zandbak("diff a.png c.png").with_status(1).printing("the sizes differ");
}

#[test]
fn scattered_pixels_from_nowhere_fail_and_another_drivers_frame_does_not() {
    let shell = Shell::new();
    let diff = |a: &str, b: &str| {
        let [a, b] = [a, b].map(|name| std::fs::read(format!("tests/data/{name}.png")).unwrap());
        shell.put("a.png", a);
        shell.put("b.png", b);
        shell.zandbak("diff a.png b.png")
    };
    diff("frame", "frame_speckled").with_status(1).printing("from scattered pixels");
    diff("frame_speckled", "frame").with_status(1).printing("pixels that differ: 107");
    diff("spout_lavapipe", "spout_swiftshader").with_status(0);

    let (clean, mut speckled) = (frame(1280, 720), frame(1280, 720));
    for random in (0..107).map(zandbak_compute::random::hash) {
        speckled.put_pixel(random % 1280, random / 1280 % 720, Rgb([0; 3]));
    }
    assert!(FrameDiff::of_colors(&clean, &speckled).unwrap().score > DEFAULT_TOLERANCE);
}

#[test]
fn an_edge_may_move_by_one_pixel_but_not_by_three_and_no_thin_line_may_appear() {
    let size = glam::UVec2::splat(64);
    let is_inside = |x: u32, y: u32, by: u32| 2 * x + y < 70 + 2 * by;
    let color =
        |by| RgbImage::from_fn(64, 64, |x, y| Rgb([if is_inside(x, y, by) { 60 } else { 220 }; 3]));
    let depth = |by| {
        let depth_at = |at: u32| if is_inside(at % 64, at / 64, by) { 30.0 } else { f32::INFINITY };
        (0..64 * 64).map(depth_at).collect::<Vec<_>>()
    };
    for (by, passes) in [(1, true), (3, false)] {
        let colors = FrameDiff::of_colors(&color(0), &color(by)).unwrap();
        let depths = FrameDiff::of_depths((size, &depth(0)), (size, &depth(by))).unwrap();
        for found in [colors, depths] {
            assert_eq!(found.score <= DEFAULT_TOLERANCE, passes, "by {by}: {found}");
        }
    }
    let mut lined = color(0);
    (40..56).for_each(|at| lined.put_pixel(at, at, Rgb([60; 3])));
    assert!(FrameDiff::of_colors(&color(0), &lined).unwrap().score > DEFAULT_TOLERANCE);
}

#[test]
fn a_slight_shade_is_forgiven_only_at_the_edge_of_a_shadow() {
    let lit =
        RgbImage::from_fn(64, 64, |_, y| Rgb(if y < 16 { [90, 70, 60] } else { [210, 160, 100] }));
    for (rows, passes) in [(16..18, true), (40..42, false)] {
        let mut shaded = lit.clone();
        for (_, _, pixel) in shaded.enumerate_pixels_mut().filter(|(_, y, _)| rows.contains(y)) {
            *pixel = Rgb([165, 125, 85]);
        }
        let found = FrameDiff::of_colors(&lit, &shaded).unwrap();
        assert_eq!(found.score <= DEFAULT_TOLERANCE, passes, "{rows:?}: {found}");
    }
}

#[test]
fn a_tolerance_of_0_sees_alpha_and_the_low_byte() {
    let shell = Shell::new();
    let gray =
        image::ImageBuffer::from_pixel(16, 16, image::Rgba([0x8080, 0x8080, 0x8080, u16::MAX]));
    gray.save(shell.path("a.png")).unwrap();
    RgbImage::from_pixel(16, 16, Rgb([0x80; 3])).save(shell.path("b.png")).unwrap();
    shell.zandbak("diff a.png b.png --tolerance 0").with_status(0);
    for channel in 0..4 {
        let mut other = gray.clone();
        other[(3, 5)][channel] ^= 1;
        other.save(shell.path("b.png")).unwrap();
        shell.zandbak("diff a.png b.png --tolerance 0").with_status(1).printing("differ: 1;");
        shell.zandbak("diff a.png b.png").with_status(0);
    }
    let mut clear = gray.clone();
    clear.pixels_mut().for_each(|pixel| pixel[3] = 0);
    clear.save(shell.path("b.png")).unwrap();
    shell.zandbak("diff a.png b.png").with_status(1);
}

#[test]
fn dumps_are_compared_file_by_file_and_can_be_blessed() {
    let shell = Shell::new();
    let run = "run drop.toml --resolution 64x48 --quality low";
    shell.zandbak(&format!("{run} --dump a")).with_status(0);
    shell.zandbak(&format!("{run} --dump b --ticks 9")).with_status(0);
    let report = shell.zandbak("diff a b --json").with_status(1).json();
    let files: Vec<_> =
        report["differences"].as_array().unwrap().iter().map(|found| &found["file"]).collect();
    for file in ["cells.npy", "faces.npy", "color.png", "depth.npy", "stats.json"] {
        assert!(files.contains(&&json!(file)), "{file} is not in {report}");
    }
    shell.put("a/notes.txt", "mine");
    shell.zandbak("diff a b --bless").with_status(0);
    shell.zandbak("diff a b").with_status(0);
    assert_eq!(shell.get("a/notes.txt"), b"mine");

    let mut stats: serde_json::Value = serde_json::from_slice(&shell.get("b/stats.json")).unwrap();
    (stats["hash"], stats["rules_version"], stats["adapter"]) =
        (json!("0"), json!(999), json!("another"));
    shell.put("b/stats.json", stats.to_string());
    std::fs::remove_file(shell.path("b/faces.npy")).unwrap();
    let ended = shell.zandbak("diff a b").with_status(1).printing("faces.npy is missing");
    ended.printing("hidden state differs").printing("rules_version differs");
    std::fs::create_dir(shell.path("nothing")).unwrap();
    shell.zandbak("diff nothing nothing").refusing("holds a dump");
}

#[test]
fn two_series_name_the_first_tick_that_differs() {
    let shell = Shell::new();
    shell.put("edits.toml", "[[edit]]\ntick = 25\nmaterial = 'wall'\nat = [0, 31, 0]");
    let run = "run drop.toml --dump-every 10 --dump-only cells,stats";
    shell.zandbak(&format!("{run} --ticks 50 --dump a")).with_status(0);
    shell.zandbak(&format!("{run} --ticks 40 --dump b --edits edits.toml")).with_status(0);
    shell
        .zandbak("diff a b")
        .with_status(1)
        .printing("first at tick 30")
        .printing("air -> wall: 1");
    shell.zandbak("diff a b --bless").with_status(0);
    assert_eq!(shell.names_in("a"), shell.names_in("b"));
}

#[test]
fn a_golden_check_fails_until_it_is_blessed_and_again_on_a_change() {
    let shell = Shell::new();
    let golden = Golden { bless: false, ..Golden::new(shell.path("golden")) };
    let (world, image) = (drop_with("air", [0.0; 3]), frame(40, 30));
    assert!(golden.check_image("a.png", &image).unwrap_err().to_string().contains("is missing"));
    for golden in [&Golden { bless: true, ..golden.clone() }, &golden] {
        golden.check_image("a.png", &image).unwrap();
        golden.check_world("a.zbk", &world).unwrap();
    }
    assert_eq!(shell.names_in("golden"), ["a.png", "a.zbk"]);
    let changed = golden.check_world("a.zbk", &drop_with("ice", [1.0, 2.0, 3.0])).unwrap_err();
    assert!(changed.to_string().contains("1 cell differs, at [1, 2, 3]"));
    assert!(golden.check_image("a.png", &RgbImage::new(40, 30)).is_err());
    let left = ["a.actual.diff.png", "a.actual.png", "a.actual.zbk", "a.png", "a.zbk"];
    assert_eq!(shell.names_in("golden"), left);
}
