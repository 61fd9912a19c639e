//! A frame, as a list of stages.
//!
//! The CPU records a frame's ticks and picture while the GPU is still drawing the last. It waits in
//! one place: it presents only when this picture is all that the GPU has left. So the GPU always has
//! work, and never more than two frames of it. The event loop runs during any wait.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;
use winit::event::WindowEvent;

use super::backlog::{Backlog, Work};
use super::canvas::Canvas;
use super::editor::Editor;
use super::exports::film::{self, Film};
use super::gui::Gui;
use super::input::Input;
use super::preferences::Preferences;
use super::screen::Screen;
use super::tool_controller::ToolController;
use super::{files, panels};
use crate::formats::scene::BuiltIn;
use crate::profile::Capture;

/// How soon to look again at a GPU that is busy, and at a window that cannot be drawn to.
const BUSY_POLL: Duration = Duration::from_micros(500);
const HIDDEN_POLL: Duration = Duration::from_millis(250);
/// For a display that does not hold frames back itself.
const SHORTEST_FRAME: Duration = Duration::from_micros(1_000_000 / 240);
/// imgui takes this many passes to open a menu, size it, and move the keyboard's focus there.
const PASSES_TO_SETTLE: usize = 3;
const WELCOME: &str =
    "The left button pours, the right one looks around, and P plays. F1 lists the keys";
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
    backlog: Backlog,
    /// Whether the panels may have changed since the last frame.
    is_stale: bool,
    next_frame: Instant,
    capture: Option<Capture>,
}

#[derive(Clone, Copy)]
enum Stage {
    Plan,
    Tick(Batch),
    Listen,
    Draw,
    /// With when its recording began, and whether it has a new picture.
    Present(Instant, bool),
    Rest,
}

/// The ticks before a frame.
#[derive(Clone, Copy)]
struct Batch {
    wanted: u64,
    ran: u64,
    /// Whether it is on the way to the timeline's goal, and ends there.
    is_seeking: bool,
    begun: Instant,
}

impl App {
    pub fn start(screen: Screen, mut editor: Editor) -> Self {
        editor.preferences = editor.notices.report(Preferences::load()).unwrap_or_default();
        editor.notices.tell_for(WELCOME_LASTS, WELCOME);
        files::offer_recovery(&mut editor);
        let mut gui = Gui::new(editor.session.gpu(), &screen);
        let pictures = BuiltIn::ALL.iter().map(|world| gui.load(world.picture)).collect();
        editor.world_pictures = editor.notices.report(pictures).unwrap_or_default();
        let mut app = Self {
            gui,
            editor,
            controller: ToolController::default(),
            input: Input::default(),
            canvas: Canvas::default(),
            screen,
            events: VecDeque::new(),
            stage: Stage::Listen,
            backlog: Backlog::default(),
            is_stale: true,
            next_frame: Instant::now(),
            capture: None,
        };
        app.lay_out(PASSES_TO_SETTLE);
        app.screen.window.set_visible(true);
        app
    }

    /// Keeps an event for the next frame.
    pub fn hear(&mut self, event: WindowEvent) {
        self.events.push_back(event);
    }

    /// Does all that can be done without waiting, and says when to come back, if no event does first.
    /// It fails only if the GPU or the window is lost: any other error is shown.
    pub fn turn(&mut self) -> Result<Option<Instant>> {
        loop {
            self.collect()?;
            self.stage = match self.stage {
                Stage::Plan => self.plan(),
                Stage::Tick(batch) if self.is_over(batch) => self.end_batch(batch),
                Stage::Tick(batch) if self.editor.session.sandbox().can_step()? => self.tick(batch),
                Stage::Listen => self.listen(),
                Stage::Draw => self.draw(),
                Stage::Present(begun, is_painted) if self.backlog.is_empty() => {
                    self.present(begun, is_painted)?
                }
                Stage::Tick(_) | Stage::Present(..) => return Ok(Some(Instant::now() + BUSY_POLL)),
                Stage::Rest => {
                    self.stage = Stage::Plan;
                    return Ok(self.next_turn());
                }
            };
        }
    }

    pub fn is_closing(&self) -> bool {
        self.editor.is_closing
    }

    /// Finishes what is being written. After an error, unsaved work stays for the next start to offer.
    pub fn close(self, outcome: Result<()>) -> Result<()> {
        files::close(self.editor, outcome)
    }

    /// Takes in what the GPU has finished.
    fn collect(&mut self) -> Result<()> {
        let Editor { session, pace, timings, .. } = &mut self.editor;
        session.gpu().poll()?;
        while let Some((work, time)) = self.backlog.take_finished() {
            pace.took(work, time);
        }
        self.is_stale |= timings.collect(session.gpu())?;
        Ok(())
    }

    /// Decides how many ticks come before the frame. Only one batch is on the GPU at a time.
    fn plan(&mut self) -> Stage {
        if self.backlog.has_ticks() {
            return Stage::Listen;
        }
        if std::mem::take(&mut self.editor.wants_capture) {
            self.capture = self.editor.attempt(|editor| Capture::start(editor.session.gpu()));
            self.editor.wants_picture = true;
            self.editor.pace.owe_a_tick();
        }
        self.editor.attempt(film::direct);
        let (Editor { pace, film, session, .. }, begun) = (&mut self.editor, Instant::now());
        let mut wanted = pace.next_batch(begun);
        if let Some(film) = film {
            wanted = wanted.min(film.ticks_allowed(session.sandbox().tick(), pace.speed()));
        }
        let is_seeking = session.timeline().goal().is_some();
        if is_seeking {
            wanted = pace.affordable() as u64;
        }
        Stage::Tick(Batch { wanted, ran: 0, is_seeking, begun })
    }

    /// A key frame that is not ready ends a batch, so that it holds up no frame.
    fn is_over(&self, batch: Batch) -> bool {
        let timeline = self.editor.session.timeline();
        batch.ran == batch.wanted
            || timeline.is_awaiting_key_frame()
            || batch.is_seeking && timeline.goal().is_none()
    }

    fn tick(&mut self, batch: Batch) -> Stage {
        // A held brush paints before every tick, or a stream would come in lumps.
        let ticks =
            if self.controller.hold(&mut self.editor) { 1 } else { batch.wanted - batch.ran };
        match self.editor.attempt(|editor| editor.session.try_step(ticks)) {
            Some(ticks) => Stage::Tick(Batch { ran: batch.ran + ticks, ..batch }),
            None => {
                self.editor.pace.set_running(false);
                self.is_stale = true;
                Stage::Listen
            }
        }
    }

    fn end_batch(&mut self, Batch { ran, begun, .. }: Batch) -> Stage {
        if ran > 0 {
            self.editor.pace.ran(ran);
            self.backlog.add(self.editor.session.gpu(), Work::Ticks(ran), begun);
        }
        Stage::Listen
    }

    /// Acts on what has happened, and on the GPU's answers, and asks it again.
    fn listen(&mut self) -> Stage {
        self.is_stale |= self.editor.attempt(|editor| editor.probes.collect()).unwrap_or(true);
        self.editor.move_camera(&self.input.steering());
        while let Some(event) = self.events.pop_front() {
            self.handle(&event);
        }
        self.is_stale |= self.editor.dialog.as_ref().is_some_and(|dialog| dialog.has_news());
        if self.is_stale && self.screen.takes_a_frame() {
            self.lay_out(1);
        }
        self.is_stale |= files::attend(&mut self.editor) | self.editor.notices.expire();
        self.controller.follow(&mut self.editor, self.input.pointer());
        self.is_stale |= self.editor.attempt(|editor| editor.ask(self.input.hovering())).is_none();
        Stage::Draw
    }

    /// The panels are laid out around each click and key, so they get the same events at any frame rate.
    fn handle(&mut self, event: &WindowEvent) {
        let is_step = Input::is_step(event);
        if is_step {
            self.lay_out(1);
        }
        self.is_stale |= self.screen.hear(event);
        self.editor.window_size = self.screen.size();
        self.gui.hear(&self.screen, event);
        self.input.hear(event, self.gui.claims(), &mut self.controller, &mut self.editor);
        if is_step {
            self.lay_out(PASSES_TO_SETTLE);
        }
        if !self.input.is_pressing() {
            self.editor.session.end_step();
        }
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

    /// Begins a frame, if it would differ from the last.
    fn draw(&mut self) -> Stage {
        self.screen.describe(&self.editor);
        if std::mem::take(&mut self.editor.wants_picture) {
            self.canvas.invalidate();
        }
        let (view, now) = (self.editor.view(&self.controller), Instant::now());
        let is_behind = self.canvas.is_behind(&view, &self.editor.session);
        self.is_stale |= is_behind;
        if !self.is_stale || !self.is_watched() || now < self.next_frame {
            return Stage::Rest;
        }
        if is_behind {
            self.canvas.paint(&mut self.editor, &mut self.gui, view);
        }
        Stage::Present(now, is_behind)
    }

    /// Whether anything would take a frame. A recording goes on while the window is hidden.
    fn is_watched(&self) -> bool {
        self.screen.takes_a_frame() || self.editor.film.is_some()
    }

    fn present(&mut self, begun: Instant, is_painted: bool) -> Result<Stage> {
        let frame = if self.screen.takes_a_frame() { self.screen.acquire()? } else { None };
        if let Some(frame) = frame {
            self.editor.window_size = self.screen.size();
            self.lay_out(2);
            self.gui.draw(&frame.texture)?;
            self.screen.present(frame);
            self.is_stale = false;
        }
        if is_painted {
            self.editor.attempt(|editor| editor.timings.count(editor.session.sandbox()));
        }
        self.backlog.add(self.editor.session.gpu(), Work::Frame, begun);
        self.next_frame = begun
            + match self.editor.film {
                Some(_) => Film::FRAME,
                None if self.is_stale && !self.screen.is_outdated() => HIDDEN_POLL,
                None => SHORTEST_FRAME,
            };
        if self.capture.take().is_some() {
            self.editor.notices.tell("RenderDoc has captured a frame");
            self.is_stale = true;
        }
        Ok(Stage::Rest)
    }

    /// When the next frame begins, if no event begins it.
    fn next_turn(&self) -> Option<Instant> {
        let (now, editor) = (Instant::now(), &self.editor);
        let soon = now + BUSY_POLL;
        let wants_frame = self.is_stale || editor.camera.is_moving(&self.input.steering());
        let frame = if wants_frame { Some(soon) } else { self.canvas.next_sharpening() };
        let wakes = [
            (!self.events.is_empty() || editor.wants_capture).then_some(now),
            (!self.backlog.is_empty() || editor.probes.is_waiting()).then_some(soon),
            editor.session.timeline().goal().map(|_| soon),
            editor
                .film
                .as_ref()
                .filter(|film| film.is_of_range())
                .map(|_| soon.max(self.next_frame)),
            frame.filter(|_| self.is_watched()).map(|at| at.max(self.next_frame)),
            editor.pace.next_tick().map(|tick| tick.max(soon)),
            editor.probes.next_count(),
            editor.notices.next_expiry(),
            files::next_chore(editor),
        ];
        wakes.into_iter().flatten().min()
    }
}
