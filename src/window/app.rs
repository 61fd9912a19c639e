//! A frame, as a list of stages.
//!
//! A stage starts only once the GPU has finished the one before, and until then the event loop
//! runs. So work never piles up behind a slow GPU, and an answer from it is there when it is needed.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::canvas::Canvas;
use super::editor::Editor;
use super::exports::film::{self, Film};
use super::gui::Gui;
use super::input::Input;
use super::preferences::Preferences;
use super::screen::Screen;
use super::tool_controller::ToolController;
use super::{Waker, files, panels};
use crate::OpenOptions;
use crate::profile::Capture;

/// How soon to look again at a GPU that is busy, and at a window that cannot be drawn to.
const BUSY_POLL: Duration = Duration::from_micros(500);
const HIDDEN_POLL: Duration = Duration::from_millis(250);
/// For a display that does not hold frames back itself.
const SHORTEST_FRAME: Duration = Duration::from_micros(1_000_000 / 240);
/// imgui takes this many passes to open a menu, size it, and move the keyboard's focus there.
const PASSES_TO_SETTLE: usize = 3;
const WELCOME: &str = "The left button pours, and the right one looks around. F1 lists the keys";
const WELCOME_LASTS: Duration = Duration::from_secs(20);

pub struct App {
    editor: Editor,
    controller: ToolController,
    input: Input,
    gui: Gui,
    canvas: Canvas,
    screen: Screen,
    events: VecDeque<WindowEvent>,
    stage: Stage,
    /// Whether the panels may have changed since the last frame.
    is_stale: bool,
    next_frame: Instant,
    capture: Option<Capture>,
}

#[derive(Clone, Copy)]
enum Stage {
    Tick,
    Listen,
    Draw,
    Rest,
}

impl App {
    pub fn start(
        events: &ActiveEventLoop,
        world: PathBuf,
        options: OpenOptions,
        waker: Waker,
    ) -> Result<Self> {
        let (screen, gpu) = Screen::open(events)?;
        let options = OpenOptions { gpu: Some(gpu.clone()), ..options };
        let mut editor = Editor::open(&gpu, world, options, screen.size(), waker)?;
        editor.preferences = editor.notices.report(Preferences::load()).unwrap_or_default();
        editor.notices.tell_for(WELCOME_LASTS, WELCOME);
        files::offer_recovery(&mut editor);
        let mut gui = Gui::new(&gpu, &screen);
        let canvas = Canvas::new(&gpu, &mut gui);
        let mut app = Self {
            editor,
            controller: ToolController::default(),
            input: Input::default(),
            gui,
            canvas,
            screen,
            events: VecDeque::new(),
            stage: Stage::Listen,
            is_stale: true,
            next_frame: Instant::now(),
            capture: None,
        };
        app.lay_out(PASSES_TO_SETTLE);
        app.screen.window.set_visible(true);
        Ok(app)
    }

    /// Keeps an event for the next frame.
    pub fn hear(&mut self, event: WindowEvent) {
        self.events.push_back(event);
    }

    /// Does all that can be done without waiting, and says when to come back, if no event does first.
    pub fn turn(&mut self) -> Result<Option<Instant>> {
        while self.editor.session.gpu().is_idle()? {
            self.stage = match self.stage {
                Stage::Tick => self.tick()?,
                Stage::Listen => self.listen()?,
                Stage::Draw => self.draw()?,
                Stage::Rest => return self.rest(),
            };
        }
        Ok(Some(Instant::now() + BUSY_POLL))
    }

    pub fn is_closing(&self) -> bool {
        self.editor.is_closing
    }

    /// Ends it when another program has taken its window away, so that no question can be asked.
    pub fn lose_window(&self) -> Result<()> {
        ensure!(!self.editor.session.is_unsaved(), "the window was destroyed");
        Ok(())
    }

    /// Finishes what is being written. After a failure, unsaved work stays for the next start to offer.
    pub fn close(self, outcome: Result<()>) -> Result<()> {
        files::close(self.editor, outcome)
    }

    /// Runs batches of ticks, for as long as they are owed and the frame can spare the time.
    fn tick(&mut self) -> Result<Stage> {
        if std::mem::take(&mut self.editor.wants_capture) {
            self.capture = self.editor.attempt(|editor| Capture::start(editor.session.gpu()));
            self.editor.wants_picture = true;
            self.editor.pace.owe_a_tick();
        }
        let Editor { pace, film, session, .. } = &mut self.editor;
        let mut batch = pace.next_batch(Instant::now());
        if let Some(film) = film {
            batch = batch.min(film.ticks_allowed(session.sandbox().tick(), pace.speed()));
        }
        let mut ran = 0;
        while ran < batch {
            // A held brush paints before every tick, or a stream would come in lumps.
            let ticks = if self.controller.hold(&mut self.editor) { 1 } else { batch - ran };
            match self.editor.session.try_step(ticks)? {
                0 => break,
                ticks => ran += ticks,
            }
        }
        self.editor.pace.ran(ran);
        Ok(if ran > 0 { Stage::Tick } else { Stage::Listen })
    }

    /// Acts on what has happened, and asks the GPU what the frame needs to know.
    fn listen(&mut self) -> Result<Stage> {
        self.editor.camera.advance(&self.input.steering(), self.editor.session.sandbox());
        while let Some(event) = self.events.pop_front() {
            self.handle(&event);
        }
        if self.is_stale {
            self.lay_out(1);
        }
        self.is_stale |= files::attend(&mut self.editor) | self.editor.notices.expire();
        self.controller.follow(&mut self.editor, self.input.pointer());
        self.editor.ask(self.input.hovering())?;
        self.editor.pace.renew_allowance();
        Ok(Stage::Draw)
    }

    /// The panels are laid out around each click and key, so they get the same events at any frame rate.
    fn handle(&mut self, event: &WindowEvent) {
        let is_step = Input::is_step(event);
        if is_step {
            self.lay_out(1);
        }
        self.screen.hear(event);
        self.editor.window_size = self.screen.size();
        self.gui.hear(&self.screen, event);
        self.input.hear(event, self.gui.claims(), &mut self.controller, &mut self.editor);
        if is_step {
            self.lay_out(PASSES_TO_SETTLE);
        }
        if !self.input.is_pressing() {
            self.editor.session.end_step();
        }
        self.is_stale = true;
    }

    fn lay_out(&mut self, passes: usize) {
        for _ in 0..passes {
            let scale = self.editor.preferences.interface_scale as f32;
            self.gui.lay_out(&self.screen, scale, |ui| {
                self.canvas.show(ui);
                panels::show(ui, &mut self.editor, &mut self.controller);
            });
        }
        self.input.note_claims(self.gui.claims());
    }

    /// Takes in the GPU's answers, and presents a frame if it would differ from the last.
    fn draw(&mut self) -> Result<Stage> {
        self.is_stale |= self.editor.probes.collect()?;
        self.screen.describe(&self.editor);
        let now = Instant::now();
        let (view, revision) = (self.editor.view(&self.controller), self.editor.session.revision());
        if std::mem::take(&mut self.editor.wants_picture) {
            self.canvas.invalidate();
        }
        self.is_stale |= self.canvas.is_behind(&view, revision, now);
        if self.is_stale && now >= self.next_frame {
            let drawn = self.present()?;
            self.is_stale = !drawn;
            if !drawn {
                self.editor.timings.skip(self.editor.session.gpu());
            }
            let pause = if self.editor.film.is_some() { Film::FRAME } else { SHORTEST_FRAME };
            self.next_frame =
                now + if drawn || self.screen.is_outdated() { pause } else { HIDDEN_POLL };
            self.editor.pace.frame_drawn(now);
        }
        if self.capture.take().is_some() {
            self.editor.notices.tell("RenderDoc has captured a frame");
        }
        Ok(Stage::Rest)
    }

    /// Says whether the window could take a frame.
    fn present(&mut self) -> Result<bool> {
        let Some(frame) = self.screen.acquire()? else { return Ok(false) };
        self.editor.window_size = self.screen.size();
        self.lay_out(2);
        let mut commands = self.editor.session.gpu().commands("frame");
        let view = self.editor.view(&self.controller);
        self.canvas.paint(&mut commands, &mut self.editor, &mut self.gui, view);
        self.gui.draw(&mut commands, &frame.texture)?;
        commands.submit()?;
        frame.present();
        if self.editor.film.as_mut().is_some_and(|film| !film.advance()) {
            film::stop(&mut self.editor);
        }
        Ok(true)
    }

    /// Takes in the frame's times, and says when the next frame begins, if no event begins it.
    fn rest(&mut self) -> Result<Option<Instant>> {
        self.is_stale |= self.editor.timings.collect(self.editor.session.gpu())?;
        self.stage = Stage::Tick;
        Ok(self.next_turn())
    }

    fn next_turn(&self) -> Option<Instant> {
        let now = Instant::now();
        let is_moving = self.editor.camera.is_moving(&self.input.steering());
        let wakes = [
            (!self.events.is_empty() || self.editor.wants_capture).then_some(now),
            (self.is_stale || is_moving).then_some(self.next_frame.max(now + BUSY_POLL)),
            self.editor.pace.next_tick().map(|tick| tick.max(now + BUSY_POLL)),
            self.canvas.next_sharpening().map(|at| at.max(self.next_frame)),
            self.editor.probes.next_count(),
            self.editor.notices.next_expiry(),
            files::next_chore(&self.editor),
        ];
        wakes.into_iter().flatten().min()
    }
}
