//! glTF 2.0: the triangles that a file's default scene shows, in their rest pose.
//!
//! This works on the `gltf` crate's plain JSON types. Its validator and its readers panic on corrupt
//! files, and its importer follows any path.

mod data;
mod materials;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{DMat4, DVec3, Mat4, Quat, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Index, Node, Skin};

use super::{Mesh, Surface, Vertex};
use crate::formats::color::srgb_of;
use data::{Document, valid};
use materials::Materials;

/// Extensions without which the geometry cannot be read. Those of materials only change the colours.
const UNREADABLE: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "EXT_mesh_gpu_instancing",
];
/// The most primitives that a scene may show, counting each instance.
const MAX_PRIMITIVES: usize = 1 << 18;

/// The transform of each node in the scene, from its own coordinates to the scene's.
type Placements = BTreeMap<usize, DMat4>;

pub fn parse(bytes: &[u8], path: &Path) -> Result<Mesh> {
    let document = &Document::parse(bytes, path)?;
    let root = &document.root;
    if let Some(name) = root.extensions_required.iter().find(|name| UNREADABLE.contains(&&***name))
    {
        bail!("it needs the extension {name}, which is not supported; export it without that");
    }
    let placements = placements(document)?;
    let mut shown = Vec::new();
    let (mut mesh, mut triangles, mut vertices) = (Mesh::default(), 0_usize, 0_usize);
    for (&index, &placement) in &placements {
        let node = &root.nodes[index];
        let Some(shape) = node.mesh else { continue };
        for primitive in &document.get(shape)?.primitives {
            // Everything is counted before anything is read.
            let (own_vertices, corners) = counts(document, primitive)?;
            vertices = vertices.saturating_add(own_vertices);
            triangles = triangles.saturating_add(corners / 3);
            mesh.check_room(triangles, vertices)?;
            ensure!(
                shown.len() < MAX_PRIMITIVES,
                "it is too large: it has over {MAX_PRIMITIVES} parts"
            );
            shown.push((node.skin, placement, primitive));
        }
    }
    let mut materials = Materials::of(document);
    let mut skins = BTreeMap::new();
    for (skin, placement, primitive) in shown {
        let attribute = |name| primitive.attributes.get(&Checked::Valid(name)).copied();
        let Some(positions) = attribute(Semantic::Positions) else { continue };
        let positions = document.numbers::<3>(positions)?;
        let mut vertices: Vec<_> = positions.into_iter().map(|at| Vertex::at(at.into())).collect();
        let joints = attribute(Semantic::Joints(0)).zip(attribute(Semantic::Weights(0)));
        if let Some((skin, (joints, weights))) = skin.zip(joints) {
            let bones = match skins.entry(skin.value()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(bones(document, document.get(skin)?, &placements)?)
                }
            };
            let (joints, weights) = (document.numbers(joints)?, document.numbers(weights)?);
            pose(&mut vertices, bones, &joints, &weights)?;
        } else {
            vertices.iter_mut().for_each(|v| v.position = placement.transform_point3(v.position));
        }

        let colors = attribute(Semantic::Colors(0));
        for (vertex, color) in vertices.iter_mut().zip(document.optional::<3>(colors)?) {
            vertex.color = Vec3::from(color.map(|band| srgb_of(band as f32)));
        }
        let mut surface = if colors.is_some() { Surface::WHITE } else { Surface::GRAY };
        if let Some(material) = primitive.material {
            let (own, set, uv_transform) = materials.get(material)?;
            let uvs = document.optional::<2>(attribute(Semantic::TexCoords(set)))?;
            for (vertex, [u, v]) in vertices.iter_mut().zip(uvs) {
                vertex.uv = uv_transform.transform_point2(Vec2::new(u as f32, v as f32));
            }
            surface = own;
        }
        let triangles = triangles_of(document, primitive, vertices.len())?;
        mesh.add(vertices, triangles, surface)?;
    }
    Ok(mesh)
}

fn placements(document: &Document) -> Result<Placements> {
    let root = &document.root;
    let scene = match root.scene {
        Some(index) => document.get(index)?,
        None => root.scenes.first().context("it has no scene")?,
    };
    let mut placements = Placements::new();
    let mut pending: Vec<_> = scene.nodes.iter().map(|&node| (node, DMat4::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = document.get::<Node>(index)?;
        let placement = parent * local_transform(node).as_dmat4();
        ensure!(
            placements.insert(index.value(), placement).is_none(),
            "it is corrupt: node {index} has two parents, or is in a cycle"
        );
        pending.extend(node.children.iter().flatten().map(|&child| (child, placement)));
    }
    Ok(placements)
}

fn local_transform(node: &Node) -> Mat4 {
    node.matrix.as_ref().map(Mat4::from_cols_array).unwrap_or_else(|| {
        Mat4::from_scale_rotation_translation(
            node.scale.map_or(Vec3::ONE, Vec3::from),
            Quat::from_array(node.rotation.unwrap_or_default().0),
            node.translation.unwrap_or_default().into(),
        )
    })
}

/// How many vertices it claims, and how many corners of triangles.
fn counts(document: &Document, primitive: &Primitive) -> Result<(usize, usize)> {
    let mut vertices = 0;
    for &accessor in primitive.attributes.values() {
        vertices = vertices.max(document.count(accessor)?);
    }
    let indices = primitive.indices.map_or(Ok(vertices), |accessor| document.count(accessor))?;
    let is_list = valid(primitive.mode, "a primitive's mode")? == Mode::Triangles;
    Ok((vertices, indices.saturating_mul(if is_list { 1 } else { 3 })))
}

/// Points and lines have none.
fn triangles_of(document: &Document, of: &Primitive, vertices: usize) -> Result<Vec<[u32; 3]>> {
    let at: Vec<u32> = match of.indices {
        Some(indices) => document.numbers(indices)?.into_iter().map(|[at]| at as u32).collect(),
        None => (0..vertices as u32).collect(),
    };
    let lasts = 2..at.len();
    Ok(match valid(of.mode, "a primitive's mode")? {
        Mode::Triangles => at.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            lasts.map(|i| [at[i - 2 + i % 2], at[i - 1 - i % 2], at[i]]).collect()
        }
        Mode::TriangleFan => lasts.map(|i| [at[0], at[i - 1], at[i]]).collect(),
        _ => Vec::new(),
    })
}

/// What each joint of a skin does to the vertices that follow it.
fn bones(document: &Document, skin: &Skin, placements: &Placements) -> Result<Vec<DMat4>> {
    let unbind = document.optional::<16>(skin.inverse_bind_matrices)?;
    let bone = |(index, joint): (usize, &Index<Node>)| {
        let placement = placements.get(&joint.value()).copied().unwrap_or_default();
        placement * unbind.get(index).map_or(DMat4::IDENTITY, DMat4::from_cols_array)
    };
    Ok(skin.joints.iter().enumerate().map(bone).collect())
}

fn pose(
    vertices: &mut [Vertex],
    bones: &[DMat4],
    joints: &[[f64; 4]],
    weights: &[[f64; 4]],
) -> Result<()> {
    for (vertex, (joints, weights)) in vertices.iter_mut().zip(joints.iter().zip(weights)) {
        let (mut sum, total) = (DVec3::ZERO, weights.iter().sum::<f64>());
        for (&joint, &weight) in joints.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
            let bone = bones.get(joint as usize).context("it is corrupt: a skin lacks a joint")?;
            sum += bone.transform_point3(vertex.position) * weight;
        }
        if total > 0.0 {
            vertex.position = sum / total;
        }
    }
    Ok(())
}
