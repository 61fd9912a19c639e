//! The folder that `run --dump` writes.

use anyhow::Result;

use crate::formats::dump::Dump;
use crate::window::editor::Editor;

pub fn write(editor: &mut Editor) -> Result<()> {
    let (view, folder) = (editor.plain_view(), editor.export_names.fresh("-dump"));
    editor.session.dump(&Dump { view, ..Dump::default() }, &folder)?;
    editor.notices.tell(format!("Dumped to {}", folder.display()));
    Ok(())
}
