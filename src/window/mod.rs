//! The window, in which people build, explore and experiment.
//!
//! [`app`] runs the frames. [`input`] and the [`commands`] work on the [`editor`], which holds
//! everything that the [`panels`] show, and every change to the world goes through its [`session`].

mod aim;
mod app;
mod backlog;
mod camera;
mod canvas;
mod clipboard;
mod commands;
mod depth_grid;
mod dialogs;
mod editor;
mod exports;
mod failure;
mod favourites;
mod files;
mod gui;
mod input;
mod notices;
mod pace;
mod panels;
mod preferences;
mod probes;
mod rewind;
mod screen;
mod session;
mod slicing;
mod timings;
mod tool_controller;
mod tools;
#[cfg(target_os = "linux")]
mod wayland_drops;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::{GpuError, OpenOptions};
use app::App;
pub use dialogs::install_logger;
use editor::Editor;
use failure::Failure;
use screen::Screen;

/// No window could be opened, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("there is no display ({0})")]
pub struct NoDisplay(String);

/// The window was ended from outside, with no chance to ask about unsaved work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Stopped(&'static str);

/// Lets another thread end the window's sleep.
type Waker = Arc<dyn Fn() + Send + Sync>;

/// What other threads tell the window.
enum Message {
    Wake,
    Stop,
    #[cfg(target_os = "linux")]
    Dropped(PathBuf),
}

/// A connection to the display, with no window yet.
pub struct Desktop(EventLoop<Message>);

impl Desktop {
    /// There can be one in a process.
    pub fn connect() -> Result<Self, NoDisplay> {
        let mut builder = EventLoop::with_user_event();
        // That menu's Quit ends the process unasked. Without it, Cmd+Q is a key like any other.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        builder.build().map(Self).map_err(|error| {
            // winit starts its message with a line of its own source.
            let message = error.to_string();
            let cause = message.split_once(": ").map_or(&*message, |(_, cause)| cause);
            NoDisplay(cause.trim_end_matches('.').into())
        })
    }

    /// Lets another thread close the window. Unsaved work is then kept, and an error says so.
    pub fn stopper(&self) -> impl Fn() + Send + Sync + use<> {
        let proxy = self.0.create_proxy();
        move || _ = proxy.send_event(Message::Stop)
    }

    /// Opens a built-in world or a file in a window, paused, and returns when the window is closed.
    pub fn open(self, world: PathBuf, options: OpenOptions) -> Result<()> {
        let mut state = State::Starting(world, options, self.0.create_proxy());
        let ran = self.0.run_app(&mut state);
        match state {
            State::Ended(Err(error)) => Err(error),
            _ => Ok(ran?),
        }
    }
}

enum State {
    /// winit makes windows only from inside its loop.
    Starting(PathBuf, OpenOptions, EventLoopProxy<Message>),
    Running(Box<App>),
    Failed(Box<Failure>),
    Ended(Result<()>),
}

impl State {
    fn start(
        events: &ActiveEventLoop,
        world: PathBuf,
        options: OpenOptions,
        proxy: EventLoopProxy<Message>,
    ) -> Result<Self> {
        let (screen, gpu) = Screen::open(events)?;
        #[cfg(target_os = "linux")]
        {
            let proxy = proxy.clone();
            let receive = move |path| _ = proxy.send_event(Message::Dropped(path));
            // A compositor with no seat, or no data device, has nothing to drop.
            wayland_drops::listen(events.owned_display_handle(), receive).ok();
        }
        let options = OpenOptions { gpu: Some(gpu.clone()), ..options };
        let waker = Arc::new(move || _ = proxy.send_event(Message::Wake));
        match Editor::open(&gpu, world, options, screen.size(), waker) {
            Ok(editor) => Ok(Self::Running(App::start(screen, editor).into())),
            Err(error) if is_the_gpus(&error) => {
                Ok(Self::Failed(Failure::show(screen, &gpu, error).into()))
            }
            Err(error) => Err(error),
        }
    }

    fn end(&mut self, outcome: Result<()>) {
        *self = Self::Ended(match std::mem::replace(self, Self::Ended(Ok(()))) {
            Self::Starting(..) => outcome,
            Self::Running(app) => app.close(outcome),
            Self::Failed(failure) => Err(failure.error),
            Self::Ended(first) => first,
        });
    }

    fn stop(&mut self, why: &'static str) {
        self.end(Err(Stopped(why).into()));
    }
}

impl ApplicationHandler<Message> for State {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Self::Starting(world, options, proxy) = self {
            let started = Self::start(events, world.clone(), options.clone(), proxy.clone());
            *self = started.unwrap_or_else(|error| Self::Ended(Err(error)));
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match self {
            _ if event == WindowEvent::Destroyed => self.stop("the window was destroyed"),
            Self::Running(app) => app.hear(event),
            Self::Failed(failure) => failure.hear(&event),
            Self::Starting(..) | Self::Ended(_) => {}
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match (message, self) {
            (Message::Stop, state) => state.stop("it was told to stop"),
            #[cfg(target_os = "linux")]
            (Message::Dropped(path), Self::Running(app)) => {
                app.hear(WindowEvent::DroppedFile(path))
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match self {
            Self::Running(app) => match app.turn() {
                Ok(_) if app.is_closing() => self.end(Ok(())),
                Ok(wake) => {
                    events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
                }
                Err(error) => self.end(Err(error)),
            },
            Self::Failed(failure) => {
                if !failure.turn().unwrap_or(false) {
                    self.end(Ok(()));
                }
            }
            Self::Starting(..) | Self::Ended(_) => {}
        }
        if let Self::Ended(_) = self {
            events.exit();
        }
    }

    /// This is the only notice of a compositor that has gone, or of Quit in macOS's Dock.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.stop("the desktop ended it");
    }
}

/// Whether it is the GPU that is at fault, and not the world's file.
fn is_the_gpus(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| cause.is::<GpuError>())
}
