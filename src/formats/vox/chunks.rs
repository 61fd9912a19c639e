//! A `.vox` file's chunks, checked before `dot_vox` parses them.

use anyhow::{Context, Result, ensure};

/// Tools that stream a file leave all zeros or all ones where the length of its chunks should be.
/// Any other wrong length means that the file was cut.
pub fn fill_in_main_length(bytes: &mut [u8]) -> Result<()> {
    let claimed = u64::from(word(bytes, 16)?);
    if (claimed + 1).is_power_of_two() {
        let length = bytes.len() as u32 - 20;
        bytes[16..20].copy_from_slice(&length.to_le_bytes());
    }
    Ok(())
}

/// What the chunks' headers promise. `dot_vox` skips a chunk that it cannot parse, and drops ids.
#[derive(Default)]
pub struct Inventory<'a> {
    pub models: usize,
    /// Those of them that are Teardown's, by index, with their chunks' contents.
    pub compressed: Vec<(usize, &'a [u8])>,
    /// The ids of the nodes and of the layers, in the order of the file.
    pub nodes: Vec<u32>,
    pub layers: Vec<u32>,
}

impl<'a> Inventory<'a> {
    pub fn of(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = bytes.get(8..).unwrap_or_default();
        let (id, _, mut children) = next_chunk(&mut rest)?;
        ensure!(id == b"MAIN", "it is corrupt, or not MagicaVoxel's: it has no MAIN chunk");
        let mut inventory = Self::default();
        let mut sizes = 0;
        while !children.is_empty() {
            let (id, content, nested) = next_chunk(&mut children)?;
            ensure!(nested.is_empty() && id.is_ascii(), "it is corrupt: a chunk's header is bad");
            match id {
                b"SIZE" => sizes += 1,
                b"XYZI" => inventory.models += 1,
                b"TDCZ" => {
                    inventory.compressed.push((inventory.models, content));
                    inventory.models += 1;
                }
                b"IMAP" => {
                    ensure!(content.len() == 256, "it is corrupt: its IMAP is not 256 bytes")
                }
                b"nTRN" | b"nGRP" | b"nSHP" => inventory.nodes.push(word(content, 0)?),
                b"LAYR" => inventory.layers.push(word(content, 0)?),
                _ => {}
            }
        }
        ensure!(sizes == inventory.models, "it is corrupt: a model lacks its size or its voxels");
        Ok(inventory)
    }
}

const TRUNCATED: &str = "it is truncated or corrupt: a chunk runs past the end";

pub fn word(bytes: &[u8], at: usize) -> Result<u32> {
    Ok(u32::from_le_bytes(*bytes.get(at..).and_then(<[u8]>::first_chunk).context(TRUNCATED)?))
}

/// Takes a chunk's id, content and children off the front of `bytes`.
fn next_chunk<'a>(bytes: &mut &'a [u8]) -> Result<(&'a [u8], &'a [u8], &'a [u8])> {
    let (content, children) = (word(bytes, 4)? as usize, word(bytes, 8)? as usize);
    let mut take = |count| bytes.split_off(..count).context(TRUNCATED);
    Ok((&take(12)?[..4], take(content)?, take(children)?))
}
