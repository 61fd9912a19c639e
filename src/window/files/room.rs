//! Room to play in around a model, whose own world is only its bounding box.

use std::path::Path;

use anyhow::Result;
use glam::{UVec3, Vec3};

use crate::formats::mesh::MESHES;
use crate::formats::{Format, extension};
use crate::{OpenOptions, Viewpoint, World};

/// In cells. The room is otherwise half of the model's longest side.
const LEAST_ROOM: u32 = 48;
/// How much further off the eye is than for a picture of the model alone, to clear the panels.
const STEP_BACK: f32 = 1.5;

pub fn is_model(path: &Path) -> bool {
    extension(path) == "vox" || Format::named_by(path).is_some_and(|format| MESHES.contains(format))
}

/// The model on the floor of a larger world. One that has air above it, that was given a size, or
/// that would then not fit the GPU stays as it is.
pub fn around(model: World, options: &OpenOptions) -> Result<World> {
    let (size, air) = (model.cells.size(), model.materials.empty());
    let is_tight = (0..size.z).any(|z| model.cells.line(size.y - 1, z).iter().any(|&it| it != air));
    let room = (size.max_element() / 2).max(LEAST_ROOM);
    let roomy = size + UVec3::new(2, 1, 2) * room;
    if !is_tight || options.size.is_some() || options.check_size(roomy).is_err() {
        return Ok(model);
    }
    let corner = Vec3::new(room as f32, 0.0, room as f32);
    let mut world = World { state: model.state, ..World::empty(roomy, model.materials)? };
    world.stamp(&model.cells, corner.as_ivec3());
    let Viewpoint { eye, target } = Viewpoint::framing(size, 1.0);
    let eye = corner + target.lerp(eye, STEP_BACK);
    world.state.camera = Some(Viewpoint { eye, target: corner + target });
    Ok(world)
}
