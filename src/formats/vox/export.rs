//! Writing a world as a MagicaVoxel scene.

use std::io::Write;

use anyhow::{Result, ensure};
use dot_vox::{Color, Dict, DotVoxData, Frame, Layer, SceneNode, ShapeModel, Size, Voxel};
use glam::{IVec3, UVec3};
use zandbak_compute::materials::CODES;

use super::{MAX_VOXELS, WORLD_SIZE, matl};
use crate::World;
use crate::formats::model::palette::nearest;
use crate::formats::model::{Light, Swatch, paint};
use crate::text::warn;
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
    let (entries, swatches) = palette(world)?;
    let lights = (1..=u8::MAX).zip(&swatches[1..]);
    // The file's palette begins at entry 1.
    let colors = swatches[1..].iter().chain(&swatches[..1]).map(|swatch| swatch.color);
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
        palette: colors.map(|[r, g, b]| Color { r, g, b, a: 255 }).collect(),
        materials: lights.filter_map(|(entry, of)| matl::material_of(entry, of.light)).collect(),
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

/// The palette entry of each code, and their swatches. A material's entry is its id, so that a scene
/// can map it back. The colours of `paint` take entries that no id has, then those of materials that
/// the world lacks, and then share the nearest.
fn palette(World { materials, cells, .. }: &World) -> Result<([u8; CODES], [Swatch; 256])> {
    let (mut entries, mut swatches) = (materials.ids(), [Swatch::default(); 256]);
    for form in materials.forms().iter().filter(|form| form.state.is_none()) {
        let (color, light) = (materials.color(form.new_cell(1)), Light::of_traits(&form.traits));
        swatches[usize::from(form.id)] = Swatch { color, light };
    }
    let ((codes, paints), in_use) = (paint::swatches(materials)?, cells.code_set());
    let others: Vec<_> = in_use.iter().filter(|code| !codes.contains(code)).collect();
    let is_free = |id: &u8| others.iter().all(|&code| materials.id_of(code) != *id);
    let mut spare: Vec<u8> = (1..=u8::MAX).filter(is_free).collect();
    spare.sort_by_key(|&id| materials.get(id).is_none());
    let mut merged = 0;
    for (code, swatch) in codes.into_iter().zip(paints).filter(|(code, _)| in_use.contains(*code)) {
        let entry = spare.pop().inspect(|&entry| swatches[usize::from(entry)] = swatch);
        entries[usize::from(code)] =
            entry.unwrap_or_else(|| nearest(&swatches[1..], swatch) as u8 + 1);
        merged += usize::from(swatches[usize::from(entries[usize::from(code)])] != swatch);
    }
    if merged > 0 {
        warn(|| {
            format!(
                "a .vox has 255 palette entries for materials and colours together, so {merged} of \
                 the colours of `paint` became the nearest; a .zbk keeps them all"
            )
        });
    }
    Ok((entries, swatches))
}

fn triple(key: &str, IVec3 { x, y, z }: IVec3) -> Dict {
    Dict::from_iter([(key.to_owned(), format!("{x} {y} {z}"))])
}

fn transform(attributes: Dict, frame: Dict, child: u32, layer_id: u32) -> SceneNode {
    SceneNode::Transform { attributes, frames: vec![Frame::new(frame)], child, layer_id }
}
