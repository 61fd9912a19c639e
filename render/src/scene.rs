//! Everything that a frame shows besides the cells.

use glam::Vec3;
use zandbak_compute::materials::CodeSet;
use zandbak_compute::{Buffer, Shape};

use crate::{Camera, DebugView, Quality};

/// What [`crate::Renderer::draw`] draws. The same cells, fields and scene always give the same image.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The picture is drawn at its resolution, and then resized to fit the target.
    pub camera: Camera,
    /// How much work goes into each pixel.
    pub quality: Quality,
    /// The picture, or a view of the engine at work.
    pub debug: DebugView,
    /// The time of day. The sun rises along `+x` at 6, and sets along `-x` at 18.
    pub hour: f32,
    /// The time that moves waves, flames, clouds and dust.
    pub time_secs: f32,
    /// The low bits of the tick, by which blasts age.
    pub tick: u32,
    /// Blasts and airborne cells are drawn as they were this share of a tick ago.
    pub lag: f32,
    /// The mean wind, in cells a second.
    pub wind: Vec3,
    /// The air's temperature in °C, which is also that of whatever is at rest.
    pub air: i32,
    /// Every code that the cells may have. Work that none of them needs is left out.
    pub contents: CodeSet,
    /// The simulation's fields by name, which tell how things move. One that is left out reads as zeros.
    pub fields: &'a [(&'static str, Buffer)],
    /// Solid things that are not cells.
    pub rods: &'a [Rod],
    /// Outlines over the picture.
    pub markers: &'a [Marker],
}

/// A cylinder with round ends, which casts a shadow. It is a sphere if its ends are the same point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rod {
    /// The middle of one end, in cells.
    pub from: Vec3,
    /// The middle of the other.
    pub to: Vec3,
    /// In cells. A rod is never drawn thinner than a pixel.
    pub radius: f32,
    /// As sRGB.
    pub color: [u8; 3],
    /// How it takes the light.
    pub finish: RodFinish,
}

/// How a [`Rod`] takes the light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RodFinish {
    /// Like plastic tubing.
    #[default]
    Matt,
    /// Like polished metal.
    Mirror,
    /// It gives off its own colour.
    Glowing,
}

/// The see-through outline of the cells that an edit covers, such as a brush's cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    /// The edit's shape.
    pub shape: Shape,
    /// As sRGB.
    pub color: [u8; 3],
}
