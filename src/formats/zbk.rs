//! Saves: a whole world, exactly. docs/formats.md gives the layout.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::UVec3;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;
use zandbak_compute::random::first_shade;
use zandbak_compute::{Cells, Code, MaterialSet, Materials};

use super::{Format, OpenOptions, read_limited, reading};
use crate::world::building::lines;
use crate::{RULES_VERSION, World, WorldState};

/// The version that is written. Every earlier one can still be read.
pub const VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"ZANDBAK\0";
const MAX_FILE_BYTES: u64 = 2 << 30;
/// Most of the line of JSON is the ground around beests, which can be tens of MiB for a large one.
const MAX_CONTENTS_BYTES: u64 = 256 << 20;
const COMPRESSION_LEVEL: i32 = 3;

pub(crate) const FORMAT: Format = Format {
    name: "a Zandbak save",
    extensions: &["zbk"],
    magic: &[MAGIC],
    read: |path, options| Ok(Save::read(path, options)?.world),
    write: Some(write),
};

/// The line of JSON before the cells.
#[derive(Serialize, Deserialize)]
struct Contents {
    size: UVec3,
    rules_version: u32,
    materials: MaterialSet,
    /// The material id and variant that each byte of the cells stands for.
    legend: Vec<Option<(u8, u8)>>,
    #[serde(rename = "setting")]
    state: WorldState,
}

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

fn write(World { cells, materials, state }: &World, out: &mut dyn Write) -> Result<()> {
    let identity = |code| materials.form(code).map(|_| materials.identity(code));
    let contents = Contents {
        size: cells.size(),
        rules_version: RULES_VERSION,
        materials: materials.set().clone(),
        legend: (0..=Code::MAX).map(identity).collect(),
        state: state.clone(),
    };
    let line = serde_json::to_string(&contents)? + "\n";
    ensure!(
        line.len() as u64 <= MAX_CONTENTS_BYTES,
        "its beests and the ground around them take over {} MiB; remove some",
        MAX_CONTENTS_BYTES >> 20
    );
    let mut compressor = zstd::Encoder::new(Vec::new(), COMPRESSION_LEVEL)?;
    compressor.write_all(line.as_bytes())?;
    let masks = shade_masks(materials);
    let mut stored = Vec::new();
    for (y, z) in lines(cells.size()) {
        cells.line(y, z).clone_into(&mut stored);
        toggle_shades(&mut stored, y, z, &masks);
        compressor.write_all(&stored)?;
    }
    let payload = compressor.finish()?;
    out.write_all(MAGIC)?;
    out.write_all(&VERSION.to_le_bytes())?;
    out.write_all(&(payload.len() as u64).to_le_bytes())?;
    out.write_all(&xxh3_64(&payload).to_le_bytes())?;
    Ok(out.write_all(&payload)?)
}

fn decode(file: &[u8], options: &OpenOptions) -> Result<Save> {
    const CORRUPT: &str = "its contents are corrupt";
    let mut payload = BufReader::new(zstd::Decoder::with_buffer(checked_payload(file)?)?);
    let mut line = Vec::new();
    payload.by_ref().take(MAX_CONTENTS_BYTES).read_until(b'\n', &mut line).context(CORRUPT)?;
    let Contents { size, rules_version, materials, legend, state } =
        serde_json::from_slice(&line).context(CORRUPT)?;
    options.check_fixed_size(size)?;
    state.wind.validate()?;
    let materials = Materials::new(materials).context(CORRUPT)?;

    let codes: [Option<Code>; 256] =
        std::array::from_fn(|byte| materials.code_of((*legend.get(byte)?)?));
    let masks = shade_masks(&materials);
    // Zeroed memory is not taken until it is written, so a false size costs nothing.
    let mut cells = Cells::for_world(size, 0)?;
    for (y, z) in lines(size) {
        let line = cells.line_mut(y, z);
        payload.read_exact(line).context("it is corrupt: it has too few cells for its size")?;
        let uniform = is_uniform(line).then(|| codes[usize::from(line[0])]).flatten();
        match uniform {
            Some(code) => line.fill(code),
            None => {
                for cell in line.iter_mut() {
                    *cell = codes[usize::from(*cell)].context(CORRUPT)?;
                }
            }
        }
        toggle_shades(line, y, z, &masks);
    }
    Ok(Save { world: World { cells, materials, state }, rules_version })
}

fn checked_payload(file: &[u8]) -> Result<&[u8]> {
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
    Ok(payload)
}

fn is_uniform(line: &[u8]) -> bool {
    line[1..] == line[..line.len() - 1]
}

/// The bits of each code that are a shade.
fn shade_masks(materials: &Materials) -> [u8; 256] {
    let is_shaded = |code| materials.form(code).is_some_and(|form| form.is_shaded());
    std::array::from_fn(|code| if is_shaded(code as Code) { 0b11 } else { 0 })
}

/// Shades are noise, which does not compress. XOR with the shade that each cell started with makes
/// them zero wherever nothing has moved, and a second XOR brings them back.
fn toggle_shades(line: &mut [Code], y: u32, z: u32, masks: &[u8; 256]) {
    if is_uniform(line) && masks[usize::from(line[0])] == 0 {
        return;
    }
    for (x, code) in (0..).zip(line) {
        *code ^= first_shade(UVec3::new(x, y, z)) & masks[usize::from(*code)];
    }
}
