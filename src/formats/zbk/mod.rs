//! Saves: a whole world, exactly. docs/formats.md gives the layout.

mod cells;
mod fields;
mod versions;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;
use zandbak_compute::{MaterialSet, Materials};

pub use versions::VERSION;

use super::{Format, OpenOptions, read_limited, reading};
use crate::world::record::Recorded;
use crate::{RULES_VERSION, World, WorldState};
use versions::Contents;

const MAGIC: &[u8; 8] = b"ZANDBAK\0";
const MAX_FILE_BYTES: u64 = 2 << 30;
/// Most of the line of JSON is the ground around beests, which can be tens of MiB for a large one.
const MAX_CONTENTS_BYTES: u64 = 256 << 20;
const COMPRESSION_LEVEL: i32 = 3;
const CORRUPT: &str = "its contents are corrupt";

pub(crate) const FORMAT: Format = Format {
    name: "a Zandbak save",
    extensions: &["zbk"],
    magic: &[MAGIC],
    read: Some(|path, options| Ok(Save::read(path, options)?.world)),
    write: Some(write),
};

/// A save that has been read.
pub struct Save {
    /// What was saved.
    pub world: World,
    /// The [`RULES_VERSION`] of the program that saved it.
    pub rules_version: u32,
}

impl Save {
    /// Reads a save, and applies the options' materials on top of its own.
    pub fn read(path: &Path, options: &OpenOptions) -> Result<Self> {
        let mut save = reading(path, || decode(&read_limited(path, MAX_FILE_BYTES)?, options))?;
        if !options.materials.is_empty() {
            save.world.set_materials(options.materials_over(save.world.materials.clone())?)?;
        }
        Ok(save)
    }
}

fn write(World { cells, materials, fields, state }: &World, out: &mut dyn Write) -> Result<()> {
    let codes = cells::codes_of(cells, materials);
    let contents = Contents {
        size: cells.size(),
        rules_version: RULES_VERSION,
        materials: materials.set().to_record(),
        legend: cells::legend_of(&codes, materials),
        fields: fields::index_of(fields),
        state: state.to_record(),
    };
    let line = serde_json::to_string(&contents)? + "\n";
    ensure!(
        line.len() as u64 <= MAX_CONTENTS_BYTES,
        "its beests and the ground around them take over {} MiB; remove some",
        MAX_CONTENTS_BYTES >> 20
    );
    let mut compressor = zstd::Encoder::new(Vec::new(), COMPRESSION_LEVEL)?;
    compressor.write_all(line.as_bytes())?;
    cells::write(cells, materials, &codes, &mut compressor)?;
    fields::write(fields, &mut compressor)?;
    let payload = compressor.finish()?;
    out.write_all(MAGIC)?;
    out.write_all(&VERSION.to_le_bytes())?;
    out.write_all(&(payload.len() as u64).to_le_bytes())?;
    out.write_all(&xxh3_64(&payload).to_le_bytes())?;
    Ok(out.write_all(&payload)?)
}

fn decode(file: &[u8], options: &OpenOptions) -> Result<Save> {
    let (version, payload) = checked_payload(file)?;
    let mut payload = BufReader::new(zstd::Decoder::with_buffer(payload)?);
    let mut line = Vec::new();
    payload.by_ref().take(MAX_CONTENTS_BYTES).read_until(b'\n', &mut line).context(CORRUPT)?;
    let Contents { size, rules_version, materials, legend, fields, state } =
        Contents::parse(version, &line).context(CORRUPT)?;
    options.check_fixed_size(size)?;
    let state = WorldState::from_record(state).context(CORRUPT)?;
    state.wind.validate()?;
    let materials = Materials::new(MaterialSet::from_record(materials)?).context(CORRUPT)?;
    let cells = cells::read(size, &materials, &legend, &mut payload)?;
    let fields = fields::read(size, &fields, &mut payload)?;
    Ok(Save { world: World { cells, materials, fields, state }, rules_version })
}

/// The format's version, and the payload.
fn checked_payload(file: &[u8]) -> Result<(u32, &[u8])> {
    const TRUNCATED: &str = "it is truncated";
    let rest = file.strip_prefix(MAGIC).context("it is not a Zandbak save")?;
    let (&version, rest) = rest.split_first_chunk().context(TRUNCATED)?;
    let version = u32::from_le_bytes(version);
    ensure!(version > 0, "its header is corrupt");
    ensure!(
        version <= VERSION,
        "it is from a newer Zandbak: its format is version {version}, and this reads up to {VERSION}"
    );
    let (&length, rest) = rest.split_first_chunk().context(TRUNCATED)?;
    let (&checksum, payload) = rest.split_first_chunk().context(TRUNCATED)?;
    let (length, held) = (u64::from_le_bytes(length), payload.len() as u64);
    ensure!(held >= length, "{TRUNCATED}: {held} of its {length} bytes are there");
    let is_intact = held == length && xxh3_64(payload) == u64::from_le_bytes(checksum);
    ensure!(is_intact, "it is corrupt: its checksum is wrong");
    Ok((version, payload))
}
