//! Wavefront OBJ, with its materials and their textures.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::{DVec2, DVec3, Vec2, Vec3};
use tobj::{LoadError, LoadOptions, Material};

use super::surface::{Layer, Textures};
use super::{Mesh, Surface, Vertex, companions};
use crate::text::lines_of;

pub fn parse(bytes: &[u8], path: &Path) -> Result<Mesh> {
    let mut text = Cursor::new(tidied(bytes)?);
    // Its own triangulation is a fan, which spills out of a concave face.
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let load_library = |name: &Path| {
        let name = name.to_string_lossy();
        Ok(companions::optional(path, &name, library(path, &name)).unwrap_or_default())
    };
    let (parts, materials) =
        tobj::load_obj_buf(&mut text, &options, load_library).map_err(|e| located(e, &text))?;
    drop(text);
    let mut textures = Textures::default();
    let materials = materials.unwrap_or_default();
    let surfaces: Vec<_> =
        materials.iter().map(|of| surface(of, path, &mut textures)).collect::<Result<_>>()?;
    let mut mesh = Mesh::default();
    for tobj::Model { mesh: part, .. } in parts {
        let (vertices, corners) = vertices(&part);
        let triangles = triangulated(&vertices, &corners, &part.face_arities);
        let mut surface =
            part.material_id.and_then(|id| surfaces.get(id).cloned()).unwrap_or(Surface::GRAY);
        if !part.vertex_color.is_empty() && surface.base.texture.is_none() {
            surface.base.color = Vec3::ONE;
        }
        mesh.add(vertices, triangles, surface)?;
    }
    Ok(mesh)
}

/// The same lines, less what programs write and `tobj` refuses or misreads: comments after data, tabs,
/// joined lines, alpha in a vertex's colour, and colours on only some vertices. Normals go unread.
fn tidied(bytes: &[u8]) -> Result<String> {
    let is_colored =
        |line: &str| line.starts_with('v') && line.split_ascii_whitespace().count() > 6;
    let has_colors = lines_of(bytes).any(|(_, line)| is_colored(uncommented(&line)));
    let (mut text, mut joined) = (String::with_capacity(bytes.len()), String::new());
    let (mut triangles, mut vertices) = (0, 0);
    for (_, line) in lines_of(bytes) {
        joined.push_str(uncommented(&line).trim_end());
        if joined.ends_with('\\') {
            joined.replace_range(joined.len() - 1.., " ");
            text.push('\n');
            continue;
        }
        let words: Vec<_> = joined.split_ascii_whitespace().collect();
        let (kept, added) = match words[..] {
            ["v", ..] => {
                vertices += 1;
                match words.len() {
                    7.. => (&words[..7], ""),
                    _ if has_colors => (&words[..words.len().min(4)], " 0.72 0.72 0.72"),
                    _ => (&words[..], ""),
                }
            }
            ["vt", _] => (&words[..], " 0"),
            ["f", ..] => {
                triangles += words.len().saturating_sub(3);
                (&words[..], "")
            }
            ["vt" | "mtllib" | "usemtl", _, ..] => (&words[..], ""),
            _ => (&[][..], ""),
        };
        text.extend(kept.iter().flat_map(|word| [*word, " "]).chain([added, "\n"]));
        Mesh::default().check_room(triangles, vertices)?;
        joined.clear();
    }
    ensure!(vertices > 0, "it is not an OBJ mesh, or is truncated: it has no vertices");
    Ok(text)
}

/// A name may hold a `#`, as in `Material #25`.
fn uncommented(line: &str) -> &str {
    let is_name = ["usemtl", "mtllib"].iter().any(|word| line.trim_start().starts_with(word));
    line.split_once('#').filter(|_| !is_name).map_or(line, |(data, _)| data)
}

/// `tobj` has stopped just past the line that it failed on.
fn located(error: LoadError, text: &Cursor<String>) -> anyhow::Error {
    use LoadError::{FaceColorOutOfBounds, FaceTexCoordOutOfBounds, FaceVertexOutOfBounds};
    if let FaceVertexOutOfBounds | FaceTexCoordOutOfBounds | FaceColorOutOfBounds = error {
        return anyhow!("it is truncated or corrupt: {error}");
    }
    let read = &text.get_ref().as_bytes()[..text.position() as usize];
    let line = read.iter().filter(|&&byte| byte == b'\n').count();
    anyhow!("it is truncated or corrupt: line {line} has a {error}")
}

/// A `.mtl` file's materials, and their indices by name.
fn library(mesh: &Path, name: &str) -> Result<(Vec<Material>, HashMap<String, usize>)> {
    let mut text = String::new();
    for (_, line) in lines_of(&companions::read(&companions::locate(mesh, name)?)?) {
        let words: Vec<_> = line.split_whitespace().collect();
        // `tobj` panics on a colour of fewer than three numbers.
        text += &match words[..] {
            [key @ ("Kd" | "Ke"), red, green, blue, ..] => [key, red, green, blue].join(" "),
            [key @ ("Kd" | "Ke"), gray] => [key, gray, gray, gray].join(" "),
            ["newmtl" | "d" | "Tr" | "map_Kd" | "map_Ke", _, ..] => words.join(" "),
            _ => String::new(),
        };
        text.push('\n');
    }
    let mut text = Cursor::new(text);
    tobj::load_mtl_buf(&mut text).map_err(|error| located(error, &text))
}

fn surface(material: &Material, mesh: &Path, textures: &mut Textures) -> Result<Surface> {
    let mut layer = |color: Option<[f64; 3]>, map: Option<&String>, default: &Layer| {
        let texture = map.map_or(Ok(None), |map| {
            // Options such as `-s 1 1 1` come before the name.
            let name = map.rsplit(' ').next().filter(|_| map.starts_with('-')).unwrap_or(map);
            textures.get(mesh, name, || {
                Ok(companions::locate(mesh, name).and_then(|path| companions::read(&path)))
            })
        })?;
        // Beside a texture, programs write a colour that they do not use.
        let color = color.map_or(default.color, |color| DVec3::from(color).as_vec3());
        anyhow::Ok(Layer { color: if texture.is_some() { Vec3::ONE } else { color }, texture })
    };
    let (gray, other) = (Surface::GRAY, &material.unknown_param);
    let transparency = other.get("Tr").and_then(|text| text.parse::<f64>().ok());
    // Programs disagree on which way both run, and nobody means a material to be invisible.
    let opacity = material.dissolve.or(transparency.map(|clear| 1.0 - clear));
    Ok(Surface {
        base: layer(material.diffuse, material.diffuse_texture.as_ref(), &gray.base)?,
        emission: layer(material.emissive, other.get("map_Ke"), &gray.emission)?,
        opacity: opacity.filter(|&opacity| opacity > 0.0).unwrap_or(1.0) as f32,
        ..gray
    })
}

/// A part's vertices, and which one each corner of its faces has.
fn vertices(part: &tobj::Mesh) -> (Vec<Vertex>, Vec<u32>) {
    let is_in_bytes = part.vertex_color.iter().any(|&band| band > 2.0);
    let colors = part.vertex_color.as_chunks().0;
    let vertex = |(index, &position): (usize, &[f64; 3])| Vertex {
        color: colors.get(index).map_or(Vec3::ONE, |&color| {
            DVec3::from(color).as_vec3() / if is_in_bytes { 255.0 } else { 1.0 }
        }),
        ..Vertex::at(position.into())
    };
    let shared: Vec<_> = part.positions.as_chunks().0.iter().enumerate().map(vertex).collect();
    if part.material_id.is_none() || part.texcoord_indices.len() != part.indices.len() {
        return (shared, part.indices.clone());
    }
    let uvs = part.texcoords.as_chunks().0;
    let corners = part.indices.iter().zip(&part.texcoord_indices).map(|(&vertex, &uv)| {
        let Vec2 { x, y } = DVec2::from(uvs[uv as usize]).as_vec2();
        Vertex { uv: Vec2::new(x, 1.0 - y), ..shared[vertex as usize] }
    });
    (corners.collect(), (0..part.indices.len() as u32).collect())
}

/// `sides` is empty where every face is a triangle.
fn triangulated(vertices: &[Vertex], mut corners: &[u32], sides: &[u32]) -> Vec<[u32; 3]> {
    if sides.is_empty() {
        return corners.as_chunks().0.to_vec();
    }
    let (mut earcut, mut triangles) = (Earcut::new(), Vec::new());
    let (mut flat, mut ears) = (Vec::new(), Vec::<u32>::new());
    for face in sides.iter().filter_map(|&count| corners.split_off(..count as usize)) {
        let point = |&corner: &u32| vertices[corner as usize].position;
        let Some(origin) = face.first().map(point) else { continue };
        let points: Vec<_> = face.iter().map(|corner| (point(corner) - origin).into()).collect();
        let is_finite = points.as_flattened().iter().all(|number: &f64| number.is_finite());
        ears.clear();
        if face.len() > 3 && is_finite && project3d_to_2d(&points, points.len(), &mut flat) {
            earcut.earcut(flat.iter().copied(), &[], &mut ears);
        }
        // A face that is a sliver, or crosses itself, must still close the mesh.
        if ears.len() != 3 * face.len().saturating_sub(2) {
            ears = (2..face.len() as u32).flat_map(|last| [0, last - 1, last]).collect();
        }
        triangles.extend(ears.as_chunks().0.iter().map(|ear| ear.map(|at| face[at as usize])));
    }
    triangles
}
