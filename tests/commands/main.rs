//! The `zandbak` command, as scripts use it.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

#[cfg(unix)]
mod check;
mod diff;
#[cfg(target_os = "linux")]
mod drivers;
mod dumps;
#[cfg(unix)]
mod endings;
mod lists;
#[cfg(unix)]
mod manual;
mod measuring;
#[cfg(unix)]
mod outputs;
mod released;
mod run;
#[cfg(unix)]
#[path = "../common/small_gpu.rs"]
mod small_gpu;
mod suites;
#[cfg(target_os = "linux")]
#[path = "../common/validation.rs"]
mod validation;

use std::path::PathBuf;
use std::process::{Command, Output};

const ZANDBAK: &str = env!("CARGO_BIN_EXE_zandbak");

/// A ball of sand that falls on a floor.
const DROP: &str =
    "size = [24, 32, 20]\n[[fill]]\nmaterial = 'sand'\nat = [12, 20, 10]\nradius = 4\n";

/// An empty folder with no display, but for `drop.toml`.
struct Shell(tempfile::TempDir);

struct Ended {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.put("drop.toml", DROP);
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn get(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).expect(name)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        // The program must keep Mesa quiet by itself.
        command.env_remove("NODEVICE_SELECT");
        command
    }

    /// Runs `zandbak` with arguments that have no spaces in them.
    fn zandbak(&self, arguments: &str) -> Ended {
        self.command(ZANDBAK).args(arguments.split_whitespace()).output().unwrap().into()
    }

    /// Runs a script that has `zandbak` on its path, up to its first failure.
    fn script(&self, script: &str) -> Ended {
        let folder = std::path::Path::new(ZANDBAK).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        self.command("bash").args(["-ec", script]).env("PATH", path).output().unwrap().into()
    }

    #[track_caller]
    fn stats(&self, arguments: &str) -> serde_json::Value {
        self.zandbak(&format!("run {arguments} --stats")).with_status(0).json()
    }
}

impl From<Output> for Ended {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: status.code(), out, err }
    }
}

impl Ended {
    #[track_caller]
    fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn printing(self, text: &str) -> Self {
        assert!(self.out.contains(text), "`{text}` is not in: {}", self.out);
        self
    }

    #[track_caller]
    fn saying(self, text: &str) -> Self {
        assert!(self.err.contains(text), "`{text}` is not in: {}", self.err);
        self
    }

    #[track_caller]
    fn refusing(self, cause: &str) {
        assert_eq!(self.with_status(2).saying(cause).out, "");
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
