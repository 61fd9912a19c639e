//! The window, in which people build, explore and experiment.
//!
//! [`app`] runs the frames. [`input`] and the [`commands`] work on the [`editor`], which holds
//! everything that the [`panels`] show, and every change to the world goes through its [`session`].

mod aim;
mod app;
mod camera;
mod canvas;
mod clipboard;
mod commands;
mod depth_grid;
mod dialogs;
mod editor;
mod exports;
mod files;
mod gui;
mod input;
mod notices;
mod pace;
mod panels;
mod preferences;
mod probes;
mod screen;
mod session;
mod slicing;
mod timings;
mod tool_controller;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::OpenOptions;
use app::App;

/// No window could be opened, for this reason.
#[derive(Debug, thiserror::Error)]
#[error("there is no display ({0})")]
pub struct NoDisplay(String);

/// Lets another thread end the window's sleep.
type Waker = Arc<dyn Fn() + Send + Sync>;

/// Opens a built-in world or a file in a window, paused, and returns when the window is closed.
/// With no display it fails with [`NoDisplay`].
pub fn open(world: PathBuf, options: OpenOptions) -> Result<()> {
    let events = EventLoop::new().map_err(|error| {
        // winit starts its message with a line of its own source.
        let message = error.to_string();
        let cause = message.split_once(": ").map_or(&*message, |(_, cause)| cause);
        NoDisplay(cause.trim_end_matches('.').into())
    })?;
    let proxy = events.create_proxy();
    let waker = Arc::new(move || proxy.send_event(()).unwrap_or_default());
    let mut handler = Handler { launch: Some((world, options, waker)), app: None, outcome: Ok(()) };
    events.run_app(&mut handler)?;
    handler.outcome
}

/// winit makes windows only from inside its loop, so the app starts there.
struct Handler {
    launch: Option<(PathBuf, OpenOptions, Waker)>,
    app: Option<App>,
    outcome: Result<()>,
}

impl Handler {
    fn end(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        self.outcome = match self.app.take() {
            Some(app) => app.close(outcome),
            None => outcome,
        };
        events.exit();
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((world, options, waker)) = self.launch.take() else { return };
        match App::start(events, world, options, waker) {
            Ok(app) => self.app = Some(app),
            Err(error) => self.end(events, Err(error)),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(app) = &mut self.app else { return };
        if event == WindowEvent::Destroyed {
            let outcome = app.lose_window();
            self.end(events, outcome);
        } else {
            app.hear(event);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(app) = &mut self.app else { return };
        match app.turn() {
            Ok(_) if app.is_closing() => self.end(events, Ok(())),
            Ok(wake) => {
                events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
            }
            Err(error) => self.end(events, Err(error)),
        }
    }
}
