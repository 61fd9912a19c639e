//! The same results from every driver, with nothing for the tools that watch one to complain of.

use super::*;

const BRIEFLY: &str = "--size 96x96x96 --ticks 80";
/// Hardware would ignore the variables that make two set-ups of it differ.
const LAVAPIPE: &str = "WGPU_BACKEND=vulkan WGPU_ADAPTER_NAME=llvmpipe";

fn hash_with(shell: &Shell, variables: &str, world: &str) -> String {
    let stats = shell
        .script(&format!("{variables} zandbak run {world} {BRIEFLY} --stats"))
        .with_status(0)
        .json();
    stats["hash"].as_str().unwrap().into()
}

#[test]
fn the_number_of_threads_does_not_change_a_hash() {
    let shell = Shell::new();
    for world in ["dam", "volcano"] {
        assert_eq!(
            hash_with(&shell, &format!("{LAVAPIPE} LP_NUM_THREADS=1"), world),
            hash_with(&shell, &format!("{LAVAPIPE} LP_NUM_THREADS=5"), world)
        );
    }
}

#[test]
#[ignore = "slow"]
fn opengl_gives_the_cells_faces_and_picture_that_vulkan_does() {
    let shell = Shell::new();
    for world in ["demo", "volcano"] {
        for backend in ["vulkan", "gl"] {
            let run = format!(
                "zandbak run {world} {BRIEFLY} --resolution 333x211 --dump {world}-{backend} --stats"
            );
            shell
                .script(&format!("WGPU_BACKEND={backend} {run}"))
                .with_status(0)
                .printing(&format!("({backend})"));
        }
        shell.zandbak(&format!("diff {world}-vulkan {world}-gl")).with_status(0);
    }
}

#[test]
fn the_shaders_for_a_gpu_give_what_those_for_a_cpu_do() {
    let shell = Shell::new();
    let run = format!("{LAVAPIPE} zandbak run volcano {BRIEFLY} --resolution 96x64 --dump");
    shell.script(&format!("{run} cpu && ZANDBAK_AS_GPU=1 {run} gpu")).with_status(0);
    shell.zandbak("diff cpu gpu").with_status(0);
}

#[test]
fn vulkans_validation_layers_have_nothing_to_say() {
    let run = "run demo --size 96x96x96 --ticks 20 --draw-every 10 --resolution 96x64 --dump out --trace trace.json";
    let shell = Shell::new();
    let mut command = shell.command(ZANDBAK);
    validation::watch(command.args(run.split(' ')), shell.0.path());
    Ended::from(command.output().unwrap()).with_status(0);
    validation::assert_silent(shell.0.path());
}

#[test]
fn the_validation_layers_are_heard_when_labels_are_on() {
    let shell = Shell::new();
    // Old layers then give advice on best practice, and new ones a warning about the variable.
    let layers =
        "WGPU_VALIDATION=1 VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT";
    let run = format!("{layers} WGPU_DEBUG=1 zandbak run drop.toml");
    shell.script(&run).with_status(0).saying("VALIDATION [");
}

#[test]
fn renderdoc_captures_a_frame_with_its_passes_and_buffers_by_name() {
    let shell = Shell::new();
    let run = "zandbak run spout --size 64x64x64 --ticks 30 --resolution 96x64 --capture";
    shell
        .script(&format!(
            "renderdoccmd capture --wait-for-exit --working-dir . --capture-file frame $(command -v zandbak) {}",
            &run[8..]
        ))
        .with_status(0);
    shell.script("renderdoccmd convert -f frame*.rdc -o frame.xml -c xml").with_status(0);
    let xml = String::from_utf8(shell.get("frame.xml")).unwrap();
    for name in ["tick", "fall", "step", "faces", "draw near faces", "cells"] {
        assert!(xml.contains(&format!(">{name}<")), "nothing is labelled `{name}`");
    }
    let outside = shell.script(run).with_status(2);
    assert!(outside.err.contains("renderdoccmd capture"), "{}", outside.err);
}

#[test]
fn a_missing_adapter_gives_one_clear_message() {
    let shell = Shell::new();
    for (variables, cause) in [
        ("WGPU_BACKEND=vulkan VK_DRIVER_FILES=none", "no GPU adapter"),
        ("WGPU_ADAPTER_NAME=voodoo", "voodoo"),
    ] {
        let ended = shell.script(&format!("{variables} zandbak run drop.toml")).with_status(2);
        assert!(ended.err.contains(cause) && ended.err.lines().count() == 1, "{}", ended.err);
    }
}

#[test]
fn an_adapter_with_no_timestamps_runs_and_says_why_it_cannot_trace() {
    let shell = Shell::new();
    let run = "WGPU_BACKEND=gl MESA_EXTENSION_OVERRIDE=-GL_ARB_timer_query zandbak run drop.toml --ticks 2";
    shell.script(run).with_status(0);
    shell.script(&format!("{run} --trace a.json")).refusing("has no timestamps");
}

#[test]
fn the_benchmark_times_the_product_beside_its_yardsticks() {
    let report = Shell::new()
        .script("zandbak bench --json --only '64x64x64 sand sleep'")
        .with_status(0)
        .json();
    let names: Vec<_> = report["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["work"].as_str().unwrap())
        .collect();
    assert_eq!(
        names,
        ["tick 64x64x64 baseline", "tick 64x64x64 floor", "tick 64x64x64 sand sleep"]
    );
    assert_eq!(report["rows"][2]["speed_up"][1], "baseline");
}
