//! How a sandbox is looked at, and the frame that comes of it.

mod drawing;
mod faces;
mod framing;
mod rods;

use anyhow::{Result, ensure};
use glam::UVec2;
use image::RgbImage;
pub use zandbak_render::{Camera, DebugView, Marker, Quality, Rod, RodFinish, Slice};

use crate::Viewpoint;

/// What to draw. The same world, tick and view always give the same image.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// With none, the world's own camera, or else [`Viewpoint::framing`].
    pub viewpoint: Option<Viewpoint>,
    /// The image's size in pixels.
    pub resolution: UVec2,
    /// The picture is drawn at this share of the resolution, and then resized.
    pub render_scale: f32,
    /// How much work goes into each pixel.
    pub quality: Quality,
    /// The time of day, from 0 to 24. With none, the world's own.
    pub hour: Option<f64>,
    /// For slow motion: what moves is drawn where it was this share of a tick ago, from 0 to 1.
    pub lag: f32,
    /// The picture, or a view of the engine at work.
    pub debug: DebugView,
    /// What is cut away.
    pub slice: Option<Slice>,
    /// Solid shapes to draw besides the beests.
    pub rods: Vec<Rod>,
    /// Outlines to draw over the picture, such as a brush's cursor.
    pub markers: Vec<Marker>,
}

/// A picture of a sandbox, on the host.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// As sRGB.
    pub color: RgbImage,
    /// Row by row, the distance in cells from the eye to the nearest face or rod. It is infinite
    /// for the sky, and for the landscape around the world.
    pub depth: Vec<f32>,
    /// Quads in the camera's view.
    pub quads_drawn: u64,
}

impl Default for View {
    fn default() -> Self {
        Self::sized(1280, 720)
    }
}

impl View {
    /// The longest side of an image: the largest texture that every GPU has.
    pub const MAX_SIDE: u32 = 8192;
    /// The most pixels in an image, which is 8K's. Each takes about 100 bytes to draw.
    pub const MAX_PIXELS: u32 = 7680 * 4320;
    /// No coordinate of a viewpoint may be further than this from 0.
    pub const MAX_REACH: f32 = 1e6;

    /// The default view, at this resolution.
    pub fn sized(width: u32, height: u32) -> Self {
        Self {
            viewpoint: None,
            resolution: UVec2::new(width, height),
            render_scale: 1.0,
            quality: Quality::default(),
            hour: None,
            lag: 0.0,
            debug: DebugView::default(),
            slice: None,
            rods: Vec::new(),
            markers: Vec::new(),
        }
    }

    /// Refuses numbers that are out of range, or are not numbers.
    pub fn validate(&self) -> Result<()> {
        let (width, height) = self.resolution.into();
        let (side, pixels) = (Self::MAX_SIDE, Self::MAX_PIXELS);
        ensure!(
            (1..=side).contains(&width) && (1..=side).contains(&height) && width * height <= pixels,
            "the resolution must be 1 to {side} on each side and at most {pixels} pixels, not {width}x{height}"
        );
        let scale = self.render_scale;
        ensure!(
            scale > 0.0 && scale <= 2.0,
            "the render scale must be over 0 and at most 2, not {scale}"
        );
        let hour = self.hour.unwrap_or_default();
        ensure!((0.0..=24.0).contains(&hour), "the hour must be 0 to 24, not {hour}");
        ensure!((0.0..=1.0).contains(&self.lag), "the lag must be 0 to 1, not {}", self.lag);
        let is_sound =
            |rod: &Rod| rod.from.is_finite() && rod.to.is_finite() && rod.radius.is_finite();
        ensure!(self.rods.iter().all(is_sound), "a rod's ends and radius must be finite");
        self.viewpoint.map_or(Ok(()), |viewpoint| viewpoint.check_reach())
    }

    /// The resolution that the picture is drawn at, before it is resized.
    fn drawn_resolution(&self) -> UVec2 {
        let size = self.resolution.as_vec2();
        let room = (Self::MAX_SIDE as f32 / size.max_element())
            .min((Self::MAX_PIXELS as f32 / size.element_product()).sqrt());
        // The last pass averages no more than two pixels each way.
        let scale = (self.render_scale * self.quality.supersampling()).min(2.0).min(room);
        (size * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

impl Frame {
    /// The depth of the pixel in column `x` and row `y`.
    pub fn depth_at(&self, x: u32, y: u32) -> f32 {
        self.depth[(y * self.color.width() + x) as usize]
    }
}
