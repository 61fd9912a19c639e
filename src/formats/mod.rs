//! Everything that is read from or written to a file.
//!
//! A new kind of world file is a module with a [`Format`], and a line in [`FORMATS`].

pub mod array;
pub mod atomic;
mod color;
pub mod dump;
mod edits;
mod glb;
pub mod heightmap;
pub mod log;
pub mod mesh;
pub mod model;
pub mod npy;
mod open;
pub mod outputs;
pub mod picture;
pub mod recording;
pub mod scene;
mod vox;
mod vti;
pub mod zbk;

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};

pub use open::OpenOptions;
pub use outputs::Outputs;

use crate::World;
use crate::text::open_input;
pub(crate) use crate::text::{read_limited, reading};

/// Every kind of file that holds a world.
pub const FORMATS: &[Format] = &[
    scene::FORMAT,
    zbk::FORMAT,
    npy::FORMAT,
    vox::FORMAT,
    heightmap::PNG,
    heightmap::JPEG,
    heightmap::TIFF,
    heightmap::RAW,
    heightmap::HGT,
    heightmap::ASC,
    mesh::OBJ,
    mesh::STL,
    mesh::GLTF,
    mesh::GLB,
    vti::FORMAT,
];

type Reader = fn(&Path, &OpenOptions) -> Result<World>;
type Writer = fn(&World, &mut dyn Write) -> Result<()>;

/// A kind of file that holds a world.
pub struct Format {
    /// What it is called in a sentence, such as "a save".
    pub name: &'static str,
    /// In lower case, the usual one first.
    pub extensions: &'static [&'static str],
    /// The ways that such a file can start. Text and bare numbers have none.
    pub(crate) magic: &'static [&'static [u8]],
    pub(crate) read: Option<Reader>,
    pub(crate) write: Option<Writer>,
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn named_by(path: &Path) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.extensions.contains(&extension(path).as_str()))
    }

    /// The format of an existing file, whose first bytes must agree with its extension.
    pub fn of_file(path: &Path) -> Result<&'static Self> {
        reading(path, || {
            let mut start = Vec::new();
            open_input(path)?.take(16).read_to_end(&mut start)?;
            ensure!(!start.is_empty(), "the file is empty");
            let starts_like = |format: &&Self| format.magic.iter().any(|m| start.starts_with(m));
            match (Self::named_by(path), FORMATS.iter().find(starts_like)) {
                (Some(named), _) if starts_like(&named) => Ok(named),
                (_, Some(Self { name, extensions, .. })) => {
                    bail!("it is misnamed: it holds {name}, so name it .{}", extensions[0])
                }
                (Some(text), None) if text.magic.is_empty() => Ok(text),
                (Some(named), None) if named.magic.iter().any(|m| m.starts_with(&start)) => {
                    bail!("it is truncated")
                }
                (Some(named), None) => bail!("it is not {}, or its start is corrupt", named.name),
                (None, None) => bail!("its extension is none of {}", usual_extensions(FORMATS)),
            }
        })
    }

    /// The same, where only some formats will do for `role`, such as "a stamp".
    pub(crate) fn of_file_among(path: &Path, role: &str, apt: &[Self]) -> Result<&'static Self> {
        let format = Self::of_file(path)?;
        reading(path, || {
            let wanted = usual_extensions(apt);
            ensure!(apt.contains(format), "{role} is one of {wanted}, and this is {}", format.name);
            Ok(format)
        })
    }

    /// Whether it can be opened as a world.
    pub fn is_readable(&self) -> bool {
        self.read.is_some()
    }

    /// Whether a world can be saved in it.
    pub fn is_writable(&self) -> bool {
        self.write.is_some()
    }
}

/// A list such as ".zbk, .npy", for a message.
fn usual_extensions<'a>(formats: impl IntoIterator<Item = &'a Format>) -> String {
    let usual = formats.into_iter().map(|format| format.extensions[0]);
    format!(".{}", usual.collect::<Vec<_>>().join(", ."))
}

/// A path's extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
