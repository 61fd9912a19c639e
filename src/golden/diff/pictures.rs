//! What a difference looks like: the golden, the actual, and where they part.

use std::path::Path;

use anyhow::Result;
use glam::{UVec3, Vec3};
use image::{DynamicImage, GrayImage, Luma, Rgb, RgbImage};
use zandbak_compute::Materials;

use super::Difference;
use super::contents::Contents;
use super::grids::GridView;
use crate::world::building::{lines, tops};
use crate::world::materials;

/// The three pictures, or the first two where the sizes differ, or none where there is nothing to see.
pub(super) fn of(difference: &Difference, a: &Path, b: &Path) -> Result<Vec<DynamicImage>> {
    if !matches!(
        difference,
        Difference::Frame { .. } | Difference::Cells(_) | Difference::Size { .. }
    ) {
        return Ok(Vec::new());
    }
    let (both, built_in) = ([Contents::read(a)?, Contents::read(b)?], materials::built_in()?);
    let depths = both.iter().flat_map(|contents| match contents {
        Contents::Depth(_, depths) => &depths[..],
        _ => &[],
    });
    let farthest = depths.copied().filter(|depth| depth.is_finite()).fold(1.0, f32::max);
    let mut pictures: Vec<_> =
        both.iter().filter_map(|of| picture(of, farthest, &built_in)).collect();
    match (difference, both.each_ref().map(|contents| contents.as_grid(&built_in))) {
        (Difference::Frame { errors, .. }, _) => pictures.push(errors.heat_map().into()),
        (Difference::Cells(_), [Some(a), Some(b)]) => pictures.push(changed_columns(a, b).into()),
        _ => {}
    }
    Ok(pictures)
}

fn picture(contents: &Contents, farthest: f32, built_in: &Materials) -> Option<DynamicImage> {
    match contents {
        Contents::Image(image) => Some(image.to_rgba8().into()),
        Contents::Depth(size, depths) => {
            let shades = depths.iter().map(|depth| (255.0 - 220.0 * depth / farthest) as u8);
            Some(GrayImage::from_raw(size.x, size.y, shades.collect())?.into())
        }
        _ => Some(from_above(contents.as_grid(built_in)?).into()),
    }
}

/// The highest cell of each column, in its material's colour, and lighter the higher it is.
fn from_above(grid: GridView) -> RgbImage {
    const UNKNOWN: [u8; 3] = [255, 0, 255];
    let (tops, materials) = match grid {
        GridView::Ids(ids, materials) => (tops(ids, |id| id != 0), materials),
        GridView::Codes(codes, materials) => (tops(codes, |it| it != materials.empty()), materials),
    };
    let id_at = |cell| match grid {
        GridView::Ids(ids, _) => ids.get(cell),
        GridView::Codes(codes, _) => materials.id_of(codes.get(cell)),
    };
    let size = grid.size();
    let highest = tops.iter().copied().max().unwrap_or(0);
    RgbImage::from_fn(size.x, size.z, |x, z| {
        let top = tops[(z * size.x + x) as usize];
        let Some(y) = top.checked_sub(1) else { return Rgb([0; 3]) };
        let form = materials.base(id_at(UVec3::new(x, y, z)));
        let color = form.map_or(UNKNOWN, |form| materials.color(form.new_cell(1)));
        let light = 0.4 + 0.6 * top as f32 / highest as f32;
        Rgb((Vec3::from(color.map(f32::from)) * light).as_u8vec3().into())
    })
}

/// White where a column holds a cell that differs.
fn changed_columns(a: GridView, b: GridView) -> GrayImage {
    let (size, line_a, line_b) = (a.size(), a.reader(), b.reader());
    let mut image = GrayImage::new(size.x, size.z);
    let [mut from, mut to] = [0; 2].map(|id| vec![id; size.x as usize]);
    for (y, z) in lines(size) {
        line_a(y, z, &mut from);
        line_b(y, z, &mut to);
        for (x, (from, to)) in (0..).zip(from.iter().zip(&to)) {
            if from != to {
                image[(x, z)] = Luma([255]);
            }
        }
    }
    image
}
