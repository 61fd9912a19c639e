//! The `TDCZ` chunk, which Teardown writes in place of `XYZI`: three sides, and then a zlib stream of
//! a palette entry for every cell, `x` fastest.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use dot_vox::{Model, Size, Voxel};

use super::MAX_VOXELS;
use super::chunks::word;

/// A voxel's coordinates are bytes.
const MAX_SIDE: u32 = 256;

/// The model of each chunk, if they are not too large together.
pub fn inflate(chunks: &[&[u8]]) -> Result<Vec<Model>> {
    let sizes = chunks.iter().map(|chunk| size_of(chunk)).collect::<Result<Vec<_>>>()?;
    let cells: usize = sizes.iter().map(volume).sum();
    ensure!(
        cells <= MAX_VOXELS,
        "it is too large: its Teardown models span over {MAX_VOXELS} cells"
    );
    chunks.iter().zip(sizes).map(|(chunk, size)| model(&chunk[12..], size)).collect()
}

fn size_of(chunk: &[u8]) -> Result<Size> {
    let (x, y, z) = (word(chunk, 0)?, word(chunk, 4)?, word(chunk, 8)?);
    ensure!(
        x.max(y).max(z) <= MAX_SIDE,
        "a Teardown model (TDCZ) in it is too large: {x}x{y}x{z} is past {MAX_SIDE} cells a side"
    );
    Ok(Size { x, y, z })
}

fn volume(size: &Size) -> usize {
    (size.x * size.y * size.z) as usize
}

fn model(stream: &[u8], size: Size) -> Result<Model> {
    let mut entries = vec![0; volume(&size)];
    // The game's streams have no last block, so read no further than the cells.
    let inflated = flate2::bufread::ZlibDecoder::new(stream).read_exact(&mut entries);
    inflated.ok().context("a Teardown model (TDCZ) in it cannot be unpacked")?;
    let voxel = |(at, entry): (u32, u8)| {
        let [x, y, z] =
            [at % size.x, at / size.x % size.y, at / size.x / size.y].map(|it| it as u8);
        Some(Voxel { x, y, z, i: entry.checked_sub(1)? })
    };
    Ok(Model { voxels: (0..).zip(entries).filter_map(voxel).collect(), size })
}
