//! A range of the timeline as a test: the world at its start, its edits, and the world that they lead to.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::write_then_tell;
use crate::formats::atomic;
use crate::window::editor::Editor;
use crate::window::rewind;
use crate::{Checkpoint, Edits};

pub fn write(editor: &mut Editor) -> Result<()> {
    let folder = editor.export_names.fresh("-replay");
    let ticks = rewind::range(editor);
    let news = format!("Saved ticks {} to {} in {}", ticks.start(), ticks.end(), folder.display());
    let (start, edits, end) = editor.session.excerpt(ticks)?;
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
    end.save(folder.join("golden.zbk"))?;
    let (ticks, hash) = (end.state.tick - first_tick, end.hash()?);
    let command = format!("zandbak run start.zbk --edits edits.toml --ticks {ticks} --stats");
    atomic::write_bytes(&folder.join("replay.txt"), format!("{command}\nhash: {hash}\n"))
}
