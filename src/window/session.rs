//! The world that is open. Every change to it comes through here, and so can be undone and rewound.
//!
//! Its sandbox is lent out only to be looked at: whatever needs it mutable is a method here.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::{Versions, room};
use crate::formats::dump::Dump;
use crate::sandbox::timeline::{DEFAULT_BUDGET_BYTES, Timeline};
use crate::text::Inputs;
use crate::{Action, Checkpoint, Edits, Frame, Gpu, OpenOptions, Sandbox, View, World};

pub struct Session {
    sandbox: Sandbox,
    timeline: Timeline,
    /// Every one that has been open, since undo can go back to any.
    documents: Vec<Document>,
    /// For each world of the timeline, which of them it belongs to.
    document_of: BTreeMap<usize, usize>,
    /// Whether the next action joins the last one's step of undo.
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
    saved: Option<Edition>,
}

/// One state of one document, as far as edits go. Ticks alone do not make another.
#[derive(Clone, Copy, PartialEq)]
pub struct Edition {
    document: usize,
    /// The last edit that it has had, and the last of its line.
    entries: [usize; 2],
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
        let timeline = Timeline::new(&mut sandbox, DEFAULT_BUDGET_BYTES)?;
        let mut session = Self {
            document_of: [(timeline.now().world, 0)].into(),
            sandbox,
            timeline,
            documents: vec![document],
            is_mid_step: false,
            revision: 0,
            last_before: None,
        };
        session.document_mut().saved = Some(session.edition());
        Ok(session)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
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
        &mut self.document_mut().inputs
    }

    pub fn edition(&self) -> Edition {
        let (now, end) = (self.timeline.now(), self.timeline.end());
        Edition { document: self.document_of[&now.world], entries: [now.entry, end.entry] }
    }

    /// Goes up whenever the picture of the world may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.document().saved != Some(self.edition())
    }

    pub fn is_mid_step(&self) -> bool {
        self.is_mid_step
    }

    /// Changes the world. All actions up to the next [`Session::end_step`] are undone together.
    pub fn act(&mut self, action: Action) -> Result<()> {
        let before =
            (!self.is_mid_step).then(|| self.timeline.keep(&mut self.sandbox)).transpose()?;
        self.timeline.act(&mut self.sandbox, action, self.is_mid_step)?;
        if let Some(before) = before {
            self.last_before = Some((before, self.revision));
        }
        self.is_mid_step = true;
        self.revision += 1;
        Ok(())
    }

    pub fn end_step(&mut self) {
        self.is_mid_step = false;
    }

    /// Puts another world in its place, as one step that can be undone.
    pub fn replace(&mut self, world: World) -> Result<()> {
        let document = self.edition().document;
        // Both worlds are on the GPU for a moment, but only one need be drawn.
        self.sandbox.drop_renderer();
        let other = Sandbox::new(self.sandbox.gpu(), world)?;
        self.travel(|timeline, sandbox| timeline.replace(sandbox, other))?;
        self.document_of.insert(self.timeline.now().world, document);
        self.last_before = None;
        Ok(())
    }

    /// The same for a change that came from the document's own files, and so is no work to be saved.
    pub fn refresh(&mut self, world: World) -> Result<()> {
        let was_saved = !self.is_unsaved();
        self.replace(world)?;
        if was_saved {
            self.document_mut().saved = Some(self.edition());
        }
        Ok(())
    }

    /// The same for the world of another document.
    pub fn open(&mut self, world: World, document: Document) -> Result<()> {
        self.replace(world)?;
        self.document_of.insert(self.timeline.now().world, self.documents.len());
        self.documents.push(Document { saved: Some(self.edition()), ..document });
        Ok(())
    }

    /// Notes that `edition` is now in the file at `path`.
    pub fn mark_saved(&mut self, edition: Edition, path: PathBuf) {
        let document = &mut self.documents[edition.document];
        document.options = document.options_for_any_world();
        (document.source, document.saved) = (Some(path), Some(edition));
    }

    /// Notes that the world which was just opened is in no file but an autosave. Undoing that would
    /// leave a saved world open, and so throw the autosave away.
    pub fn mark_recovered(&mut self) {
        self.document_mut().saved = None;
        self.timeline.forget_steps();
    }

    pub fn undo(&mut self) -> Result<bool> {
        self.travel(Timeline::undo)
    }

    pub fn redo(&mut self) -> Result<bool> {
        self.travel(Timeline::redo)
    }

    /// Goes to a tick or, if that is far from a key frame, makes it the timeline's goal.
    pub fn seek(&mut self, tick: u64) -> Result<()> {
        let timeline = &self.timeline;
        let is_there = timeline.goal().unwrap_or(timeline.now()) == timeline.moment_at(tick);
        if is_there { Ok(()) } else { self.travel(|it, sandbox| it.seek(sandbox, tick).map(drop)) }
    }

    /// Runs one tick, even if the beests must wait for the GPU.
    pub fn step_once(&mut self) -> Result<()> {
        self.revision += 1;
        self.timeline.step(&mut self.sandbox, 1)
    }

    /// Runs up to `ticks` without waiting, and says how many.
    pub fn try_step(&mut self, ticks: u64) -> Result<u64> {
        let ran = self.timeline.try_step(&mut self.sandbox, ticks)?;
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

    /// The world at each end of these ticks, and the edits between them.
    pub fn excerpt(
        &mut self,
        ticks: RangeInclusive<u64>,
    ) -> Result<(Checkpoint, Edits, Checkpoint)> {
        self.travel(|timeline, sandbox| timeline.excerpt(sandbox, ticks))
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

    fn travel<T>(
        &mut self,
        go: impl FnOnce(&mut Timeline, &mut Sandbox) -> Result<T>,
    ) -> Result<T> {
        self.end_step();
        self.revision += 1;
        go(&mut self.timeline, &mut self.sandbox)
    }

    fn document_mut(&mut self) -> &mut Document {
        let document = self.edition().document;
        &mut self.documents[document]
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
