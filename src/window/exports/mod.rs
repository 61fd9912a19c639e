//! What the window writes besides saves. A new export is a file here and a line in the commands.

pub mod dump;
pub mod film;
pub mod replay;
pub mod screenshot;

use std::path::PathBuf;

use anyhow::Result;

use super::editor::Editor;

/// Numbers what is exported.
#[derive(Default)]
pub struct Names {
    /// Names that were handed out may not be on disk yet.
    last_number: u32,
}

impl Names {
    /// A name in the current folder that nothing has yet, such as `zandbak-003.png`.
    pub fn fresh(&mut self, ending: &str) -> PathBuf {
        loop {
            self.last_number += 1;
            let name = PathBuf::from(format!("zandbak-{:03}{ending}", self.last_number));
            if name.symlink_metadata().is_err() {
                return std::path::absolute(&name).unwrap_or(name);
            }
        }
    }
}

/// Writes on another thread, and gives the news if that succeeds.
fn write_then_tell(
    editor: &mut Editor,
    news: String,
    write: impl FnOnce() -> Result<()> + Send + 'static,
) {
    editor.jobs.add(write, |editor, ()| {
        editor.notices.tell(news);
        Ok(())
    });
}
