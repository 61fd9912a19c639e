//! Comparing two files: grids, saves, images, and the other arrays of a dump.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use glam::UVec2;
use npyz::{Order, TypeChar};
use serde::Serialize;
use zandbak_compute::{Cells, Materials};

use super::grids::{GridDiff, GridView};
use super::images::FrameDiff;
use super::{Comparison, Difference, Report};
use crate::formats::array::ArrayFile;
use crate::formats::zbk::Save;
use crate::formats::{self, Format, OpenOptions, npy, picture, reading};
use crate::{World, materials};

/// What a file holds.
enum Contents {
    Ids(Cells),
    Save(Box<Save>),
    Image(image::RgbImage),
    Depth(UVec2, Vec<f32>),
    /// Rows of this many integers.
    Table(usize, Vec<i32>),
}

impl Contents {
    fn read(path: &Path) -> Result<Self> {
        let (format, options) = (Format::of_file(path)?, OpenOptions::default());
        match formats::extension(path).as_str() {
            "zbk" => Ok(Self::Save(Save::read(path, &options)?.into())),
            "npy" => match reading(path, || Self::read_2d(ArrayFile::open(path)?))? {
                Some(contents) => Ok(contents),
                None => Ok(Self::Ids(npy::read_ids(path, &options)?)),
            },
            "toml" | "vox" => {
                bail!("{} is {}; save it as a .zbk to compare it", path.display(), format.name)
            }
            _ => Ok(Self::Image(picture::read(path)?)),
        }
    }

    fn read_2d(file: ArrayFile) -> Result<Option<Self>> {
        let &[rows, columns] = file.header.shape() else { return Ok(None) };
        ensure!(file.header.order() == Order::C, "a depth or a table must be in C order");
        Ok(Some(if file.number.type_char() == TypeChar::Float {
            let size = UVec2::new(columns.try_into()?, rows.try_into()?);
            picture::check_size(size.x, size.y)?;
            Self::Depth(size, file.into_vec()?)
        } else {
            Self::Table(columns.max(1) as usize, file.into_vec()?)
        }))
    }

    fn as_grid<'a>(&'a self, built_in: &'a Materials) -> Option<GridView<'a>> {
        match self {
            Self::Ids(cells) => Some(GridView {
                cells,
                ids: std::array::from_fn(|id| id as u8),
                materials: built_in,
            }),
            Self::Save(save) => {
                let World { cells, materials, .. } = &save.world;
                Some(GridView { cells, ids: materials.ids(), materials })
            }
            _ => None,
        }
    }
}

impl Comparison {
    pub(super) fn files(&self, a: &Path, b: &Path, heat_map: &Path) -> Result<Report> {
        let (first, second) = std::thread::scope(|scope| {
            let first = scope.spawn(|| Contents::read(a));
            let second = Contents::read(b);
            (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
        });
        let (first, second, built_in) = (first?, second?, materials::built_in()?);
        let difference = match (&first, &second) {
            (Contents::Image(a), Contents::Image(b)) => {
                self.frame(FrameDiff::of_colors(a, b), heat_map)?
            }
            (Contents::Depth(size_a, a), Contents::Depth(size_b, b)) => {
                self.frame(FrameDiff::of_depths((*size_a, a), (*size_b, b)), heat_map)?
            }
            (Contents::Table(width_a, a), Contents::Table(width_b, b)) => {
                tables(a.chunks(*width_a), b.chunks(*width_b))
            }
            _ => match (first.as_grid(&built_in), second.as_grid(&built_in)) {
                (Some(a), Some(b)) => GridDiff::of(a, b)
                    .map_or_else(|error| Some(size(error)), |cells| cells.map(Difference::Cells)),
                _ => {
                    bail!("{} and {} do not hold the same kind of thing", a.display(), b.display())
                }
            },
        };
        let mut report = Report::default();
        difference.into_iter().for_each(|difference| report.add(difference));
        if let (Contents::Save(a), Contents::Save(b)) = (&first, &second) {
            rest_of_saves(a, b, &mut report)?;
        }
        Ok(report)
    }

    fn frame(&self, errors: Result<FrameDiff>, heat_map: &Path) -> Result<Option<Difference>> {
        let errors = match errors {
            Ok(errors) => errors,
            Err(error) => return Ok(Some(size(error))),
        };
        let mut heat_map = Some(heat_map.to_owned()).filter(|_| errors.score > self.tolerance);
        if let Some(Err(error)) =
            heat_map.as_ref().map(|path| picture::write_png(path, &errors.heat_map()))
        {
            // A read-only folder is no reason to withhold the verdict, unless the path was asked for.
            ensure!(heat_map.take() != self.heat_map, error);
        }
        Ok(Some(Difference::Frame { errors, tolerance: self.tolerance, heat_map }))
    }
}

fn size(error: anyhow::Error) -> Difference {
    Difference::Size { message: error.to_string() }
}

fn tables(a: std::slice::Chunks<i32>, b: std::slice::Chunks<i32>) -> Option<Difference> {
    if a.len() != b.len() {
        return value("the number of rows", &a.len(), &b.len());
    }
    let (row, (a, b)) = a.zip(b).enumerate().find(|(_, (a, b))| a != b)?;
    value(&format!("row {row}"), &a, &b)
}

/// A difference in a named value, if there is one.
pub(super) fn value<T: PartialEq + Serialize>(name: &str, a: &T, b: &T) -> Option<Difference> {
    let text = |value| serde_json::to_string(value).unwrap_or_default();
    (a != b).then(|| Difference::Value { name: name.into(), a: text(a), b: text(b) })
}

/// What two saves hold besides their cells' materials.
fn rest_of_saves(a: &Save, b: &Save, report: &mut Report) -> Result<()> {
    if report.is_same() {
        let (a, b) = (a.world.hash()?, b.world.hash()?);
        if a != b {
            report.add(Difference::HiddenState { a, b });
        }
    }
    if a.rules_version != b.rules_version {
        report.add(Difference::RulesVersion { a: a.rules_version, b: b.rules_version });
    }
    let (a, b) = (&a.world.setting, &b.world.setting);
    let values = [value("the tick", &a.tick, &b.tick), value("the seed", &a.seed, &b.seed)];
    values.into_iter().flatten().for_each(|difference| report.add(difference));
    Ok(())
}
