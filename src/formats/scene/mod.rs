//! Scenes: worlds written as TOML. docs/scenes.md describes the format.

mod budget;
mod built_in;
mod fill;
mod group;
mod model;
pub(crate) mod reader;
mod region;
mod rng;
pub(crate) mod shapes;
pub(crate) mod source;
mod terrain;
pub(crate) mod transform;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use glam::UVec3;
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::check_sources;
use zandbak_compute::grid::check_size;

pub use built_in::BuiltIn;

use crate::beest::BeestSpec;
use crate::formats::{Format, OpenOptions, reading, vox};
use crate::text::{Name, TomlText};
use crate::{Sky, Viewpoint, Wind, World};
use budget::Budget;
use fill::{Fill, FillTable};
use group::Group;
use model::{Loaded, ModelTable};
use reader::Reader;
use rng::Rng;
use shapes::MAX_COORDINATE;
use source::SourceTable;
use terrain::Terrain;
use transform::Transform;

pub(crate) const FORMAT: Format = Format {
    name: "a scene",
    extensions: &["toml"],
    magic: &[],
    read: Some(|path, options| build(TomlText::read(path)?, options)),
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
    fill: Vec<Spanned<FillTable>>,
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
    Fill(&'a Spanned<FillTable>),
    Group(&'a Spanned<Group>),
    Model(&'a Spanned<ModelTable>, Loaded),
}

impl World {
    /// Builds a scene from its text. Its paths are relative to the current folder.
    pub fn from_scene(text: &str, options: &OpenOptions) -> Result<Self> {
        build(TomlText::new("scene", text), options)
    }
}

/// Opens a file that is no scene as the base of one, whose keys the options set.
pub(super) fn open_as_scene(path: &Path, options: &OpenOptions) -> Result<World> {
    let file = toml::Value::from(path.to_string_lossy().into_owned());
    build(TomlText::new(&path.to_string_lossy(), &format!("base = {file}")), options)
}

fn build(toml: TomlText, options: &OpenOptions) -> Result<World> {
    let mut options = options.clone();
    let toml = &toml.overridden(&std::mem::take(&mut options.set));
    let scene: Scene = toml.parse()?;
    options.seed = options.seed.or(scene.seed);
    if let Some(file) = &scene.materials {
        let path = toml.path_to(file.get_ref());
        // Faults inside the file give its own lines, but a missing file is this line's.
        toml.blame(file, reading(&path, || Ok(std::fs::metadata(&path)?)))?;
        options.materials.insert(0, path);
    }
    let mut world = scene.start(toml, &options)?;
    world.state.seed = options.seed.unwrap_or(world.state.seed);
    let size = world.cells.size();
    let written_size = scene.size.as_ref().map_or(size, |size| *size.get_ref());
    let world_from_scene = &Transform::resizing(written_size, size);

    // Models come first, as their colours change the materials.
    let models = scene.load_models(&mut world, toml, &options)?;
    let reader = Reader { toml, materials: &world.materials.clone() };
    scene.set_surroundings(&mut world, reader, world_from_scene)?;
    if let Some(terrain) = &scene.terrain {
        terrain.build(&mut world, reader, world_from_scene)?;
    }
    let rng = &mut Rng::new(world.state.seed);
    let budget = &mut Budget::for_world(size);
    for step in scene.steps(models) {
        match step {
            Step::Fill(table) => {
                let fill = Fill::read(table, reader)?;
                toml.blame(table, budget.spend(&fill, &[*world_from_scene]))?;
                fill.warn_if_idle(&[*world_from_scene], size, toml);
                fill.paint(&mut world, world_from_scene, rng);
            }
            Step::Group(group) => {
                Group::build(group, &mut world, reader, world_from_scene, rng, budget)?
            }
            Step::Model(table, loaded) => {
                ModelTable::place(table, loaded, &mut world, reader, world_from_scene)?
            }
        }
    }
    for table in &scene.beest {
        let linkage = reader.linkage(table)?;
        let spec = world_from_scene.beest(table.get_ref(), size);
        toml.blame(table, world.add_beest(&spec, linkage))?;
    }
    Ok(world)
}

impl Scene {
    /// The base, or else air.
    fn start(&self, toml: &TomlText, options: &OpenOptions) -> Result<World> {
        if let Some(written) = &self.size {
            // A size that is overridden need not fit on this GPU.
            let gpu = options.gpu.as_ref().filter(|_| options.size.is_none());
            toml.blame(written, check_size(*written.get_ref(), gpu))?;
        }
        let size = options.size.or(self.size.as_ref().map(|size| *size.get_ref()));
        match (&self.base, size) {
            (Some(base), _) => {
                let options = OpenOptions { size, ..options.clone() };
                toml.blame(base, open_base(base.get_ref(), toml, &options))
            }
            (None, Some(size)) => options.empty_world(size),
            (None, None) => bail!("{}: a scene needs `size` or `base`", toml.origin()),
        }
    }

    /// Reads each model's file, and lends the world the colours of those that keep them.
    fn load_models(
        &self,
        world: &mut World,
        toml: &TomlText,
        options: &OpenOptions,
    ) -> Result<Vec<Loaded>> {
        let reader = Reader { toml, materials: &world.materials };
        let tables = || self.model.iter().map(Spanned::get_ref);
        let mut models =
            tables().map(|table| table.load(reader, options)).collect::<Result<Vec<_>>>()?;
        let colored = tables().zip(&models).filter_map(|(table, loaded)| table.colored(loaded));
        if let colored @ [_, ..] = &colored.collect::<Vec<_>>()[..] {
            let before = world.materials.clone();
            vox::Model::lend_colors(colored, world)?;
            // More colours take more codes, and so move others along.
            for model in &mut models {
                if let Loaded::Grid(cells) = model {
                    _ = world.materials.recode(cells, &before);
                }
            }
        }
        Ok(models)
    }

    fn set_surroundings(
        &self,
        world: &mut World,
        reader: Reader,
        world_from_scene: &Transform,
    ) -> Result<()> {
        let state = &mut world.state;
        let sources =
            self.source.iter().map(|table| (table, reader.source(table, world_from_scene)));
        let drains = self.drain.iter().map(|table| (table, reader.drain(table, world_from_scene)));
        for (table, source) in sources.chain(drains) {
            let source = source?;
            if let Some(warning) = source.why_idle(world.cells.size()) {
                reader.toml.warn(table.span(), warning);
            }
            state.sources.push(source);
        }
        if let Some(last) = self.drain.last().or(self.source.last()) {
            let shapes = state.sources.iter().map(|source| source.shape);
            reader.toml.blame(last, check_sources(shapes, world.cells.size()))?;
        }
        if let Some(wind) = &self.wind {
            state.wind = reader.wind(wind)?;
        }
        if let Some(sky) = &self.sky {
            state.sky = reader.sky(sky)?;
        }
        if let Some(camera) = &self.camera {
            reader.toml.blame(camera, check_camera(camera.get_ref()))?;
            state.camera = Some(world_from_scene.viewpoint(*camera.get_ref()));
        }
        Ok(())
    }

    fn steps(&self, models: Vec<Loaded>) -> impl Iterator<Item = Step<'_>> {
        let fills = self.fill.iter().map(|fill| (fill.span().start, Step::Fill(fill)));
        let groups = self.group.iter().map(|group| (group.span().start, Step::Group(group)));
        let models = (self.model.iter().zip(models))
            .map(|(table, loaded)| (table.span().start, Step::Model(table, loaded)));
        let mut steps: Vec<_> = fills.chain(groups).chain(models).collect();
        steps.sort_by_key(|(start, _)| *start);
        steps.into_iter().map(|(_, step)| step)
    }
}

fn open_base(base: &str, toml: &TomlText, options: &OpenOptions) -> Result<World> {
    if let Some(built_in) = BuiltIn::named(base) {
        return built_in.open(options);
    }
    let path = toml.path_to(base);
    // Which also rules out a scene that is its own base.
    ensure!(
        Format::named_by(&path) != Some(&FORMAT),
        "a base cannot be another scene's file; save that scene as a .zbk first"
    );
    World::open(path, options)
}

fn check_camera(Viewpoint { eye, target }: &Viewpoint) -> Result<()> {
    ensure!(eye != target, "the camera's `eye` and `target` are the same");
    let farthest = f64::from(eye.abs().max(target.abs()).max_element());
    ensure!(
        farthest <= MAX_COORDINATE,
        "the camera is too far out: the limit is {MAX_COORDINATE} cells"
    );
    Ok(())
}
