//! Each GPU buffer as it is, beside its layout in WGSL.

use std::path::Path;

use anyhow::Result;

use super::create_folder;
use crate::Sandbox;
use crate::formats::atomic;

pub fn write(sandbox: &Sandbox, folder: &Path) -> Result<()> {
    create_folder(folder)?;
    let mut names = Vec::new();
    for buffer in sandbox.gpu().buffers() {
        let label = buffer.label().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = match names.iter().filter(|other| **other == label).count() {
            0 => label.clone(),
            earlier => format!("{label}_{}", earlier + 1),
        };
        names.push(label);
        let path = folder.join(name);
        atomic::write_bytes(&path.with_extension("bin"), sandbox.gpu().read::<u8>(&buffer)?)?;
        atomic::write_bytes(&path.with_extension("wgsl"), format!("{}\n", buffer.layout()))?;
    }
    Ok(())
}
