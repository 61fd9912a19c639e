//! Writing a world as a MagicaVoxel scene.

use std::io::Write;

use anyhow::{Result, ensure};
use dot_vox::{Color, Dict, DotVoxData, Frame, Layer, SceneNode, ShapeModel, Size, Voxel};
use glam::{IVec3, UVec3};
use zandbak_compute::Code;
use zandbak_compute::materials::CODES;

use super::palette::nearest;
use super::{MAX_VOXELS, PAINT, WORLD_SIZE};
use crate::World;
use crate::world::building::lines;

/// The longest side of one model.
const TILE: u32 = 256;

pub fn write(world: &World, mut out: &mut dyn Write) -> Result<()> {
    let air = world.materials.empty();
    let voxels = world.cells.codes().iter().filter(|&&code| code != air).count();
    ensure!(
        voxels <= MAX_VOXELS,
        "{voxels} cells are too many for a .vox, whose limit is {MAX_VOXELS}; save it as a .zbk"
    );
    let (entries, palette) = palette(world);
    let size = world.cells.size();
    let starts = |side: u32| (0..side).step_by(TILE as usize);
    let mut tiles = Vec::new();
    for x in starts(size.x) {
        for (y, z) in starts(size.y).flat_map(|y| starts(size.z).map(move |z| (y, z))) {
            tiles.push(tile(world, UVec3::new(x, y, z), &entries));
        }
    }
    // MagicaVoxel wants at least one model.
    let first_filled = tiles.iter().position(|(model, _)| !model.voxels.is_empty());
    tiles.swap(0, first_filled.unwrap_or(0));
    tiles.dedup_by(|(model, _), _| model.voxels.is_empty());

    let children = (0..tiles.len() as u32).map(|tile| 2 + 2 * tile).collect();
    let mut scenes = vec![
        transform(triple(WORLD_SIZE, size.as_ivec3()), Dict::default(), 1, u32::MAX),
        SceneNode::Group { attributes: Dict::default(), children },
    ];
    for (model_id, (_, centre)) in (0..).zip(&tiles) {
        let models = vec![ShapeModel { model_id, attributes: Dict::default() }];
        scenes.push(transform(Dict::default(), triple("_t", *centre), 3 + 2 * model_id, 0));
        scenes.push(SceneNode::Shape { attributes: Dict::default(), models });
    }
    let data = DotVoxData {
        version: 150,
        index_map: Vec::new(),
        models: tiles.into_iter().map(|(model, _)| model).collect(),
        palette,
        materials: Vec::new(),
        scenes,
        layers: vec![Layer { attributes: Dict::default() }],
    };
    Ok(data.write_vox(&mut out)?)
}

/// The model whose low corner is `low`, and its translation in the file's axes.
fn tile(world: &World, low: UVec3, entries: &[u8; CODES]) -> (dot_vox::Model, IVec3) {
    let size = (world.cells.size() - low).min(UVec3::splat(TILE));
    let mut voxels = Vec::new();
    for (y, z) in lines(size) {
        let line = &world.cells.line(low.y + y, low.z + z)[low.x as usize..][..size.x as usize];
        voxels.extend((0..=u8::MAX).zip(line).filter_map(|(x, &code)| {
            let i = entries[usize::from(code)].checked_sub(1)?;
            Some(Voxel { x, y: (size.z - 1 - z) as u8, z: y as u8, i })
        }));
    }
    let model = dot_vox::Model { size: Size { x: size.x, y: size.z, z: size.y }, voxels };
    let (low, size) = (low.as_ivec3(), size.as_ivec3());
    (model, IVec3::new(low.x + size.x / 2, size.z / 2 - (low.z + size.z), low.y + size.y / 2))
}

/// The palette entry of each code, and their colours. A material's entry is its id, so that a scene
/// can map it back. The colours of `paint` take entries that no id has, then those of materials that
/// the world lacks, and then share the nearest.
fn palette(World { materials, cells, .. }: &World) -> ([u8; CODES], Vec<Color>) {
    let mut entries = materials.ids();
    let mut colors = [[0; 3]; 256];
    for form in materials.forms().iter().filter(|form| form.state.is_none()) {
        colors[usize::from(form.id)] = materials.color(form.new_cell(1));
    }
    let paint = materials.find(PAINT).ok().and_then(|paint| materials.base(paint.id));
    let (painted, others): (Vec<Code>, Vec<Code>) =
        cells.code_set().iter().partition(|code| paint.is_some_and(|it| it.codes.contains(code)));
    let is_free = |id: &u8| others.iter().all(|&code| materials.id_of(code) != *id);
    let mut spare: Vec<u8> = (1..=u8::MAX).filter(is_free).collect();
    spare.sort_by_key(|&id| materials.get(id).is_none());
    for code in painted {
        let color = materials.color(code);
        let entry = spare.pop().inspect(|&entry| colors[usize::from(entry)] = color);
        entries[usize::from(code)] =
            entry.unwrap_or_else(|| nearest(&colors[1..], color) as u8 + 1);
    }
    // The file's palette begins at entry 1.
    colors.rotate_left(1);
    (entries, colors.map(|[r, g, b]| Color { r, g, b, a: 255 }).into())
}

fn triple(key: &str, IVec3 { x, y, z }: IVec3) -> Dict {
    Dict::from_iter([(key.to_owned(), format!("{x} {y} {z}"))])
}

fn transform(attributes: Dict, frame: Dict, child: u32, layer_id: u32) -> SceneNode {
    SceneNode::Transform { attributes, frames: vec![Frame::new(frame)], child, layer_id }
}
