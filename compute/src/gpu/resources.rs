//! Buffers, textures and samplers, by the names of their WGSL variables.

use std::collections::BTreeMap;

use super::texels::TWIN_BINDINGS;
use super::{Buffer, GpuError, Texture};

/// Something that a shader can bind.
#[derive(Clone)]
#[allow(missing_docs, reason = "each variant is its type")]
pub enum Resource {
    Buffer(Buffer),
    Texture(Texture),
    Sampler(wgpu::Sampler),
}

/// The resources that a family of passes shares.
#[derive(Clone, Default)]
pub struct Resources(BTreeMap<&'static str, Resource>);

impl Resources {
    /// Adds one under a name that must be new.
    pub fn add(
        &mut self,
        name: &'static str,
        resource: impl Into<Resource>,
    ) -> Result<(), GpuError> {
        if self.0.contains_key(name) {
            return Err(GpuError::NamedTwice(name.into()));
        }
        self.0.insert(name, resource.into());
        Ok(())
    }

    /// Puts one in the place of another, such as a target of a new size.
    pub fn replace(&mut self, name: &str, resource: impl Into<Resource>) -> Result<(), GpuError> {
        *self.0.get_mut(name).ok_or_else(|| GpuError::NoResource(name.into()))? = resource.into();
        Ok(())
    }

    /// The buffer of this name.
    pub fn buffer(&self, name: &str) -> Result<&Buffer, GpuError> {
        match self.0.get(name) {
            Some(Resource::Buffer(buffer)) => Ok(buffer),
            _ => Err(GpuError::NoResource(name.into())),
        }
    }

    /// All of them, as [`super::Bindings`].
    pub fn bindings(&self) -> Vec<(&'static str, Resource)> {
        self.0.iter().map(|(name, resource)| (*name, resource.clone())).collect()
    }

    /// The same, where each alias is a variable and the name of the resource that it gets.
    pub(super) fn bindings_with<'a>(
        &self,
        aliases: &[(&'a str, &str)],
    ) -> Result<Vec<(&'a str, Resource)>, GpuError> {
        let mut bindings: Vec<(&str, _)> = self.bindings();
        bindings.retain(|(name, _)| aliases.iter().all(|(variable, _)| variable != name));
        for &(variable, name) in aliases {
            let resource = self.0.get(name).ok_or_else(|| GpuError::NoResource(name.into()))?;
            bindings.push((variable, resource.clone()));
        }
        Ok(bindings)
    }
}

impl Resource {
    /// What a shader gets at this binding. A buffer that can be bound lacks its twin only if memory was short.
    pub(super) fn at(&self, binding: u32) -> Result<wgpu::BindGroupEntry<'_>, GpuError> {
        use wgpu::BindingResource::{Sampler, TextureView};
        let resource = match self {
            Self::Buffer(buffer) if binding >= TWIN_BINDINGS => {
                TextureView(buffer.twin().ok_or(GpuError::OutOfMemory)?)
            }
            Self::Buffer(buffer) => buffer.as_entire_binding(),
            Self::Texture(texture) => TextureView(texture.view()),
            Self::Sampler(sampler) => Sampler(sampler),
        };
        Ok(wgpu::BindGroupEntry { binding, resource })
    }
}

impl From<Buffer> for Resource {
    fn from(buffer: Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

impl From<Texture> for Resource {
    fn from(texture: Texture) -> Self {
        Self::Texture(texture)
    }
}

impl From<wgpu::Sampler> for Resource {
    fn from(sampler: wgpu::Sampler) -> Self {
        Self::Sampler(sampler)
    }
}
