//! The picture as a PNG, with every pixel and no cursor.

use anyhow::Result;

use super::write_then_tell;
use crate::formats::picture;
use crate::window::studio::Studio;

pub fn write(studio: &mut Studio) -> Result<()> {
    let (view, path) = (studio.plain_view(), studio.export_names.fresh(".png"));
    let frame = studio.session.observe().render(&view)?;
    let news = format!("Saved {}", path.display());
    write_then_tell(studio, news, move || picture::write_png(&path, &frame.color));
    Ok(())
}
