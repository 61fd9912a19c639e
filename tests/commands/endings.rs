//! Runs that are cut short.

use std::io::Cursor;
use std::process::{Child, Stdio};

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::small_gpu::{Library, SmallGpu};
use crate::{Ended, Shell, ZANDBAK};

const ENDLESS: &str =
    "run drop.toml --ticks 999999999999 --save a.zbk --dump d --dump-every 50 --dump-only stats";

fn wait_for_tick(shell: &Shell, run: &mut Child, tick: usize) {
    while !shell.path(&format!("d/{tick:06}")).exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

/// The tick of `a.zbk`, which must be what an unbroken run gives.
fn saved_tick(shell: &Shell) -> u64 {
    let saved = shell.stats("a.zbk");
    assert_eq!(saved["hash"], shell.stats(&format!("drop.toml --ticks {}", saved["tick"]))["hash"]);
    saved["tick"].as_u64().unwrap()
}

/// The start of a script in which no file that the program writes can pass `kib`.
fn limit_files(kib: u32) -> (String, Library) {
    let library = Library::compile(include_str!("spare_the_driver.c"));
    // With no cache, shaders had better compile quickly.
    let uncached = "MESA_SHADER_CACHE_DISABLE=true GALLIVM_PERF=nopt";
    let spared = format!("{uncached} LD_PRELOAD='{}'", library.path().display());
    (format!("ulimit -S -c 0 -f {kib}; export {spared}"), library)
}

#[test]
fn a_signal_saves_the_state_reached_and_ends_the_recording() {
    let record = "--record a.gif --record-every 50 --resolution 32x24 --quality low";
    for (signals, status) in [("INT", 130), ("TERM TERM", 143), ("HUP HUP", 129)] {
        let shell = Shell::new();
        let mut command = shell.command("env");
        command
            .args(["--default-signal", ZANDBAK])
            .args(ENDLESS.split(' ').chain(record.split(' ')));
        let mut run = command.stderr(Stdio::piped()).spawn().unwrap();
        wait_for_tick(&shell, &mut run, 100);
        shell.script(&format!("for signal in {signals}; do kill -$signal {}; done", run.id()));
        Ended::from(run.wait_with_output().unwrap())
            .with_status(status)
            .saying("saved the state reached to a.zbk");
        let frames = GifDecoder::new(Cursor::new(shell.get("a.gif"))).unwrap().into_frames();
        let (frames, tick) = (frames.collect_frames().unwrap().len() as u64, saved_tick(&shell));
        assert!(tick >= 100 && frames == tick / 50 + 1, "{frames} frames by tick {tick}");
    }
}

#[test]
fn under_nohup_a_run_outlives_its_terminal() {
    let shell = Shell::new();
    let mut command = shell.command("nohup");
    command.arg(ZANDBAK).args(ENDLESS.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    let mut run = command.spawn().unwrap();
    wait_for_tick(&shell, &mut run, 50);
    shell.script(&format!("kill -HUP {}", run.id())).with_status(0);
    wait_for_tick(&shell, &mut run, 50 * (shell.names_in("d").len() + 3));
    assert!(run.try_wait().unwrap().is_none());
    shell.script(&format!("kill -TERM {}", run.id())).with_status(0);
    assert_eq!(run.wait().unwrap().code(), Some(143));
}

#[test]
fn a_bad_edit_in_mid_run_keeps_the_save_and_the_recording() {
    let shell = Shell::new();
    shell.put("edits.toml", "[[edit]]\ntick = 50\nremove_beest = 3");
    let record = "--record a.gif --record-every 25 --resolution 32x24 --quality low";
    shell
        .zandbak(&format!(
            "run drop.toml --ticks 90 --edits edits.toml --save a.zbk --stats {record}"
        ))
        .refusing("edits.toml, line 1: an edit at tick 50 failed");
    assert_eq!(saved_tick(&shell), 50);
    assert_eq!(shell.names_in(""), ["a.gif", "a.zbk", "drop.toml", "edits.toml"]);
}

#[test]
fn an_output_that_fills_the_disk_loses_no_other() {
    let (limit, _library) = limit_files(12);
    let limited =
        format!("trap '' XFSZ; {limit}; zandbak run drop.toml --resolution 32x24 --quality low");
    let shell = Shell::new();
    shell
        .script(&format!("{limited} --ticks 999999999999 --record a.apng --save a.zbk --png a.png"))
        .refusing("cannot record a.apng");
    assert!(saved_tick(&shell) > 0);
    assert_eq!(shell.names_in(""), ["a.png", "a.zbk", "drop.toml"]);

    let shell = Shell::new();
    let ended = shell.script(&format!(
        "{limited} --save a.npy --png a.png --dump d --dump-only cells,stats --stats"
    ));
    ended
        .with_status(2)
        .saying("cannot write a.npy")
        .saying("cannot write d/cells.npy")
        .printing("hash");
    assert_eq!(shell.names_in(""), ["a.png", "d", "drop.toml"]);
    assert_eq!(shell.names_in("d"), ["stats.json"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    for arguments in [
        "materials",
        "worlds demo",
        "completions zsh",
        "run drop.toml --stats",
        "linkage path jansen",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = shell.command(ZANDBAK).args(arguments.split(' ')).stdout(writer).output();
        assert_eq!(Ended::from(output.unwrap()).with_status(0).err, "");
    }
}

#[test]
fn running_out_of_gpu_memory_is_an_error() {
    let huge = "run drop.toml --png a.png --resolution 7680x4320";
    let (shell, gpu) = (Shell::new(), SmallGpu::new());
    for spare_mib in [16, 32, 64, 256, 1024] {
        gpu.leave(spare_mib);
        let output = gpu.install(&mut shell.command(ZANDBAK)).args(huge.split(' ')).output();
        Ended::from(output.unwrap()).refusing("the GPU ran out of memory");
        assert_eq!(shell.names_in(""), ["drop.toml"]);
    }
}

/// A limit on the size of files kills a process in the middle of a write or, if it ignores that
/// signal, fails the write as a full disk does.
#[test]
fn death_or_a_full_disk_during_a_save_leaves_the_previous_file() {
    let shell = Shell::new();
    shell.put("a.npy", "previous");
    let (limit, _library) = limit_files(1024);
    let save = format!("{limit}; exec zandbak run empty --size 128x128x128 --save a.npy");
    shell.script(&format!("trap '' XFSZ; {save}")).refusing("cannot write a.npy");
    assert_eq!(shell.names_in(""), ["a.npy", "drop.toml"]);
    assert_eq!(shell.script(&save).status, None);
    assert_eq!(shell.names_in("").len(), 3, "it died before it began to write");
    assert_eq!(shell.get("a.npy"), b"previous");
}
