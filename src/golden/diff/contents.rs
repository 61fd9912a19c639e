//! Reading a file as whatever it can be compared as.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use glam::UVec2;
use npyz::{Order, TypeChar};
use zandbak_compute::{Cells, Materials};

use super::grids::GridView;
use crate::formats::array::ArrayFile;
use crate::formats::heightmap::IMAGES;
use crate::formats::zbk::{self, Save};
use crate::formats::{Format, OpenOptions, npy, picture, reading};

/// What a file holds.
pub enum Contents {
    Ids(Cells<u8>),
    Save(Box<Save>),
    Image(image::DynamicImage),
    Depth(UVec2, Vec<f32>),
    /// Rows of this many integers.
    Table(usize, Vec<i32>),
}

impl Contents {
    pub fn read(path: &Path) -> Result<Self> {
        let (format, options) = (Format::of_file(path)?, OpenOptions::default());
        if *format == zbk::FORMAT {
            Ok(Self::Save(Save::read(path, &options)?.into()))
        } else if *format == npy::FORMAT {
            match reading(path, || Self::read_2d(ArrayFile::open(path)?))? {
                Some(contents) => Ok(contents),
                None => Ok(Self::Ids(npy::read_ids(path, &options)?)),
            }
        } else if IMAGES.contains(format) {
            Ok(Self::Image(picture::read(path)?))
        } else {
            bail!("{} is {}; save it as a .zbk to compare it", path.display(), format.name)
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

    pub fn as_grid<'a>(&'a self, built_in: &'a Materials) -> Option<GridView<'a>> {
        match self {
            Self::Ids(ids) => Some(GridView::Ids(ids, built_in)),
            Self::Save(save) => Some(GridView::Codes(&save.world.cells, &save.world.materials)),
            _ => None,
        }
    }
}
