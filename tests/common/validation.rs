//! Runs a program under Vulkan's validation layers, and reads all that they had to say.

use std::path::Path;
use std::process::Command;

/// The one message that is left out is of how naga writes any local array or struct. wgpu drops it too.
const SETTINGS: &str = "\
khronos_validation.report_flags = error,warn,perf,info
khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
khronos_validation.log_filename = validation.log
khronos_validation.message_id_filter = VUID-StandaloneSpirv-None-10684
";

/// `folder` is the one that the command runs in.
pub fn watch<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    std::fs::write(folder.join("vk_layer_settings.txt"), SETTINGS).unwrap();
    command.env("WGPU_VALIDATION", "1").env("VK_LAYER_SETTINGS_PATH", folder)
}

/// The layers' greeting shows that they were there, with their synchronisation checks.
#[track_caller]
pub fn assert_silent(folder: &Path) {
    let log = std::fs::read_to_string(folder.join("validation.log")).unwrap();
    assert!(log.to_lowercase().contains("synchronization"), "{log}");
    assert!(!log.contains("Validation Error") && !log.contains(" Warning"), "{log}");
}
