//! Everything that commands, tools and panels work on.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use glam::{UVec2, UVec3, Vec2};
use zandbak_compute::pick::Ray;
use zandbak_render::{Camera, Slice};

use super::aim::Aim;
use super::camera::Rig;
use super::dialogs::Dialog;
use super::exports::Names;
use super::exports::film::Film;
use super::files::{Autosave, Jobs, Watch};
use super::notices::Notices;
use super::pace::Pace;
use super::preferences::Preferences;
use super::probes::Probes;
use super::rewind::Marks;
use super::session::{Document, Session};
use super::slicing::Layered;
use super::timings::Timings;
use super::tool_controller::ToolController;
use super::tools::Kit;
use super::{Waker, is_the_gpus};
use crate::{Action, DebugView, Gpu, Marker, OpenOptions, Quality, View};

/// Of the boxes round what will fall once time runs.
const FALLING_COLOR: [u8; 3] = [255, 96, 48];
const SMALL_WORLD: UVec3 = UVec3::new(128, 96, 128);

pub struct Editor {
    pub session: Session,
    pub probes: Probes,
    pub pace: Pace,
    pub marks: Marks,
    pub camera: Rig,
    pub kit: Kit,
    pub slice: Option<Slice>,
    pub debug: DebugView,
    pub preferences: Preferences,
    pub notices: Notices,
    pub dialog: Option<Box<dyn Dialog>>,
    /// One for each built-in world.
    pub world_pictures: Vec<imgui::TextureId>,
    pub timings: Timings,
    pub jobs: Jobs,
    pub autosave: Autosave,
    pub watch: Watch,
    pub waker: Waker,
    pub export_names: Names,
    pub film: Option<Film>,
    /// In pixels.
    pub window_size: UVec2,
    pub shows_panels: bool,
    pub shows_keys: bool,
    pub is_fullscreen: bool,
    /// Whether to draw the world even if it has not changed.
    pub wants_picture: bool,
    pub wants_capture: bool,
    pub is_closing: bool,
}

impl Editor {
    /// If the GPU cannot take the world at `source`, it says so and opens a small one.
    pub fn open(
        gpu: &Gpu,
        source: PathBuf,
        options: OpenOptions,
        window_size: UVec2,
        waker: Waker,
    ) -> Result<Self> {
        let start = |source: PathBuf, options| {
            let (world, document) = Document::open(source, options)?;
            gpu.attempt(|| Session::new(gpu, world, document))
        };
        let mut notices = Notices::default();
        let mut session = match start(source, options.clone()) {
            Err(error) if is_the_gpus(&error) => {
                let small = OpenOptions { size: Some(SMALL_WORLD), ..options };
                let session = start("empty".into(), small)?;
                notices.report::<()>(Err(error));
                session
            }
            started => started?,
        };
        notices.warn(&session.inputs_mut().take_warnings());
        Ok(Self {
            probes: Probes::default(),
            pace: Pace::new(Instant::now()),
            marks: Marks::default(),
            camera: Rig::at_start(session.sandbox(), window_size),
            kit: Kit::new(session.sandbox()),
            session,
            slice: None,
            debug: DebugView::default(),
            preferences: Preferences::default(),
            notices,
            dialog: None,
            world_pictures: Vec::new(),
            timings: Timings::default(),
            jobs: Jobs::start(waker.clone()),
            autosave: Autosave::default(),
            watch: Watch::new(waker.clone()),
            waker,
            export_names: Names::default(),
            film: None,
            window_size,
            shows_panels: true,
            shows_keys: false,
            is_fullscreen: false,
            wants_picture: false,
            wants_capture: false,
            is_closing: false,
        })
    }

    /// Does something that may fail, in which case the window says why and carries on.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let outcome = self.session.gpu().clone().attempt(|| work(self));
        self.notices.report(outcome)
    }

    /// The same for a change to the world.
    pub fn act(&mut self, action: Action) {
        self.attempt(|editor| editor.session.act(action));
    }

    /// Drops the camera, the slice, the marks and the brush's size, which were for another world.
    pub fn meet_new_world(&mut self) {
        self.camera = Rig::at_start(self.session.sandbox(), self.window_size);
        (self.slice, self.marks, self.wants_picture) = (None, Marks::default(), true);
        self.kit.reset_for(self.session.sandbox().size());
    }

    /// The camera as the renderer has it.
    pub fn lens(&self) -> Camera {
        let viewpoint = self.camera.viewpoint();
        Camera {
            slice: self.slice,
            ..Camera::new(viewpoint.eye, viewpoint.target, self.window_size)
        }
    }

    pub fn ray(&self, pixel: Vec2) -> Ray {
        let lens = self.lens();
        Ray { origin: lens.eye, direction: lens.ray(pixel) }
    }

    /// What the pointer was over when the GPU was last asked.
    pub fn hovered(&self) -> Option<Aim> {
        let (ray, sighting) = self.probes.hovered?;
        Aim::of(self, ray, sighting)
    }

    /// Whether the pointer is on the landscape around the world.
    pub fn is_pointing_outside(&self) -> bool {
        self.hovered().is_none()
            && self.probes.hovered.is_some_and(|(ray, _)| ray.direction.y < 0.0)
    }

    /// What is at a pixel now. It waits for the GPU, so it is for clicks and not for every frame.
    pub fn aim_at(&mut self, pixel: Vec2) -> Option<Aim> {
        let ray = self.ray(pixel);
        let cast = self.probes.cast_now(self.session.sandbox(), &[ray], self.slice);
        let sighting = self.notices.report(cast)?.pop()?;
        Aim::of(self, ray, sighting)
    }

    /// Asks the GPU for what a later frame will show, with the pointer at `pixel`.
    pub fn ask(&mut self, pixel: Option<Vec2>) -> Result<()> {
        self.fit_the_world();
        let ray = pixel.map(|pixel| self.ray(pixel));
        self.probes.ask(&self.session, ray, self.slice, self.camera.walker_mut())?;
        self.probes.foresee(&self.session, !self.pace.is_running())
    }

    /// The quality and the render scale that were chosen, or else those that suit the GPU.
    pub fn quality(&self) -> (Quality, f64) {
        let (quality, scale) = Quality::for_adapter(self.session.gpu());
        (
            self.preferences.quality.unwrap_or(quality),
            self.preferences.render_scale.unwrap_or(scale.into()),
        )
    }

    /// The picture with nothing of the editor's in it, as it is exported.
    pub fn plain_view(&self) -> View {
        View {
            viewpoint: Some(self.camera.viewpoint()),
            resolution: self.window_size,
            quality: self.quality().0,
            debug: self.debug,
            slice: self.slice,
            ..View::default()
        }
    }

    /// The picture as the window shows it.
    pub fn view(&self, controller: &ToolController) -> View {
        if self.film.as_ref().is_some_and(Film::is_of_range) {
            return self.plain_view();
        }
        let (mut markers, rods) = controller.guides(self);
        markers.extend(
            self.probes.falling.iter().map(|&shape| Marker { shape, color: FALLING_COLOR }),
        );
        View { render_scale: self.quality().1 as f32, markers, rods, ..self.plain_view() }
    }

    /// Undo and opening can bring a world of another size, with other materials.
    fn fit_the_world(&mut self) {
        let sandbox = self.session.sandbox();
        self.kit.adopt_materials(sandbox.materials());
        if let Some(slice) = &mut self.slice {
            slice.show_layer(slice.layer().min(sandbox.size()[slice.axis] - 1));
        }
    }
}
