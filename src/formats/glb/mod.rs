//! Writing a world as a binary glTF scene, in metres: an object for each material.

mod faces;

use std::collections::BTreeSet;
use std::io::Write;

use anyhow::Result;
use glam::{UVec3, Vec3};
use gltf::binary::{Glb, Header};
use serde_json::{Value, json};
use zandbak_compute::materials::{Finish, MaterialState};
use zandbak_compute::units::CELLS_PER_METRE;
use zandbak_compute::{Materials, Phase};

use super::color::linear_of;
use crate::World;
use faces::{Kind, Quad};

/// The numbers that glTF has from OpenGL.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// One glTF material.
struct Look<'a> {
    form: &'a MaterialState,
    color: [u8; 3],
}

/// The lists of a glTF file, and its one buffer.
#[derive(Default)]
struct Document {
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    extensions: BTreeSet<String>,
    buffer: Vec<u8>,
}

pub(super) fn write(world: &World, out: &mut dyn Write) -> Result<()> {
    let (looks, kinds) = looks(&world.materials);
    let quads = faces::quads(&world.cells, &kinds, world.materials.empty())?;
    let look_of = |quad: &Quad| &looks[usize::from(quad.look)];
    let mut document = Document::default();
    for object in quads.chunk_by(|a, b| look_of(a).form.id == look_of(b).form.id) {
        let name = world.materials.get(look_of(&object[0]).form.id).map_or("", |of| &of.name);
        let parts = object.chunk_by(|a, b| a.look == b.look);
        let primitives: Vec<_> =
            parts.map(|quads| document.primitive(quads, name, look_of(&quads[0]))).collect();
        document.nodes.push(json!({ "name": name, "mesh": document.meshes.len() }));
        document.meshes.push(json!({ "name": name, "primitives": primitives }));
    }
    document.write(out)
}

/// The looks, in order of their materials, and the kind of each code. A form's shades share its mean
/// colour, or no two faces of sand would merge.
fn looks(materials: &Materials) -> (Vec<Look<'_>>, Vec<Kind>) {
    let mut forms: Vec<_> = materials.forms().iter().collect();
    let codes = forms.iter().map(|form| usize::from(form.codes.end)).max().unwrap_or(0);
    let (mut looks, mut kinds) =
        (Vec::<Look>::new(), vec![Kind { id: 0, is_see_through: true, look: None }; codes]);
    forms.sort_by_key(|form| form.id);
    for form in forms {
        let colors =
            form.codes.clone().map(|code| UVec3::from(materials.color(code).map(u32::from)));
        let mean = (colors.sum::<UVec3>() / form.codes.len() as u32).as_u8vec3().into();
        let first = looks.len();
        for code in form.codes.clone() {
            let color = if form.is_shaded() { mean } else { materials.color(code) };
            if looks[first..].last().is_none_or(|last| last.color != color) {
                looks.push(Look { form, color });
            }
            let look = (form.traits.phase != Phase::Gas).then_some(looks.len() as u16 - 1);
            kinds[usize::from(code)] =
                Kind { id: form.id, is_see_through: form.traits.is_see_through(), look };
        }
    }
    (looks, kinds)
}

impl Document {
    /// It has no normals, so that readers shade it flat.
    fn primitive(&mut self, quads: &[Quad], name: &str, look: &Look) -> Value {
        let in_metres = |corner: UVec3| corner.as_vec3() / CELLS_PER_METRE as f32;
        let corners = || quads.iter().flat_map(Quad::corners).map(in_metres);
        let (min, max) = (corners().reduce(Vec3::min), corners().reduce(Vec3::max));
        let numbers = corners().flat_map(|corner| corner.to_array()).map(f32::to_le_bytes);
        let view = self.view(numbers, ARRAY_BUFFER);
        self.accessors.push(json!({
            "bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": 4 * quads.len(),
            "min": min, "max": max,
        }));
        let indices =
            (0..quads.len() as u32).flat_map(|at| [0, 1, 2, 0, 2, 3].map(|of| 4 * at + of));
        let view = self.view(indices.map(u32::to_le_bytes), ELEMENT_ARRAY_BUFFER);
        self.accessors.push(json!({
            "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR",
            "count": 6 * quads.len(),
        }));
        let (material, indices) = (self.material(name, look), self.accessors.len() - 1);
        json!({ "attributes": { "POSITION": indices - 1 }, "indices": indices, "material": material })
    }

    fn view(&mut self, numbers: impl Iterator<Item = [u8; 4]>, target: u32) -> usize {
        let start = self.buffer.len();
        numbers.for_each(|bytes| self.buffer.extend(bytes));
        let length = self.buffer.len() - start;
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": length, "target": target }),
        );
        self.views.len() - 1
    }

    fn material(&mut self, name: &str, &Look { form, color }: &Look) -> usize {
        let traits = &form.traits;
        let linear @ [red, green, blue] = color.map(|band| linear_of(f32::from(band) / 255.0));
        // Blending and transmission each take half, so that it is clear in readers that know only one.
        let alpha = traits.opacity.sqrt();
        let mut material = json!({
            "name": form.state.as_ref().map_or(name.into(), |state| format!("{name}.{state}")),
            "pbrMetallicRoughness": {
                "baseColorFactor": [red, green, blue, alpha],
                "metallicFactor": 0,
                "roughnessFactor": if traits.finish == Finish::Glossy { 0.05 } else { 0.9 },
            },
        });
        let mut extend = |material: &mut Value, extension: &str, keys: Value| {
            material["extensions"][extension] = keys;
            self.extensions.insert(extension.into());
        };
        if traits.opacity < 1.0 {
            material["alphaMode"] = "BLEND".into();
            let keys = json!({ "transmissionFactor": 1.0 - alpha });
            extend(&mut material, "KHR_materials_transmission", keys);
        }
        if traits.glow > 0.0 {
            material["emissiveFactor"] = json!(linear.map(|band| band * traits.glow.min(1.0)));
        }
        if traits.glow > 1.0 {
            let keys = json!({ "emissiveStrength": traits.glow });
            extend(&mut material, "KHR_materials_emissive_strength", keys);
        }
        self.materials.push(material);
        self.materials.len() - 1
    }

    fn write(self, out: &mut dyn Write) -> Result<()> {
        let mut root = json!({
            "asset": { "version": "2.0", "generator": concat!("Zandbak ", env!("CARGO_PKG_VERSION")) },
        });
        // glTF allows no empty list.
        if !self.nodes.is_empty() {
            root["scene"] = 0.into();
            root["scenes"] = json!([{ "nodes": Vec::from_iter(0..self.nodes.len()) }]);
            root["nodes"] = self.nodes.into();
            root["meshes"] = self.meshes.into();
            root["materials"] = self.materials.into();
            root["accessors"] = self.accessors.into();
            root["bufferViews"] = self.views.into();
            root["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        }
        if !self.extensions.is_empty() {
            root["extensionsUsed"] = json!(self.extensions);
        }
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = (!self.buffer.is_empty()).then(|| self.buffer.into());
        Ok(Glb { header, json: serde_json::to_vec(&root)?.into(), bin }.to_writer(out)?)
    }
}
