//! Opening and saving a world, whatever its format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::UVec3;
use zandbak_compute::{Gpu, Materials, grid};

use super::{FORMATS, Format, Writer, atomic, npy, scene, usual_extensions, zbk};
use crate::formats::scene::BuiltIn;
use crate::text::Inputs;
use crate::world::materials;
use crate::{World, text};

/// What can be changed about a world as it is opened.
#[derive(Clone, Default)]
pub struct OpenOptions {
    /// The size of a scene, a heightmap or a model's world. A save or a grid keeps its own.
    pub size: Option<UVec3>,
    /// Replaces the world's own seed.
    pub seed: Option<u64>,
    /// Materials files, each applied on top of what came before.
    pub materials: Vec<PathBuf>,
    /// Values that replace a scene's own, each as `KEY=VALUE`.
    pub set: Vec<String>,
    /// A world that this GPU cannot hold is refused before its memory is taken.
    pub gpu: Option<Gpu>,
}

impl OpenOptions {
    /// The options that change only the size.
    pub fn sized(size: impl Into<UVec3>) -> Self {
        Self { size: Some(size.into()), ..Self::default() }
    }

    /// The built-in materials, with the files' on top.
    pub fn load_materials(&self) -> Result<Materials> {
        self.materials_over(materials::built_in()?)
    }

    pub(crate) fn materials_over(&self, base: Materials) -> Result<Materials> {
        self.materials.iter().try_fold(base, |base, path| materials::with_file(&base, path))
    }

    /// A world of air, in these materials, if the GPU can hold it.
    pub(crate) fn empty_world(&self, size: UVec3) -> Result<World> {
        self.check_size(size)?;
        World::empty(size, self.load_materials()?)
    }

    pub(crate) fn check_size(&self, size: UVec3) -> Result<()> {
        Ok(grid::check_size(size, self.gpu.as_ref())?)
    }

    /// The same, for a file that cannot be resized.
    pub(crate) fn check_fixed_size(&self, size: UVec3) -> Result<()> {
        ensure!(
            self.size.is_none_or(|wanted| wanted == size),
            "a save or a grid cannot be given another size than its own, which is {size}"
        );
        self.check_size(size)
    }
}

impl World {
    /// Opens a built-in world by its name, or a file of any of the [`FORMATS`].
    pub fn open(name_or_path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self> {
        let path = name_or_path.as_ref();
        let mut world = match BuiltIn::named(path) {
            Some(built_in) => built_in.open(options)?,
            None if path.extension().is_none() && !path.exists() => {
                let names = BuiltIn::ALL.iter().map(|world| world.name);
                let unknown = text::unknown_name("world", &path.to_string_lossy(), names);
                bail!("{unknown}. `zandbak worlds` lists the built-in ones")
            }
            None => match Format::of_file(path)? {
                Format { read: None, name, .. } => {
                    bail!("cannot read {}: {name} is only written", path.display())
                }
                format if *format != scene::FORMAT && !options.set.is_empty() => {
                    scene::open_as_scene(path, format, options)?
                }
                Format { read: Some(read), .. } => read(path, options)?,
            },
        };
        world.state.seed = options.seed.unwrap_or(world.state.seed);
        Ok(world)
    }

    /// Writes the world in the format that the extension names. If that fails, or the process dies,
    /// the previous file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let write = writer_for(path.as_ref())?;
        atomic::write(path.as_ref(), |out| write(self, out))
    }

    /// Fails now if [`World::save`] could not write there later.
    pub fn check_save_path(path: &Path) -> Result<()> {
        writer_for(path)?;
        atomic::check_writable(path)
    }
}

impl Inputs {
    /// Opens a world, and adds what that reads. A save or a grid holds nothing that saving over it
    /// would lose, so that stays allowed.
    pub fn open_world(&mut self, name_or_path: &Path, options: &OpenOptions) -> Result<World> {
        let world = self.track(|| World::open(name_or_path, options))?;
        let format = Format::named_by(name_or_path);
        let is_grid = || npy::Kind::of(name_or_path).is_ok_and(|kind| kind == npy::Kind::Grid);
        if format == Some(&zbk::FORMAT) || format == Some(&npy::FORMAT) && is_grid() {
            self.mark_as_world(name_or_path);
        }
        Ok(world)
    }
}

fn writer_for(path: &Path) -> Result<Writer> {
    Format::named_by(path).and_then(|format| format.write).with_context(|| {
        let known = usual_extensions(FORMATS.iter().filter(|format| format.is_writable()));
        format!("cannot write {}: a world is saved as one of {known}", path.display())
    })
}
