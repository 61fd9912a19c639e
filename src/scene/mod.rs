//! Scenes: worlds written as TOML. docs/scenes.md describes the format.

mod built_in;
mod fill;
mod model;
pub(crate) mod reader;
mod region;
pub(crate) mod shapes;
mod terrain;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use glam::{UVec3, Vec3Swizzles};
use serde::Deserialize;
use toml::Spanned;

pub use built_in::BuiltIn;
pub(crate) use model::stamp;
pub(crate) use reader::form_named;
pub(crate) use terrain::{GROUND, raise_ground};

use crate::beest::{BeestSpec, Linkage};
use crate::formats::{self, Format, OpenOptions, toml_text, vox};
use crate::{Sky, Viewpoint, Wind, World};
use fill::{Fill, Group, Painter};
use model::{Loaded, ModelTable};
use reader::{Name, Reader, SourceTable};
use shapes::Frame;
use terrain::Terrain;

pub(crate) const FORMAT: Format = Format {
    name: "a scene",
    extensions: &["toml"],
    magic: &[],
    read: |path, options| {
        let folder = path.parent().unwrap_or(Path::new(""));
        build(&path.display().to_string(), &toml_text::read(path)?, folder, options)
    },
    write: None,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Scene {
    size: Option<Spanned<UVec3>>,
    base: Option<Name>,
    seed: Option<u64>,
    materials: Option<Name>,
    terrain: Option<Terrain>,
    fill: Vec<Spanned<Fill>>,
    group: Vec<Spanned<Group>>,
    model: Vec<Spanned<ModelTable>>,
    source: Vec<Spanned<SourceTable>>,
    drain: Vec<Spanned<SourceTable>>,
    beest: Vec<Spanned<BeestSpec>>,
    wind: Option<Spanned<Wind>>,
    sky: Option<Spanned<Sky>>,
    camera: Option<Spanned<Viewpoint>>,
}

/// What changes cells, in the order that it is written in.
enum Step<'a> {
    Fill(&'a Spanned<Fill>),
    Group(&'a Spanned<Group>),
    Model(&'a ModelTable, Loaded),
}

impl World {
    /// Builds a scene from its text. Its paths are relative to the current folder.
    pub fn from_scene(text: &str, options: &OpenOptions) -> Result<Self> {
        build("scene", text, Path::new(""), options)
    }
}

fn build(origin: &str, text: &str, folder: &Path, options: &OpenOptions) -> Result<World> {
    let scene: Scene = toml_text::parse(origin, text)?;
    let mut options = options.clone();
    options.materials.splice(..0, scene.materials.iter().map(|file| beside(folder, file)));
    let mut world = scene.start(origin, text, folder, &options)?;
    let written_size = scene.size.as_ref().map_or(world.cells.size(), |size| *size.get_ref());
    let frame = Frame::scaled(world.cells.size().as_dvec3() / written_size.as_dvec3());

    let materials = world.materials.clone();
    let reader = Reader { origin, text, materials: &materials };
    world.setting.seed = options.seed.or(scene.seed).unwrap_or(world.setting.seed);
    scene.set_surroundings(&mut world, reader, &frame)?;
    let mut models = Vec::new();
    for table in &scene.model {
        models.push((table, table.get_ref().load(reader, folder, &options)?));
    }
    let colored = models.iter().filter_map(|(table, loaded)| table.get_ref().colored(loaded));
    if let colored @ [_, ..] = &colored.collect::<Vec<_>>()[..] {
        vox::Model::lend_colors(colored, &mut world)?;
    }

    let materials = world.materials.clone();
    let reader = Reader { materials: &materials, ..reader };
    if let Some(terrain) = &scene.terrain {
        terrain.build(&mut world, reader, &frame, folder)?;
    }
    let mut painter = Painter::new(reader, world.setting.seed);
    for step in scene.steps(models) {
        match step {
            Step::Fill(fill) => painter.fill(&mut world, fill, &frame)?,
            Step::Group(group) => painter.group(&mut world, group, &frame)?,
            Step::Model(table, loaded) => table.place(loaded, &mut world, reader, &frame)?,
        }
    }
    for table in &scene.beest {
        let spec = rescaled_beest(table.get_ref(), &frame, world.cells.size());
        let linkage = reader.blame(table, Linkage::load(&spec.linkage, folder))?;
        reader.blame(table, world.add_beest(&spec, linkage))?;
    }
    Ok(world)
}

impl Scene {
    /// The base, or else air.
    fn start(
        &self,
        origin: &str,
        text: &str,
        folder: &Path,
        options: &OpenOptions,
    ) -> Result<World> {
        let error_at = |span, error: anyhow::Error| {
            toml_text::error_at(origin, text, span, format!("{error:#}"))
        };
        if let Some(size) = &self.size {
            let check = match options.size {
                Some(_) => {
                    zandbak_compute::grid::check_size(*size.get_ref(), None).map_err(Into::into)
                }
                None => options.check_size(*size.get_ref()),
            };
            check.map_err(|error| error_at(size.span(), error))?;
        }
        let size = options.size.or(self.size.as_ref().map(|size| *size.get_ref()));
        match (&self.base, size) {
            (Some(base), _) => {
                let seed = options.seed.or(self.seed);
                open_base(base, folder, &OpenOptions { size, seed, ..options.clone() })
                    .map_err(|error| error_at(base.span(), error))
            }
            (None, Some(size)) => {
                options.check_size(size)?;
                World::empty(size, options.load_materials()?)
            }
            (None, None) => bail!("{origin}: a scene needs `size` or `base`"),
        }
    }

    fn set_surroundings(&self, world: &mut World, reader: Reader, frame: &Frame) -> Result<()> {
        let setting = &mut world.setting;
        for table in &self.source {
            setting.sources.push(reader.source(table, frame)?);
        }
        for table in &self.drain {
            setting.sources.push(reader.drain(table, frame)?);
        }
        if let Some(wind) = &self.wind {
            setting.wind = reader.wind(wind)?;
        }
        if let Some(sky) = &self.sky {
            setting.sky = reader.sky(sky)?;
        }
        if let Some(camera) = &self.camera {
            let Viewpoint { eye, target } = *camera.get_ref();
            if eye == target {
                return Err(reader.error(camera, "the camera's `eye` and `target` are the same"));
            }
            // It keeps its direction, and backs off as far as the side that grew most asks.
            let scale = frame.scale.as_vec3();
            let eye = eye * scale.max_element() + target * (scale - scale.max_element());
            setting.camera = Some(Viewpoint { eye, target: target * scale });
        }
        Ok(())
    }

    fn steps<'a>(
        &'a self,
        models: Vec<(&'a Spanned<ModelTable>, Loaded)>,
    ) -> impl Iterator<Item = Step<'a>> {
        let fills = self.fill.iter().map(|fill| (fill.span().start, Step::Fill(fill)));
        let groups = self.group.iter().map(|group| (group.span().start, Step::Group(group)));
        let models = (models.into_iter())
            .map(|(table, loaded)| (table.span().start, Step::Model(table.get_ref(), loaded)));
        let mut steps: Vec<_> = fills.chain(groups).chain(models).collect();
        steps.sort_by_key(|(start, _)| *start);
        steps.into_iter().map(|(_, step)| step)
    }
}

fn open_base(base: &Name, folder: &Path, options: &OpenOptions) -> Result<World> {
    match (BuiltIn::named(base.get_ref()), beside(folder, base)) {
        (Some(built_in), _) => built_in.open(options),
        // Which also rules out a scene that is its own base.
        (_, path) if formats::extension(&path) == "toml" => {
            bail!("a base cannot be another scene's file; save that scene as a .zbk first")
        }
        (_, path) => World::open(path, options),
    }
}

/// A path in a scene, which may have been typed on Windows.
pub(crate) fn beside(folder: &Path, file: &Name) -> PathBuf {
    folder.join(file.get_ref().replace('\\', "/"))
}

/// A beest shrinks with its world, but while it fits it stays tall enough to step over a cell.
fn rescaled_beest(spec: &BeestSpec, frame: &Frame, size: UVec3) -> BeestSpec {
    const SMALLEST_WALKER: f64 = 0.4;
    const SCALES_THAT_WORK: [f64; 2] = [0.1, 4.0];
    const CELLS_OF_ROOM_AT_SCALE_ONE: f64 = 128.0;
    if frame.is_identity() {
        return spec.clone();
    }
    let fitting = f64::from(size.min_element()) / CELLS_OF_ROOM_AT_SCALE_ONE;
    let scale = spec.scale * frame.scale.xz().min_element();
    BeestSpec {
        at: frame.spot(spec.at.into()).into(),
        scale: scale
            .max(SMALLEST_WALKER.min(spec.scale))
            .min(fitting)
            .clamp(SCALES_THAT_WORK[0], SCALES_THAT_WORK[1]),
        height: spec.height * frame.scale.y,
        ..spec.clone()
    }
}
