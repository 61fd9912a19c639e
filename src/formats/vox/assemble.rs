//! Putting the models that a scene shows into one box of cells.

use anyhow::{Result, ensure};
use glam::{I64Vec3, UVec3};
use zandbak_compute::{Cells, grid};

use super::graph::Scene;
use super::transform::{Transform, parse_triple};
use super::{MAX_VOXELS, WORLD_SIZE, matl};
use crate::OpenOptions;
use crate::formats::model::{Model, Swatch};

impl Model {
    pub(super) fn assemble(
        Scene { data, instances, attributes }: &Scene,
        options: &OpenOptions,
    ) -> Result<Self> {
        let voxels: usize =
            instances.iter().map(|(model, _)| data.models[*model].voxels.len()).sum();
        ensure!(voxels <= MAX_VOXELS, "it is too large: it shows over {MAX_VOXELS} voxels");
        let boxes = data.models.iter().map(occupied_box).collect::<Result<Vec<_>>>()?;
        let corners = instances.iter().flat_map(|(model, transform)| {
            let corners = boxes[*model].into_iter().flatten();
            corners.map(|corner| cell_of(corner, &data.models[*model], transform))
        });
        let (low, size) = match bounds(corners) {
            Some([low, high]) => {
                let size = (high - low + 1).min(I64Vec3::splat(u32::MAX.into())).as_uvec3();
                options.check_size(size)?;
                (low, size)
            }
            None => (I64Vec3::ZERO, UVec3::ZERO),
        };
        let mut entries = Cells::filled(size, 0);
        for (model, transform) in instances {
            let model = &data.models[*model];
            for voxel in &model.voxels {
                let cell = cell_of(position(voxel), model, transform) - low;
                entries.set(cell.as_uvec3(), voxel.i + 1);
            }
        }
        let swatch = |entry: u8| {
            let color = data.palette.get(usize::from(entry) - 1);
            let material = data.materials.iter().find(|material| material.id == u32::from(entry));
            Swatch {
                color: color.map_or([0; 3], |color| [color.r, color.g, color.b]),
                light: material.map(matl::light_of).unwrap_or_default(),
            }
        };
        let palette = (1..=u8::MAX).map(swatch).collect();
        let home = attributes.get(WORLD_SIZE).and_then(|text| {
            let world = UVec3::try_from(parse_triple(text)?).ok()?;
            let low = UVec3::try_from(low).ok()?;
            let fits = low.saturating_add(size).cmple(world).all();
            (fits && grid::check_size(world, None).is_ok()).then_some((world, low))
        });
        Ok(Self { slots: data.index_map.clone(), home, ..Self::new(entries, palette) })
    }
}

fn position(voxel: &dot_vox::Voxel) -> I64Vec3 {
    I64Vec3::new(voxel.x.into(), voxel.y.into(), voxel.z.into())
}

fn model_size(model: &dot_vox::Model) -> I64Vec3 {
    I64Vec3::new(model.size.x.into(), model.size.y.into(), model.size.z.into())
}

fn bounds(points: impl Iterator<Item = I64Vec3>) -> Option<[I64Vec3; 2]> {
    points
        .map(|point| [point; 2])
        .reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}

/// The lowest and highest corner of a model's voxels, if it has any.
fn occupied_box(model: &dot_vox::Model) -> Result<Option<[I64Vec3; 2]>> {
    const MAX_SIDE: i64 = 2048;
    let (size, occupied) = (model_size(model), bounds(model.voxels.iter().map(position)));
    ensure!(
        size.max_element() <= MAX_SIDE,
        "a model in it is too large: it claims a size of {size}"
    );
    ensure!(
        occupied.is_none_or(|[_, high]| high.cmplt(size).all()),
        "it is corrupt: a voxel lies outside its model, whose size is {size}"
    );
    Ok(occupied)
}

fn cell_of(voxel: I64Vec3, model: &dot_vox::Model, transform: &Transform) -> I64Vec3 {
    let placed = transform.place(voxel, model_size(model));
    I64Vec3::new(placed.x, placed.z, -1 - placed.y)
}
