//! Elevation as bare numbers: `.r16` and `.raw`, SRTM's `.hgt`, and two-dimensional `.npy`.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec2, UVec2};
use npyz::{Endianness, Order, TypeChar};
use serde::Deserialize;

use super::{Raster, Reading, spacing};
use crate::formats::array::ArrayFile;
use crate::formats::picture;

/// The type of a raw file's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the variants are plain")]
pub enum Sample {
    U8,
    I8,
    #[default]
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F32,
    F64,
}

/// The order of a raw file's bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the variants are plain")]
pub enum ByteOrder {
    #[default]
    Little,
    Big,
}

impl Sample {
    fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    fn decode(self, bytes: &[u8], order: ByteOrder) -> Vec<f32> {
        macro_rules! any_of {
            ($($variant:ident: $type:ty),*) => {
                match self {$(
                    Self::$variant => bytes.as_chunks().0.iter().map(|&bytes| match order {
                        ByteOrder::Little => <$type>::from_le_bytes(bytes) as f32,
                        ByteOrder::Big => <$type>::from_be_bytes(bytes) as f32,
                    }).collect(),
                )*}
            };
        }
        any_of!(U8: u8, I8: i8, U16: u16, I16: i16, U32: u32, I32: i32, U64: u64, I64: i64, F32: f32, F64: f64)
    }
}

/// A file with no header, which is square unless `columns` says otherwise.
pub(super) fn raw(path: &Path, reading: &Reading) -> Result<Raster> {
    const ADVICE: &str = "a scene can give its `columns` and `sample`";
    let (sample, order) =
        (reading.sample.unwrap_or_default(), reading.byte_order.unwrap_or_default());
    headerless(path, sample, order, reading.columns, ADVICE)
}

/// A square of one degree, whose name gives its latitude.
pub(super) fn hgt(path: &Path) -> Result<Raster> {
    let mut raster =
        headerless(path, Sample::I16, ByteOrder::Big, None, "a .hgt is always square")?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let latitude = name.as_bytes().windows(7).find_map(|tile| match *tile {
        [side @ (b'N' | b'S'), tens @ b'0'..=b'8', ones @ b'0'..=b'9', b'E' | b'W', ..] => {
            let degrees = f64::from((tens - b'0') * 10 + (ones - b'0'));
            Some(0.5 + if side == b'N' { degrees } else { -degrees })
        }
        _ => None,
    });
    let step = DVec2::splat(1.0 / f64::from(raster.size.x.max(2) - 1));
    raster.spacing = latitude.map(|latitude| spacing::of_degrees(step, latitude));
    Ok(raster)
}

fn headerless(
    path: &Path,
    sample: Sample,
    order: ByteOrder,
    columns: Option<u32>,
    advice: &str,
) -> Result<Raster> {
    let file = crate::text::open_input(path)?;
    let (length, width) = (file.metadata()?.len(), sample.bytes() as u64);
    let across = columns.map_or((length / width).isqrt(), u64::from).max(1);
    let down = if columns.is_some() { length / width / across } else { across };
    let shape = columns.map_or("a square".into(), |columns| format!("rows of {columns}"));
    ensure!(
        across * down * width == length,
        "it is truncated, or its {length} bytes are not {shape} of {}-bit numbers; {advice}",
        8 * width
    );
    read(file, [across, down], sample, order)
}

pub(super) fn npy(path: &Path) -> Result<Raster> {
    let ArrayFile { header, number, data } = ArrayFile::open(path)?;
    let &[rows, columns] = header.shape() else {
        bail!("a heightmap has two dimensions, and this has shape {:?}", header.shape())
    };
    let candidates = match number.type_char() {
        TypeChar::Uint | TypeChar::Bool => &[Sample::U8, Sample::U16, Sample::U32, Sample::U64][..],
        TypeChar::Int => &[Sample::I8, Sample::I16, Sample::I32, Sample::I64],
        TypeChar::Float => &[Sample::F32, Sample::F64],
        _ => &[],
    };
    let sample = *(candidates.iter().find(|of| of.bytes() as u64 == number.size_field()))
        .with_context(|| format!("it has dtype {number}; convert it with .astype('float32')"))?;
    let order =
        if number.endianness() == Endianness::Big { ByteOrder::Big } else { ByteOrder::Little };
    if header.order() == Order::C {
        return read(data, [columns, rows], sample, order);
    }
    let Raster { size, values, spacing } = read(data, [rows, columns], sample, order)?;
    let (rows, values) = (size.x as usize, &values);
    let values = (0..rows).flat_map(|row| values[row..].iter().step_by(rows).copied()).collect();
    Ok(Raster { size: UVec2::new(size.y, size.x), values, spacing })
}

fn read(mut data: impl Read, size: [u64; 2], sample: Sample, order: ByteOrder) -> Result<Raster> {
    let size = UVec2::from(size.map(|side| side.try_into().unwrap_or(u32::MAX)));
    picture::check_size(size.x, size.y)?;
    let mut values = Vec::with_capacity(size.element_product() as usize);
    let mut row = vec![0; size.x as usize * sample.bytes()];
    for _ in 0..size.y {
        data.read_exact(&mut row)?;
        values.extend(sample.decode(&row, order));
    }
    super::hide_voids(&mut values, None);
    Ok(Raster { size, values, spacing: None })
}
