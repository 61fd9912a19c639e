//! The folder that `run --dump` writes.

use anyhow::Result;

use crate::formats::dump::Dump;
use crate::window::studio::Studio;

pub fn write(studio: &mut Studio) -> Result<()> {
    let (view, folder) = (studio.plain_view(), studio.export_names.fresh("-dump"));
    Dump { view, ..Dump::default() }.write(studio.session.observe(), &folder)?;
    studio.notices.tell(format!("Dumped to {}", folder.display()));
    Ok(())
}
