//! The picture as a PNG, with every pixel and no cursor.

use anyhow::Result;

use super::write_then_tell;
use crate::formats::picture;
use crate::window::editor::Editor;

pub fn write(editor: &mut Editor) -> Result<()> {
    let (view, path) = (editor.plain_view(), editor.export_names.fresh(".png"));
    let frame = editor.session.render(&view)?;
    let news = format!("Saved {}", path.display());
    write_then_tell(editor, news, move || picture::write_png(&path, &frame.color));
    Ok(())
}
