//! Worlds in and out of files.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod blessing;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod edits;
mod elevation;
mod exports;
mod grids;
mod heightmaps;
mod mesh_files;
mod meshes;
mod models;
mod overrides;
mod recordings;
mod released;
mod saves;
mod scenes;
mod sources;
mod warnings;
mod wide;
mod worlds;

use std::path::PathBuf;

use zandbak::{OpenOptions, World};

/// A folder of files that lasts as long as a test.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        // Overwriting a file makes some file systems wait for the disk.
        std::fs::remove_file(self.path(name)).ok();
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    /// Writes a file and opens it. An error comes as the user would see it.
    fn open(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<World, String> {
        World::open(self.put(name, bytes), &OpenOptions::default()).map_err(|e| format!("{e:#}"))
    }

    fn saved(&self, world: &World, name: &str) -> Vec<u8> {
        world.save(self.path(name)).unwrap();
        std::fs::read(self.path(name)).unwrap()
    }
}

fn scene(text: &str) -> World {
    World::from_scene(text, &OpenOptions::default()).unwrap()
}

#[track_caller]
fn assert_refused(opened: Result<World, String>, cause: &str) {
    let message = opened.expect_err(cause);
    assert!(message.contains(cause), "`{cause}` is not in: {message}");
}
