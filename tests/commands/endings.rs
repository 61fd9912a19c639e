//! Runs that are cut short.

use std::process::Stdio;

use crate::{Ended, Shell, ZANDBAK};

#[test]
fn ctrl_c_saves_the_state_reached_and_fails() {
    let shell = Shell::new();
    let endless = "run drop.toml --ticks 999999999999 --save a.zbk --dump d --dump-every 50 --dump-only stats";
    let mut command = shell.command(ZANDBAK);
    let mut run = command.args(endless.split(' ')).stderr(Stdio::piped()).spawn().unwrap();
    while !shell.path("d/000100").exists() && run.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    shell.script(&format!("kill -INT {}", run.id())).with_status(0);
    Ended::from(run.wait_with_output().unwrap())
        .with_status(130)
        .saying("saved the state reached to a.zbk");
    let saved = shell.stats("a.zbk");
    assert!(saved["tick"].as_u64().unwrap() >= 100);
    assert_eq!(saved["hash"], shell.stats(&format!("drop.toml --ticks {}", saved["tick"]))["hash"]);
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

/// A software adapter's memory is the process's, so it can be limited.
#[test]
fn running_out_of_gpu_memory_is_an_error() {
    let software = "WGPU_ADAPTER_NAME=llvmpipe LP_NUM_THREADS=1 MALLOC_ARENA_MAX=1";
    let huge = "zandbak run drop.toml --png a.png --resolution 7680x4320";
    let shell = Shell::new();
    shell
        .script(&format!("ulimit -v 1500000; {software} {huge}"))
        .refusing("the GPU ran out of memory");
    assert_eq!(shell.names_in(""), ["drop.toml"]);
}

/// A limit on the size of files kills a process in the middle of a write or, if it ignores that
/// signal, fails the write as a full disk does.
#[test]
fn death_or_a_full_disk_during_a_save_leaves_the_previous_file() {
    let shell = Shell::new();
    shell.put("a.npy", "previous");
    let save = "ulimit -c 0 -f 1024; MESA_SHADER_CACHE_DISABLE=true exec zandbak run empty --size 128x128x128 --save a.npy";
    shell.script(&format!("trap '' XFSZ; {save}")).refusing("cannot write a.npy");
    assert_eq!(shell.names_in(""), ["a.npy", "drop.toml"]);
    assert_eq!(shell.script(save).status, None);
    assert_eq!(shell.names_in("").len(), 3, "it died before it began to write");
    assert_eq!(shell.get("a.npy"), b"previous");
}
