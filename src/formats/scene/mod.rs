//! Scenes: worlds written as TOML. docs/scenes.md describes the format.

mod budget;
mod built_in;
mod fill;
mod group;
pub(crate) mod model;
pub(crate) mod reader;
mod region;
mod rng;
pub(crate) mod shapes;
pub(crate) mod source;
mod terrain;
pub(crate) mod transform;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec3;
use serde::Deserialize;
use toml::Spanned;
use zandbak_compute::check_sources;
use zandbak_compute::grid::check_size;

pub use built_in::BuiltIn;

use crate::beest::BeestSpec;
use crate::formats::heightmap::HEIGHTMAPS;
use crate::formats::model::Piece;
use crate::formats::{Format, OpenOptions, reading};
use crate::text::{Name, Override, TomlText};
use crate::{Sky, Viewpoint, Wind, World};
use budget::Budget;
use fill::{Fill, FillTable};
use group::Group;
use model::ModelTable;
use reader::Reader;
use rng::Rng;
use shapes::MAX_COORDINATE;
use source::SourceTable;
use terrain::{Terrain, TerrainTable};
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
    terrain: Option<Spanned<TerrainTable>>,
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
    Model(&'a Spanned<ModelTable>, Piece),
}

impl World {
    /// Builds a scene from its text. Its paths are relative to the current folder.
    pub fn from_scene(text: &str, options: &OpenOptions) -> Result<Self> {
        build(TomlText::new("scene", text), options)
    }
}

/// Opens a file that is no scene as the one thing in a scene, whose keys the options set. It is the
/// terrain or the model if they set one's keys and do not name its file, and otherwise the base.
pub(super) fn open_as_scene(path: &Path, format: &Format, options: &OpenOptions) -> Result<World> {
    let keys = || {
        options
            .set
            .iter()
            .map(|typed| Vec::from_iter(Override::steps(typed).map(str::to_lowercase)))
    };
    let is_meant = |table: &str, file: &str| {
        let own: Vec<_> = keys().filter(|key| key.len() > 1 && key[0] == table).collect();
        !own.is_empty() && !own.iter().any(|key| key.iter().any(|step| step == file))
    };
    let key = match () {
        () if is_meant("terrain", "heightmap") && HEIGHTMAPS.contains(format) => {
            "terrain.heightmap"
        }
        () if is_meant("model", "file") => "[[model]]\nfile",
        () => "base",
    };
    let (name, file) = (path.to_string_lossy(), toml::Value::from(&*path.to_string_lossy()));
    build(TomlText::implied(&name, &format!("{key} = {file}")), options)
}

fn build(toml: TomlText, options: &OpenOptions) -> Result<World> {
    let mut options = options.clone();
    let settings = std::mem::take(&mut options.set);
    assemble(&toml.clone().overridden(&settings), options).map_err(|error| {
        if aims_at_base(&toml, &settings) { anyhow!("{error:#}\n{BASE_IS_FIXED}") } else { error }
    })
}

const BASE_IS_FIXED: &str = "--set cannot change the sources, drains, beests or cells that a save or \
    another base already has. It adds new ones, counted from 0 and each with all of its keys, and it \
    replaces `seed`, `wind`, `sky` and `camera`. To replace a source or a drain, use --edits with \
    `remove_source` and then `source` or `drain`.";

/// Whether a setting names a list that only the scene's base can have items of.
fn aims_at_base(toml: &TomlText, settings: &[String]) -> bool {
    let Ok(table) = toml.table() else { return false };
    let has = |name: &str| table.keys().any(|key| key.get_ref().eq_ignore_ascii_case(name));
    let mut firsts = settings.iter().filter_map(|typed| Override::steps(typed).next());
    let lists = ["source", "drain", "beest", "fill", "group"];
    has("base") && firsts.any(|first| lists.contains(&&*first.to_lowercase()) && !has(first))
}

fn assemble(toml: &TomlText, mut options: OpenOptions) -> Result<World> {
    let scene: Scene = toml.parse()?;
    options.seed = options.seed.or(scene.seed);
    if let Some(file) = &scene.materials {
        let path = toml.path_to(file.get_ref());
        // Faults inside the file give its own lines, but a missing file is this line's.
        toml.blame(file, reading(&path, || Ok(std::fs::metadata(&path)?)))?;
        options.materials.insert(0, path);
    }
    let given = scene.start(toml, &options)?;
    let size = given.as_ref().map(|world| world.cells.size());
    let resizing =
        |(written, size): (&Spanned<UVec3>, _)| Transform::resizing(*written.get_ref(), size);
    let world_from_scene = &scene.size.as_ref().zip(size).map_or(Transform::IDENTITY, resizing);

    let terrain = scene.terrain.as_ref().map(|table| Terrain::read(table, toml)).transpose()?;
    let tables = || scene.model.iter().map(Spanned::get_ref);
    let load = |table: &ModelTable| table.load("a model", toml, (size, world_from_scene), &options);
    let models = tables().map(load).collect::<Result<Vec<_>>>()?;
    let mut world = match given {
        Some(world) => world,
        None => fitting_world(terrain.as_ref(), tables().zip(&models), &options)
            .with_context(|| toml.origin().to_owned())?,
    };
    world.state.seed = options.seed.unwrap_or(world.state.seed);
    let size = world.cells.size();

    // Models' colours come first, as they change the materials.
    ModelTable::lend_colors(tables().zip(&models), &mut world)?;
    let reader = Reader { toml, materials: &world.materials.clone() };
    scene.set_surroundings(&mut world, reader, world_from_scene)?;
    if let Some(terrain) = terrain {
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
                ModelTable::place(table, &loaded, &mut world, reader, world_from_scene)?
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
    /// The base, or else air, if the scene has a size.
    fn start(&self, toml: &TomlText, options: &OpenOptions) -> Result<Option<World>> {
        if let Some(written) = &self.size {
            // A size that is overridden need not fit on this GPU.
            let gpu = options.gpu.as_ref().filter(|_| options.size.is_none());
            toml.blame(written, check_size(*written.get_ref(), gpu))?;
        }
        let size = options.size.or(self.size.as_ref().map(|size| *size.get_ref()));
        match (&self.base, size) {
            (Some(base), _) => {
                let options = OpenOptions { size, ..options.clone() };
                toml.blame(base, open_base(base.get_ref(), toml, &options)).map(Some)
            }
            (None, size) => size.map(|size| options.empty_world(size)).transpose(),
        }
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

    fn steps(&self, models: Vec<Piece>) -> impl Iterator<Item = Step<'_>> {
        let fills = self.fill.iter().map(|fill| (fill.span().start, Step::Fill(fill)));
        let groups = self.group.iter().map(|group| (group.span().start, Step::Group(group)));
        let models = (self.model.iter().zip(models))
            .map(|(table, loaded)| (table.span().start, Step::Model(table, loaded)));
        let mut steps: Vec<_> = fills.chain(groups).chain(models).collect();
        steps.sort_by_key(|(start, _)| *start);
        steps.into_iter().map(|(_, step)| step)
    }
}

/// Air, as large as a scene's heightmap and its models ask.
fn fitting_world<'a>(
    terrain: Option<&Terrain>,
    models: impl Iterator<Item = (&'a ModelTable, &'a Piece)>,
    options: &OpenOptions,
) -> Result<World> {
    let far_corners = models.map(|(table, piece)| piece.size().saturating_add_signed(table.at));
    let size =
        terrain.and_then(Terrain::fitting_size).into_iter().chain(far_corners).reduce(UVec3::max);
    let size = size.context("a scene needs `size` or `base`, or a heightmap or a model to fit")?;
    options.empty_world(size.max(UVec3::ONE))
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
