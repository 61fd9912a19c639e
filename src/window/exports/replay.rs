//! The world as it was opened, the edits since, and the hash that they lead to.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::write_then_tell;
use crate::formats::atomic;
use crate::window::editor::Editor;
use crate::{Checkpoint, Edits};

pub fn write(editor: &mut Editor) -> Result<()> {
    let folder = editor.export_names.fresh("-replay");
    let (start, edits) = editor.session.replay();
    let end = editor.session.checkpoint()?;
    let news = format!("Saved the edits in {}", folder.display());
    write_then_tell(editor, news, move || write_folder(&folder, &start, &edits, &end));
    Ok(())
}

fn write_folder(folder: &Path, start: &Checkpoint, edits: &Edits, end: &Checkpoint) -> Result<()> {
    fs::create_dir(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    // Only one of the two worlds is unpacked at a time.
    let first_tick = {
        let start = start.world()?;
        start.save(folder.join("start.zbk"))?;
        edits.write(&folder.join("edits.toml"), &start.materials)?;
        start.state.tick
    };
    let end = end.world()?;
    let (ticks, hash) = (end.state.tick - first_tick, end.hash()?);
    let command = format!("zandbak run start.zbk --edits edits.toml --ticks {ticks} --stats");
    atomic::write_bytes(&folder.join("replay.txt"), format!("{command}\nhash: {hash}\n"))
}
