//! What the GPU cannot do is said, and the window stays open.

use std::fs;

use crate::common::{WorldExt, copy_shaders};
use crate::desk::{Desk, SIZE, wait_for};
use crate::small_gpu::SmallGpu;
use crate::{VIEWPOINT, YARD, write_yard};

const OUT_OF_MEMORY: &str = "the GPU ran out of memory";

#[test]
fn a_world_or_a_picture_too_large_for_the_gpu_costs_no_work() {
    let desk = Desk::new();
    write_yard(&desk);
    desk.write("huge.toml", "size = [512, 512, 512]");
    let gpu = SmallGpu::new();
    let window = desk.launch(gpu.install(desk.zandbak().arg(YARD)), VIEWPOINT);
    window.keys("b");
    window.click([30.5, 8.0, 30.5]);
    let sand = window.saved(YARD).count("sand");
    window.wait_until_idle();
    let failures = || desk.errors().matches(OUT_OF_MEMORY).count();

    gpu.leave(72);
    window.keys("ctrl+o");
    window.enter("huge.toml");
    window.wait_for_error(OUT_OF_MEMORY);
    window.keys("Escape");
    window.resize([2400, 2000].into());
    wait_for("the picture to fail", || (failures() == 2).then_some(()));

    window.resize(SIZE);
    window.wait_until_idle();
    window.click([40.5, 8.0, 30.5]);
    window.keys("n F2");
    wait_for("a screenshot", || desk.path("zandbak-001.png").exists().then_some(()));
    assert!(window.saved(YARD).count("sand") > sand && sand > 0);
    assert_eq!(desk.errors().lines().count(), 2, "{}", desk.errors());
}

#[test]
fn a_first_world_too_large_for_the_gpu_gives_way_to_a_small_one() {
    let desk = Desk::new();
    let window = desk.start(desk.zandbak().args(["demo", "--size", "2048x2048x2048"]), VIEWPOINT);
    window.wait_for_error("is too large");
    window.wait_for_title("empty (paused)");
}

#[test]
fn a_refused_shader_is_shown_in_the_window() {
    let desk = Desk::new();
    write_yard(&desk);
    let checkout = desk.path("checkout");
    let launch_without = |shader: &str| {
        copy_shaders(&checkout);
        assert!(checkout.join(shader).exists());
        fs::write(checkout.join(shader), "fn broken(").unwrap();
        desk.launch(desk.zandbak().arg(YARD).env("ZANDBAK_SHADERS", &checkout), VIEWPOINT)
    };

    // With no picture, the world can still be changed and saved.
    let window = launch_without("render/src/post/tone.wgsl");
    window.wait_for_error("tone");
    window.keys("Escape");
    window.click([30.5, 8.0, 30.5]);
    assert!(window.saved(YARD).count("sand") > 0);
    drop(window);

    let window = launch_without("compute/src/sim/fall.wgsl");
    window.wait_for_title("Cannot start");
    window.keys("Escape");
    window.expect_status(2);
    assert!(desk.errors().contains("fall"), "{}", desk.errors());
}
