//! Everything that commands, tools and panels work on.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use glam::{UVec2, UVec3, Vec2, Vec3};
use zandbak_compute::pick::Ray;
use zandbak_render::{Camera, Slice};

use super::aim::Aim;
use super::camera::{NEAR_MIDDLE, Rig, Steering};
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

    /// No frame can be drawn while shaders compile, so that is told of beforehand.
    pub fn take_material(&mut self, id: u8) {
        self.kit.take_material(id);
        let sandbox = self.session.sandbox();
        let held = sandbox.grid().palette().codes();
        if sandbox.materials().base(id).is_some_and(|state| !held.contains(state.codes.start)) {
            self.notices.tell("The first of this will pause the world, to compile its shaders");
        }
    }

    pub fn move_camera(&mut self, steering: &Steering) {
        self.camera.advance(steering, self.session.sandbox(), self.lag());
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
        Aim::of(self, ray, sighting, self.kit.reach())
    }

    /// Whether the pointer is on the landscape around the world.
    pub fn is_pointing_outside(&self) -> bool {
        self.hovered().is_none()
            && self.probes.hovered.is_some_and(|(ray, _)| ray.direction.y < 0.0)
    }

    /// What is at a pixel now. It waits for the GPU, so it is for clicks and not for every frame.
    /// The camera gives no `reach`, so that it holds on to the world while the brush is in the air.
    pub fn aim_at(&mut self, pixel: Vec2, reach: Option<f32>) -> Option<Aim> {
        let aims = self.aims_at(&[pixel], reach);
        self.notices.report(aims)?.pop()?
    }

    /// What a gesture on the background holds on to, so that it keeps the world in view: the part
    /// that shows nearest to the camera's target, and near the middle of the picture if any does.
    pub fn anchor(&mut self) -> Vec3 {
        const STEPS: i32 = 14;
        let line = || (-STEPS..=STEPS).map(|step| step as f32 / (2 * STEPS) as f32);
        let asides = Vec::from_iter(line().flat_map(|y| line().map(move |x| Vec2::new(x, y))));
        let pixels =
            Vec::from_iter(asides.iter().map(|it| (it + 0.5) * self.window_size.as_vec2()));
        let (aims, target) = (self.aims_at(&pixels, None), self.camera.viewpoint().target);
        let shown = self.notices.report(aims).into_iter().flatten().zip(asides);
        let nearest = shown.filter_map(|(aim, aside)| Some((aim?.point(), aside))).min_by_key(
            |(point, aside)| {
                (aside.abs().max_element() > NEAR_MIDDLE, point.distance(target) as u32)
            },
        );
        nearest
            .map_or(self.session.sandbox().size().as_vec3().with_y(0.0) / 2.0, |(point, _)| point)
    }

    /// What is at each of these pixels, for a brush that is in the air at `reach`, or else on surfaces.
    pub fn aims_at(&mut self, pixels: &[Vec2], reach: Option<f32>) -> Result<Vec<Option<Aim>>> {
        let rays = Vec::from_iter(pixels.iter().map(|&pixel| self.ray(pixel)));
        let sightings = self.probes.cast_now(self.session.sandbox(), &rays, self.slice)?;
        Ok(rays.into_iter().zip(sightings).map(|(ray, it)| Aim::of(self, ray, it, reach)).collect())
    }

    /// Asks the GPU for what a later frame will show, with the pointer at `pixel`.
    pub fn ask(&mut self, pixel: Option<Vec2>) -> Result<()> {
        self.fit_the_world();
        let ray = pixel.map(|pixel| self.ray(pixel));
        self.probes.ask(&self.session, ray, self.slice, self.camera.walker_mut())?;
        // In the heat view, their orange would pass for a temperature.
        let shows_falls = !self.pace.is_running() && self.debug != DebugView::Heat;
        self.probes.foresee(&self.session, shows_falls)
    }

    /// The quality and the render scale that were chosen, or else those that suit the GPU.
    pub fn quality(&self) -> (Quality, f64) {
        let (quality, scale) = Quality::for_adapter(self.session.gpu());
        (
            self.preferences.quality.unwrap_or(quality),
            self.preferences.render_scale.unwrap_or(scale.into()),
        )
    }

    /// The share of a tick by which the picture is behind the world, in slow motion.
    pub fn lag(&self) -> f32 {
        let filmed = self.film.as_ref().and_then(|film| film.lag_at(self.session.sandbox().tick()));
        filmed.unwrap_or(self.pace.lag())
    }

    /// The picture with nothing of the editor's in it, as it is exported.
    pub fn plain_view(&self) -> View {
        View {
            viewpoint: Some(self.camera.viewpoint()),
            resolution: self.window_size,
            quality: self.quality().0,
            lag: self.lag(),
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
