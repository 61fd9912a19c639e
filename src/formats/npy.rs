//! Grids: NumPy arrays of material ids, indexed `[x, y, z]`.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use glam::{USizeVec3, UVec3};
use npyz::{Endianness, Order, TypeChar};
use zandbak_compute::{Cells, Materials};

use super::array::{self, ArrayFile};
use super::{Format, OpenOptions, heightmap, model, reading};
use crate::World;

pub(crate) const FORMAT: Format = Format {
    name: "a NumPy grid",
    extensions: &["npy"],
    magic: &[array::MAGIC],
    read: Some(read_world),
    write: Some(write),
};

/// What a `.npy` file is taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Grid,
    /// Booleans, which are a model.
    Mask,
    /// Two dimensions, which are a heightmap.
    Heights,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        let file = reading(path, || ArrayFile::open(path))?;
        Ok(match (file.header.shape(), file.number.type_char()) {
            ([_, _], _) => Self::Heights,
            (_, TypeChar::Bool) => Self::Mask,
            _ => Self::Grid,
        })
    }
}

fn read_world(path: &Path, options: &OpenOptions) -> Result<World> {
    match Kind::of(path)? {
        Kind::Heights => heightmap::read_world(path, options),
        Kind::Mask => model::read_world(path, options),
        Kind::Grid => {
            let materials = options.load_materials()?;
            let cells = encode(&read_ids(path, options)?, path, &materials)?;
            Ok(World::of(cells, materials))
        }
    }
}

/// The ids of the grid at `path`, as codes of `materials`.
pub(super) fn encode(ids: &Cells<u8>, path: &Path, materials: &Materials) -> Result<Cells> {
    reading(path, || {
        materials.encode(ids).map_err(|(cell, id)| {
            anyhow!("cell {cell} holds id {id}, which no material has; does it need --materials?")
        })
    })
}

/// Reads booleans, as 0 and 1.
pub(super) fn read_mask(path: &Path, options: &OpenOptions) -> Result<Cells<u8>> {
    let options = OpenOptions { size: None, ..options.clone() };
    let mut mask = read_bytes(path, &options, &[TypeChar::Bool])?;
    mask.codes_mut().iter_mut().for_each(|cell| *cell = (*cell).min(1));
    Ok(mask)
}

/// Reads a grid as the public ids that it holds.
pub fn read_ids(path: &Path, options: &OpenOptions) -> Result<Cells<u8>> {
    read_bytes(path, options, &[TypeChar::Int, TypeChar::Uint])
}

fn read_bytes(path: &Path, options: &OpenOptions, types: &[TypeChar]) -> Result<Cells<u8>> {
    reading(path, || {
        let mut file = ArrayFile::open(path)?;
        ensure!(
            types.contains(&file.number.type_char()),
            "a grid holds integers, and this has dtype {}; convert it with .astype('uint8')",
            file.number
        );
        let &[x, y, z] = file.header.shape() else {
            bail!("a grid has shape (X, Y, Z), and this has shape {:?}", file.header.shape())
        };
        let size = UVec3::from([x, y, z].map(|side| side.try_into().unwrap_or(u32::MAX)));
        options.check_fixed_size(size)?;
        let strides = match file.header.order() {
            Order::C => strides(size, [2, 1, 0]),
            Order::Fortran => strides(size, [0, 1, 2]),
        };
        let ids = narrowed(&mut file, size, strides)?;
        let ids = reordered(&ids, size, strides, host_strides(size), |id| id);
        Cells::from_codes(size, ids).context("it is truncated")
    })
}

/// Writes the world's cells as `uint8` ids, in C order.
pub fn write(world: &World, out: &mut dyn Write) -> Result<()> {
    /// So many values of `x` at a time, so that the world is not held twice.
    const SLAB: u32 = 64;
    let (size, ids) = (world.cells.size(), world.materials.ids());
    let (from, to) = (host_strides(size), strides(size, [2, 1, 0]));
    array::write_header::<u8>(out, &size.as_u64vec3().to_array())?;
    for x in (0..size.x).step_by(SLAB as usize) {
        let (codes, slab) = (&world.cells.codes()[x as usize..], size.with_x(SLAB.min(size.x - x)));
        out.write_all(&reordered(codes, slab, from, to, |code| ids[usize::from(code)]))?;
    }
    Ok(())
}

/// The file's integers as bytes, in its own order.
fn narrowed(file: &mut ArrayFile, size: UVec3, strides: USizeVec3) -> Result<Vec<u8>> {
    const BATCH: usize = 1 << 16;
    let width = file.number.size_field() as usize;
    let low_byte = if file.number.endianness() == Endianness::Big { width - 1 } else { 0 };
    let is_signed_byte = width == 1 && file.number.type_char() == TypeChar::Int;
    let mut ids = vec![0; size.as_usizevec3().element_product()];
    if width == 1 && !is_signed_byte {
        file.data.read_exact(&mut ids)?;
        return Ok(ids);
    }
    let mut wide = vec![0; BATCH * width];
    for (start, batch) in (0..).step_by(BATCH).zip(ids.chunks_mut(BATCH)) {
        file.data.read_exact(&mut wide[..batch.len() * width])?;
        for ((at, id), bytes) in (start..).zip(batch).zip(wide.chunks_exact(width)) {
            *id = bytes[low_byte];
            let is_small = bytes.iter().enumerate().all(|(at, &byte)| byte == 0 || at == low_byte);
            if !is_small || (is_signed_byte && *id > 127) {
                let cell = USizeVec3::splat(at) / strides % size.as_usizevec3();
                bail!("cell {cell} holds a number that is not a material id, from 0 to 255");
            }
        }
    }
    Ok(ids)
}

/// The step between neighbours along each axis, given the axes from the fastest to the slowest.
fn strides(size: UVec3, axes: [usize; 3]) -> USizeVec3 {
    let (mut strides, mut stride) = (USizeVec3::ZERO, 1);
    for axis in axes {
        strides[axis] = stride;
        stride *= size[axis] as usize;
    }
    strides
}

fn host_strides(size: UVec3) -> USizeVec3 {
    strides(size, [0, 2, 1])
}

/// Copies a grid from one memory order to another, in strips that stay in the cache.
fn reordered<T: Copy>(
    source: &[T],
    size: UVec3,
    from: USizeVec3,
    to: USizeVec3,
    convert: impl Fn(T) -> u8,
) -> Vec<u8> {
    const STRIP: usize = 8;
    let size = size.as_usizevec3();
    let mut target = vec![0; size.element_product()];
    for y in 0..size.y {
        for first_x in (0..size.x).step_by(STRIP) {
            for z in 0..size.z {
                for x in first_x..(first_x + STRIP).min(size.x) {
                    let cell = USizeVec3::new(x, y, z);
                    target[cell.dot(to)] = convert(source[cell.dot(from)]);
                }
            }
        }
    }
    target
}
