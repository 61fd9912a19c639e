//! glTF's materials, as far as cells can show them.

use anyhow::{Context, Result};
use glam::{Affine2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{Image, Index, Material};

use super::data::Document;
use crate::formats::color::srgb_of;
use crate::formats::mesh::surface::{Layer, Surface, Texture, Textures, Wrap};

pub struct Materials<'a> {
    document: &'a Document<'a>,
    textures: Textures,
}

impl<'a> Materials<'a> {
    pub fn of(document: &'a Document<'a>) -> Self {
        Self { document, textures: Textures::default() }
    }

    /// A material's surface, the set of texture coordinates that it uses, and their transform.
    pub fn get(&mut self, index: Index<Material>) -> Result<(Surface, u32, Affine2)> {
        let material = self.document.get(index)?;
        let (metallic, extra) = (&material.pbr_metallic_roughness, material.extensions.as_ref());
        let ([red, green, blue, alpha], base_map) =
            match extra.and_then(|extra| extra.pbr_specular_glossiness.as_ref()) {
                Some(glossy) => (glossy.diffuse_factor.0, &glossy.diffuse_texture),
                None => (metallic.base_color_factor.0, &metallic.base_color_texture),
            };
        let is_blended = material.alpha_mode == Checked::Valid(AlphaMode::Blend);
        let transmission = extra.and_then(|extra| extra.transmission.as_ref());
        let strength = extra.and_then(|extra| extra.emissive_strength.as_ref());
        let surface = Surface {
            base: self.layer([red, green, blue], base_map)?,
            emission: self.emission(material)?,
            strength: strength.map_or(1.0, |strength| strength.emissive_strength.0),
            opacity: if is_blended { alpha } else { 1.0 }
                * transmission.map_or(1.0, |clear| 1.0 - clear.transmission_factor.0),
        };
        let map = base_map.as_ref().or(material.emissive_texture.as_ref());
        let moved = map.and_then(|map| map.extensions.as_ref()?.texture_transform.as_ref());
        let set = moved.and_then(|moved| moved.tex_coord).or(map.map(|map| map.tex_coord));
        let transform = moved.map_or(Affine2::IDENTITY, |moved| {
            let (scale, offset) = (moved.scale.0.into(), moved.offset.0.into());
            Affine2::from_scale_angle_translation(scale, -moved.rotation.0, offset)
        });
        Ok((surface, set.unwrap_or(0), transform))
    }

    /// Without the texture that says where it glows, it would glow all over.
    fn emission(&mut self, material: &Material) -> Result<Layer> {
        let layer = self.layer(material.emissive_factor.0, &material.emissive_texture)?;
        let is_lost = material.emissive_texture.is_some() && layer.texture.is_none();
        Ok(if is_lost { Surface::GRAY.emission } else { layer })
    }

    fn layer(&mut self, linear: [f32; 3], map: &Option<Info>) -> Result<Layer> {
        let color = Vec3::from(linear.map(srgb_of));
        let Some(map) = map else { return Ok(Layer { color, texture: None }) };
        let map = self.document.get(map.index)?;
        let mut texture = self.image(map.source)?;
        if let Some((texture, sampler)) = texture.as_mut().zip(map.sampler) {
            let sampler = self.document.get(sampler)?;
            texture.wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            });
        }
        Ok(Layer { color, texture })
    }

    fn image(&mut self, index: Index<Image>) -> Result<Option<Texture>> {
        let document = self.document;
        self.textures.get(document.path, &format!("image {index}"), || {
            match document.root.get(index).map(|image| (&image.uri, image.buffer_view)) {
                Some((Some(uri), _)) => document.fetch(uri),
                Some((None, Some(view))) => Ok(Ok(document.view(view)?.to_vec())),
                _ => Ok(None.context("it has no PNG or JPEG")),
            }
        })
    }
}
