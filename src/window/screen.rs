//! The window itself, and the surface that frames are presented on.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::UVec2;
use wgpu::CurrentSurfaceTexture;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::editor::Editor;
use crate::Gpu;

const FIRST_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// The most of the monitor that the first window takes. The rest is for its frame and the desktop's bars.
const MONITOR_SHARE: f64 = 0.85;

pub struct Screen {
    pub window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    /// Zero while it is minimised.
    pixels: UVec2,
    is_occluded: bool,
    /// Whether the display has asked for a frame since the last. Wayland does not while the window
    /// is hidden, which is all that it tells of that, and a frame presented then would block.
    is_frame_wanted: bool,
    title: String,
    is_fullscreen: bool,
    gpu: Gpu,
}

impl Screen {
    /// Makes a window that is still hidden, and opens a GPU that can draw to it.
    pub fn open(events: &ActiveEventLoop) -> Result<(Self, Gpu)> {
        let wanted = Window::default_attributes()
            .with_title("Zandbak")
            .with_inner_size(first_size(events))
            .with_visible(false);
        let window = Arc::new(events.create_window(wanted).context("cannot open a window")?);
        let display = || Box::new(events.owned_display_handle()) as _;
        let (gpu, surface) = Gpu::for_window(window.clone(), display)?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .with_context(|| format!("{} cannot draw to this display", gpu.name()))?;
        // imgui's colours and text are made to be blended as they are stored.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format = plain.into_iter().find(|f| formats.contains(f)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let screen = Self {
            pixels: pixels_of(window.inner_size()),
            window,
            surface,
            config,
            is_configured: false,
            is_occluded: false,
            is_frame_wanted: true,
            title: String::new(),
            is_fullscreen: false,
            gpu: gpu.clone(),
        };
        Ok((screen, gpu))
    }

    /// The size of a frame in pixels, which is never zero.
    pub fn size(&self) -> UVec2 {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        self.pixels.clamp(UVec2::ONE, UVec2::splat(most))
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Says whether the event calls for a new frame, as all do but the answer to [`Screen::present`].
    pub fn hear(&mut self, event: &WindowEvent) -> bool {
        match *event {
            WindowEvent::Resized(size) => {
                self.pixels = pixels_of(size);
                self.is_configured = false;
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => {
                return std::mem::replace(&mut self.is_frame_wanted, true);
            }
            _ => {}
        }
        true
    }

    /// Brings the title and the full screen into line with the editor.
    pub fn describe(&mut self, editor: &Editor) {
        let unsaved = if editor.session.is_unsaved() { "*" } else { "" };
        let paused = if editor.pace.is_running() { "" } else { " (paused)" };
        let title = format!("{}{unsaved}{paused} - Zandbak", editor.session.document().name());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.is_fullscreen, editor.is_fullscreen) != editor.is_fullscreen
        {
            self.window.set_fullscreen(self.is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// Whether the last [`Screen::acquire`] failed only because the surface must be set up again.
    pub fn is_outdated(&self) -> bool {
        !self.is_configured && !self.is_hidden()
    }

    /// Whether the window would show a frame now. An event tells when that changes.
    pub fn takes_a_frame(&self) -> bool {
        self.is_frame_wanted && !self.is_hidden()
    }

    fn is_hidden(&self) -> bool {
        self.is_occluded || self.pixels.min_element() == 0
    }

    /// The texture of the next frame, unless the window cannot show one now.
    pub fn acquire(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        if !self.is_configured {
            // A surface must have the window's size as it is now, which no event may have told yet.
            self.pixels = pixels_of(self.window.inner_size());
        }
        if self.is_hidden() {
            return Ok(None);
        }
        if !std::mem::replace(&mut self.is_configured, true) {
            [self.config.width, self.config.height] = self.size().into();
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
        }
        Ok(match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => Some(frame),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                Some(frame)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                None
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = self.gpu.instance.create_surface(self.window.clone())?;
                self.is_configured = false;
                None
            }
            CurrentSurfaceTexture::Validation => {
                self.gpu.check()?;
                bail!("the window can no longer be drawn to")
            }
        })
    }

    pub fn present(&mut self, frame: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        frame.present();
        self.is_frame_wanted = false;
        self.window.request_redraw();
    }
}

/// Wayland does not say which monitor the window will be on, so there it fits them all.
fn first_size(events: &ActiveEventLoop) -> LogicalSize<f64> {
    let primary = events.primary_monitor();
    let monitors = events.available_monitors();
    let monitors = monitors.filter(|it| primary.as_ref().is_none_or(|primary| primary == it));
    let sizes = monitors.map(|it| it.size().to_logical::<f64>(it.scale_factor()));
    // A monitor with no mode has no size.
    sizes.filter(|room| room.width > 0.0).fold(FIRST_SIZE, |size, room| {
        let fit = |side: f64, room: f64| side.min(MONITOR_SHARE * room);
        LogicalSize::new(fit(size.width, room.width), fit(size.height, room.height))
    })
}

fn pixels_of(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
