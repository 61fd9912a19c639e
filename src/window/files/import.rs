//! Loading a model or a grid as the stamp.

use std::path::Path;

use anyhow::Result;
use glam::IVec3;

use crate::OpenOptions;
use crate::formats::vox::Model;
use crate::formats::{extension, npy};
use crate::window::editor::Editor;
use crate::window::tools::stamp;

pub const STAMP_EXTENSIONS: [&str; 2] = ["vox", "npy"];

pub fn import(editor: &mut Editor, path: &Path) -> Result<()> {
    let sandbox = editor.session.sandbox();
    let options = OpenOptions { gpu: Some(sandbox.gpu().clone()), ..OpenOptions::default() };
    let cells = if extension(path) == "npy" {
        npy::read(path, sandbox.materials(), &options)?
    } else {
        let (model, mut world) = (Model::read(path, &options)?, sandbox.world()?);
        Model::lend_colors(&[&model], &mut world)?;
        let cells = model.into_cells(&world.materials, IVec3::ZERO, |_| None)?;
        if world.materials != *sandbox.materials() {
            editor.session.replace(world)?;
        }
        cells
    };
    editor.session.inputs_mut().extend([path]);
    stamp::take_up(editor, cells);
    Ok(())
}
