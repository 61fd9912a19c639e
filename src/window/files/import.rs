//! Loading a model, a mesh or a grid as the stamp.

use std::path::Path;

use anyhow::Result;
use glam::IVec3;

use crate::OpenOptions;
use crate::formats::mesh::{Fit, MESHES, MeshOptions};
use crate::formats::model::{Model, PIECES, Piece};
use crate::formats::{Format, zbk};
use crate::window::editor::Editor;
use crate::window::tools::stamp::{self, MeshChoices};

/// A save is left out, so that dropping one always opens it.
pub fn stamp_extensions() -> Vec<&'static str> {
    let formats = PIECES.iter().filter(|format| **format != zbk::FORMAT);
    formats.flat_map(|format| format.extensions).copied().collect()
}

pub fn import(editor: &mut Editor, path: &Path) -> Result<()> {
    let (sandbox, MeshChoices { height, is_hollow, is_colored }) =
        (editor.session.sandbox(), editor.kit.mesh);
    let options = OpenOptions { gpu: Some(sandbox.gpu().clone()), ..OpenOptions::default() };
    let fit = Fit::Height(height.unsigned_abs());
    let how = MeshOptions { fit, up: None, wall: is_hollow.then_some(1) };
    let piece = Piece::read(path, "a stamp", how, &options)?;
    let is_mesh = Format::named_by(path).is_some_and(|format| MESHES.contains(format));
    let cells = match piece.model() {
        None => piece.cells(sandbox.materials())?,
        Some(model) if is_mesh && !is_colored => {
            let form = sandbox.materials().base(editor.kit.material);
            model.cells(sandbox.materials(), IVec3::ZERO, |_| form, None)?
        }
        Some(model) => {
            let mut world = sandbox.world()?;
            Model::lend_colors(&[model], &mut world)?;
            let cells = piece.cells(&world.materials)?;
            if world.materials != *sandbox.materials() {
                editor.session.replace(world)?;
            }
            cells
        }
    };
    editor.session.inputs_mut().extend([path]);
    stamp::take_up(editor, cells);
    Ok(())
}
