//! What a mesh looks like at a point. Colours are sRGB, from 0 to 1, and are multiplied as they are:
//! the curve is close enough to a power.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3};
use image::RgbImage;

use super::companions;
use crate::formats::model::{Light, Swatch};
use crate::formats::picture;

/// The material of some triangles.
#[derive(Clone)]
pub struct Surface {
    pub base: Layer,
    pub emission: Layer,
    /// What the emission is multiplied by, in linear light.
    pub strength: f32,
    pub opacity: f32,
}

/// A colour, times a texture's.
#[derive(Clone)]
pub struct Layer {
    pub color: Vec3,
    pub texture: Option<Texture>,
}

#[derive(Clone)]
pub struct Texture {
    image: Arc<RgbImage>,
    pub wrap: [Wrap; 2],
}

/// A mesh's images by name, each read once. One that could not be is `None`.
#[derive(Default)]
pub struct Textures(BTreeMap<String, Option<Texture>>);

#[derive(Clone, Copy)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

impl Surface {
    /// One for vertices to colour.
    pub const WHITE: Self = Self::of_color(Vec3::ONE);
    /// One for a mesh with no colours.
    pub const GRAY: Self = Self::of_color(Vec3::splat(Swatch::GRAY.color[0] as f32 / 255.0));

    const fn of_color(color: Vec3) -> Self {
        let emission = Layer { color: Vec3::ZERO, texture: None };
        Self { base: Layer { color, texture: None }, emission, strength: 1.0, opacity: 1.0 }
    }

    pub fn has_texture(&self) -> bool {
        self.base.texture.is_some() || self.emission.texture.is_some()
    }

    pub fn at(&self, vertex_color: Vec3, uv: Vec2) -> Swatch {
        let emitted = self.emission.at(uv);
        let color = (self.base.at(uv) * vertex_color).max(emitted);
        let share = emitted.max_element() / color.max_element().max(f32::MIN_POSITIVE);
        Swatch {
            color: (color * 255.0).round().as_u8vec3().into(),
            light: Light::of(self.opacity, self.strength * share * share),
        }
    }
}

impl Layer {
    fn at(&self, uv: Vec2) -> Vec3 {
        self.texture.as_ref().map_or(self.color, |texture| self.color * texture.at(uv))
    }
}

impl Textures {
    /// The outer error of `read` refuses the mesh, and the inner one only leaves the texture out.
    pub fn get(
        &mut self,
        mesh: &Path,
        name: &str,
        read: impl FnOnce() -> Result<Result<Vec<u8>>>,
    ) -> Result<Option<Texture>> {
        const MOST: usize = 512;
        if !self.0.contains_key(name) {
            ensure!(self.0.len() < MOST, "it is too large: it has over {MOST} textures");
            let texture = read()?.and_then(|bytes| Texture::decode(&bytes));
            self.0.insert(name.into(), companions::optional(mesh, name, texture));
        }
        Ok(self.0[name].clone())
    }
}

impl Texture {
    /// Decodes a PNG, a JPEG or a TIFF. Detail that no cell could show is averaged away.
    fn decode(bytes: &[u8]) -> Result<Self> {
        const MOST_PIXELS: u32 = 1024;
        let mut image = picture::decode(bytes)?;
        if image.width().max(image.height()) > MOST_PIXELS {
            let [width, height] = [image.width(), image.height()].map(|side| side.min(MOST_PIXELS));
            image = image.thumbnail_exact(width, height);
        }
        Ok(Self { image: image.into_rgb8().into(), wrap: [Wrap::Repeat; 2] })
    }

    fn at(&self, uv: Vec2) -> Vec3 {
        let sides = [self.image.width(), self.image.height()];
        let [x, y] = [0, 1].map(|axis| {
            let along = match self.wrap[axis] {
                Wrap::Repeat => uv[axis].rem_euclid(1.0),
                Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
                Wrap::Clamp => uv[axis],
            };
            ((along * sides[axis] as f32) as u32).min(sides[axis] - 1)
        });
        Vec3::from(self.image[(x, y)].0.map(f32::from)) / 255.0
    }
}
