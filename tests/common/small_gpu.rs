//! Runs a program on a GPU that is short of memory.
//!
//! A limit on the process's memory would not do: Mesa 26 hands out what it has failed to map.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const LAYER: &str = "VK_LAYER_ZANDBAK_small_gpu";

/// A shared library, which lasts as long as this does.
pub struct Library(TempDir);

impl Library {
    pub fn compile(c_source: &str) -> Self {
        let library = Self(TempDir::new().unwrap());
        std::fs::write(library.beside("library.c"), c_source).unwrap();
        let mut cc = Command::new("cc");
        cc.args("-shared -fPIC -pthread library.c -o library.so -ldl".split(' '));
        assert!(cc.current_dir(&library.0).status().expect("this test needs cc").success());
        library
    }

    pub fn path(&self) -> PathBuf {
        self.beside("library.so")
    }

    fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

pub struct SmallGpu(Library);

impl SmallGpu {
    pub fn new() -> Self {
        let library = Library::compile(include_str!("small_gpu.c"));
        let manifest = serde_json::json!({
            "file_format_version": "1.0.0",
            "layer": {
                "name": LAYER,
                "description": "Refuses memory past a budget",
                "type": "GLOBAL",
                "library_path": library.path(),
                "api_version": "1.3.0",
                "implementation_version": "1",
                "functions": {
                    "vkGetInstanceProcAddr": "look_in_instance",
                    "vkGetDeviceProcAddr": "look_in_device",
                },
            },
        });
        std::fs::write(library.beside("layer.json"), manifest.to_string()).unwrap();
        Self(library)
    }

    pub fn install<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("WGPU_BACKEND", "vulkan").env("SPARE_MIB_FILE", self.0.beside("spare"));
        command.env("VK_LAYER_PATH", self.0.beside("")).env("VK_INSTANCE_LAYERS", LAYER)
    }

    /// Leaves a program this much more than it has. It heeds only the first such limit.
    pub fn leave(&self, spare_mib: u32) {
        std::fs::write(self.0.beside("spare"), spare_mib.to_string()).unwrap();
    }
}
