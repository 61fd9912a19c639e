//! The world that is open. Every change to it comes through here, and so can be undone and replayed.
//!
//! Its sandbox is lent out only to be looked at: whatever needs it mutable is a method here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::files::{Versions, room};
use crate::formats::dump::Dump;
use crate::sandbox::history::History;
use crate::text::Inputs;
use crate::{Action, Checkpoint, Edits, Frame, Gpu, OpenOptions, Sandbox, View, World};

pub struct Session {
    sandbox: Sandbox,
    history: History<Provenance>,
    provenance: Provenance,
    /// Every one that has been open, since undo can go back to any.
    documents: Vec<Document>,
    /// Whether the next action joins the last one's step of the history.
    is_mid_step: bool,
    revision: u64,
    /// The world just before the last step, and its revision.
    last_before: Option<(Checkpoint, u64)>,
}

/// Where a world came from, and where it is saved.
#[derive(Clone)]
pub struct Document {
    /// A built-in name or a file.
    pub source: Option<PathBuf>,
    pub options: OpenOptions,
    /// What was read for it, which no export may replace.
    pub inputs: Inputs,
    pub versions: Versions,
    /// The edition that is in that file.
    saved: Option<u64>,
}

/// One state of one document, as far as edits go. Ticks alone do not make another.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition {
    document: usize,
    serial: u64,
}

/// What undo takes back besides the world.
#[derive(Clone)]
struct Provenance {
    edition: Edition,
    /// The world as it was opened or last replaced.
    start: Checkpoint,
    /// What has been done to it since, in stretches that steps of the history share.
    actions: Vec<Arc<Vec<(u64, Action)>>>,
}

impl Document {
    pub fn new(source: Option<PathBuf>, options: OpenOptions) -> Self {
        let inputs = options.materials.iter().collect();
        Self { source, options, inputs, versions: Versions::default(), saved: None }
    }

    /// Reads the world at `source`.
    pub fn open(source: PathBuf, options: OpenOptions) -> Result<(World, Self)> {
        let mut document = Self::new(Some(source.clone()), options);
        // In this order, a write between the two is noticed.
        document.versions.note(&source);
        let mut world = document.inputs.open_world(&source, &document.options)?;
        if room::is_model(&source) {
            world = room::around(world, &document.options)?;
        }
        Ok((world, document))
    }

    /// The command line's size and seed were for its own world, but its materials are for any.
    pub fn options_for_any_world(&self) -> OpenOptions {
        OpenOptions { size: None, seed: None, set: Vec::new(), ..self.options.clone() }
    }

    pub fn name(&self) -> String {
        let name = self.source.as_ref().and_then(|source| source.file_name());
        name.map_or("untitled".into(), |name| name.to_string_lossy().into())
    }
}

impl Session {
    pub fn new(gpu: &Gpu, world: World, document: Document) -> Result<Self> {
        let mut sandbox = Sandbox::new(gpu, world)?;
        let edition = Edition { document: 0, serial: 0 };
        let provenance = Provenance { edition, start: sandbox.checkpoint()?, actions: Vec::new() };
        Ok(Self {
            sandbox,
            history: History::default(),
            provenance,
            documents: vec![Document { saved: Some(0), ..document }],
            is_mid_step: false,
            revision: 0,
            last_before: None,
        })
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn gpu(&self) -> &Gpu {
        self.sandbox.gpu()
    }

    pub fn document(&self) -> &Document {
        &self.documents[self.edition().document]
    }

    pub fn inputs_mut(&mut self) -> &mut Inputs {
        &mut self.documents[self.provenance.edition.document].inputs
    }

    pub fn edition(&self) -> Edition {
        self.provenance.edition
    }

    /// Goes up whenever the picture of the world may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.document().saved != Some(self.edition().serial)
    }

    pub fn is_mid_step(&self) -> bool {
        self.is_mid_step
    }

    /// How many steps can be undone, and how many redone.
    pub fn steps(&self) -> (usize, usize) {
        self.history.steps()
    }

    /// Changes the world. All actions up to the next [`Session::end_step`] are undone together.
    pub fn act(&mut self, action: Action) -> Result<()> {
        let before = if self.is_mid_step { None } else { Some(self.sandbox.checkpoint()?) };
        action.apply(&mut self.sandbox)?;
        if let Some(before) = before {
            self.last_before = Some((before.clone(), self.revision));
            self.history.record(before, self.provenance.clone());
            self.provenance.actions.push(Arc::default());
            self.is_mid_step = true;
        }
        if let Some(stretch) = self.provenance.actions.last_mut() {
            Arc::make_mut(stretch).push((self.sandbox.tick(), action));
        }
        self.revise();
        Ok(())
    }

    pub fn end_step(&mut self) {
        self.is_mid_step = false;
    }

    /// Puts another world in its place, as one step that can be undone.
    pub fn replace(&mut self, world: World) -> Result<()> {
        let before = self.sandbox.checkpoint()?;
        // Both worlds are on the GPU for a moment, but only one need be drawn.
        self.sandbox.drop_renderer();
        let mut sandbox = Sandbox::new(self.sandbox.gpu(), world)?;
        let start = sandbox.checkpoint()?;
        let fresh = Provenance { edition: self.edition(), start, actions: Vec::new() };
        self.history.record(before, std::mem::replace(&mut self.provenance, fresh));
        (self.sandbox, self.last_before) = (sandbox, None);
        self.end_step();
        self.revise();
        Ok(())
    }

    /// The same for the world of another document.
    pub fn open(&mut self, world: World, document: Document) -> Result<()> {
        self.replace(world)?;
        self.provenance.edition.document = self.documents.len();
        self.documents.push(Document { saved: Some(self.revision), ..document });
        Ok(())
    }

    /// Notes that `edition` is now in the file at `path`.
    pub fn mark_saved(&mut self, edition: Edition, path: PathBuf) {
        let document = &mut self.documents[edition.document];
        document.options = document.options_for_any_world();
        (document.source, document.saved) = (Some(path), Some(edition.serial));
    }

    /// Notes that the world which was just opened is in no file but an autosave. Undoing that would
    /// leave a saved world open, and so throw the autosave away.
    pub fn mark_recovered(&mut self) {
        self.documents[self.provenance.edition.document].saved = None;
        self.history = History::default();
    }

    pub fn undo(&mut self) -> Result<bool> {
        self.end_step();
        self.revision += 1;
        self.history.undo(&mut self.sandbox, &mut self.provenance)
    }

    pub fn redo(&mut self) -> Result<bool> {
        self.end_step();
        self.revision += 1;
        self.history.redo(&mut self.sandbox, &mut self.provenance)
    }

    /// Runs one tick, even if the beests must wait for the GPU.
    pub fn step_once(&mut self) -> Result<()> {
        self.revision += 1;
        self.sandbox.step(1)
    }

    /// Runs up to `ticks` without waiting, and says how many.
    pub fn try_step(&mut self, ticks: u64) -> Result<u64> {
        let ran = self.sandbox.try_step(ticks)?;
        self.revision += ran;
        Ok(ran)
    }

    /// The world as it is now.
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        self.sandbox.checkpoint()
    }

    /// Submits a frame that fills `target`.
    pub fn draw(&mut self, view: &View, target: &wgpu::TextureView) -> Result<()> {
        self.look(|sandbox| {
            let mut commands = sandbox.gpu().commands("frame");
            sandbox.draw(&mut commands, view, target)?;
            Ok(commands.submit().map(drop)?)
        })
    }

    pub fn render(&mut self, view: &View) -> Result<Frame> {
        self.look(|sandbox| sandbox.render(view))
    }

    pub fn dump(&mut self, dump: &Dump, folder: &Path) -> Result<()> {
        self.look(|sandbox| dump.write(sandbox, folder))
    }

    /// The world as it is now or, if the GPU is lost, as it was before the last step. With its revision.
    pub fn salvage(&self) -> Option<(World, u64)> {
        let earlier = || {
            let (checkpoint, revision) = self.last_before.as_ref()?;
            Some((checkpoint.world().ok()?, *revision))
        };
        self.sandbox.world().ok().map(|world| (world, self.revision)).or_else(earlier)
    }

    /// The world that it started from, and the edits that lead from there to here.
    pub fn replay(&self) -> (Checkpoint, Edits) {
        let actions = self.provenance.actions.iter().flat_map(|stretch| stretch.iter().cloned());
        (self.provenance.start.clone(), actions.collect())
    }

    pub fn reload_shaders(&mut self) -> Result<()> {
        self.revision += 1;
        self.sandbox.reload_shaders()
    }

    /// A renderer that has failed may hold targets that could not be made, so it is dropped.
    fn look<T>(&mut self, work: impl FnOnce(&mut Sandbox) -> Result<T>) -> Result<T> {
        let outcome = self.gpu().clone().attempt(|| work(&mut self.sandbox));
        outcome.inspect_err(|_| self.sandbox.drop_renderer())
    }

    fn revise(&mut self) {
        self.revision += 1;
        self.provenance.edition.serial = self.revision;
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec3, UVec3};

    use super::*;
    use crate::{Edit, Shape};

    #[test]
    fn a_lost_gpu_costs_only_the_last_step() -> Result<()> {
        let (gpu, materials) = (Gpu::new()?, crate::world::materials::built_in()?);
        let world = World::empty(UVec3::splat(8), materials)?;
        let mut session = Session::new(&gpu, world, Document::new(None, OpenOptions::default()))?;
        let mut hashes = Vec::new();
        for side in [2, 3] {
            let cube = Shape::Box { min: IVec3::ZERO, max: IVec3::splat(side) };
            session.act(Action::Paint(Edit::fill(cube, 1)))?;
            session.end_step();
            hashes.push(session.salvage().unwrap().0.hash()?);
        }
        session.last_before.as_ref().unwrap().0.world()?;
        gpu.device.destroy();
        assert!(gpu.wait().is_err());
        assert_ne!(hashes[0], hashes[1]);
        assert_eq!(session.salvage().unwrap().0.hash()?, hashes[0]);
        Ok(())
    }
}
