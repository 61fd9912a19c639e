//! Triangle meshes: OBJ, STL and glTF in, and cells out.

mod companions;
mod gltf;
mod obj;
mod stl;
mod surface;
mod voxels;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, UVec3, Vec2, Vec3};
use serde::Deserialize;

use super::model::Model;
use super::{Format, OpenOptions, model, read_limited, reading};
use surface::Surface;

pub(crate) const OBJ: Format = format("an OBJ mesh", &["obj"], &[]);
pub(crate) const STL: Format = format("an STL mesh", &["stl"], &[]);
pub(crate) const GLTF: Format = format("a glTF scene", &["gltf"], &[]);
pub(crate) const GLB: Format = Format {
    write: Some(super::glb::write),
    ..format("a binary glTF scene", &["glb"], &[b"glTF"])
};
/// The formats that hold meshes.
pub(crate) const MESHES: &[Format] = &[OBJ, STL, GLTF, GLB];

const MAX_FILE_BYTES: u64 = 1 << 30;
/// The most in a mesh, counting each instance.
const MAX_TRIANGLES: usize = 10_000_000;
/// The thickest wall of a shell, in cells.
pub(crate) const MAX_WALL: u32 = 32;

const fn format(
    name: &'static str,
    extensions: &'static [&'static str],
    magic: &'static [&'static [u8]],
) -> Format {
    Format { name, extensions, magic, read: Some(model::read_world), write: None }
}

/// How a mesh becomes cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshOptions {
    /// How large it is made.
    pub fit: Fit,
    /// The axis that is up in its file, if not the format's usual one.
    pub up: Option<Up>,
    /// Makes it a shell, with a wall this many cells thick.
    pub wall: Option<u32>,
}

/// How large a mesh is made. It keeps its proportions.
#[derive(Clone, Copy, Debug)]
pub enum Fit {
    /// This many cells high.
    Height(u32),
    /// As large as fits in a box.
    Within(UVec3),
}

impl Default for Fit {
    fn default() -> Self {
        Self::Within(UVec3::splat(128))
    }
}

/// An axis of a file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the variants are plain")]
pub enum Up {
    X,
    Y,
    Z,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "-y")]
    MinusY,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Up {
    /// Turns a point so that this axis becomes `y`. Nothing is mirrored.
    fn upright(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        DVec3::from(match self {
            Self::X => [-y, x, z],
            Self::Y => [x, y, z],
            Self::Z => [x, z, -y],
            Self::MinusX => [y, -x, z],
            Self::MinusY => [x, -y, -z],
            Self::MinusZ => [x, -z, y],
        })
    }
}

#[derive(Default)]
struct Mesh {
    vertices: Vec<Vertex>,
    triangles: Vec<Triangle>,
    surfaces: Vec<Surface>,
}

#[derive(Clone, Copy)]
struct Vertex {
    /// Doubles, since a survey's are millions of metres from their origin.
    position: DVec3,
    /// In sRGB, from 0 to 1.
    color: Vec3,
    /// From the top left of a texture.
    uv: Vec2,
}

#[derive(Clone, Copy)]
struct Triangle {
    corners: [u32; 3],
    surface: u32,
}

impl Vertex {
    fn at(position: DVec3) -> Self {
        Self { position, color: Vec3::ONE, uv: Vec2::ZERO }
    }
}

impl Mesh {
    /// Fails if so many more triangles and vertices would pass the limit.
    fn check_room(&self, triangles: usize, vertices: usize) -> Result<()> {
        ensure!(
            self.triangles.len().saturating_add(triangles) <= MAX_TRIANGLES
                && self.vertices.len().saturating_add(vertices) <= 3 * MAX_TRIANGLES,
            "it is too large: the limit is {MAX_TRIANGLES} triangles, and three times as many vertices"
        );
        Ok(())
    }

    /// Adds triangles of one surface, whose corners count from the first of `vertices`.
    fn add(
        &mut self,
        vertices: Vec<Vertex>,
        triangles: Vec<[u32; 3]>,
        surface: Surface,
    ) -> Result<()> {
        self.check_room(triangles.len(), vertices.len())?;
        let (first, count) = (self.vertices.len() as u32, vertices.len() as u32);
        if let Some(corner) = triangles.as_flattened().iter().find(|&&corner| corner >= count) {
            anyhow::bail!("it is corrupt: a triangle has vertex {corner}, of only {count}");
        }
        let index = self.surfaces.len() as u32;
        self.triangles.extend(triangles.into_iter().map(|corners| Triangle {
            corners: corners.map(|corner| first + corner),
            surface: index,
        }));
        self.surfaces.push(surface);
        if first == 0 {
            self.vertices = vertices;
        } else {
            self.vertices.extend(vertices);
        }
        Ok(())
    }

    fn corners(&self, triangle: &Triangle) -> [DVec3; 3] {
        triangle.corners.map(|corner| self.vertices[corner as usize].position)
    }

    /// Scales it to cells, and sets it in the middle of the floor of a box, whose size it gives.
    fn fit(&mut self, fit: Fit) -> Result<UVec3> {
        ensure!(!self.triangles.is_empty(), "it has no triangles");
        let (mut low, mut high) = (DVec3::MAX, DVec3::MIN);
        for corner in self.triangles.iter().flat_map(|triangle| self.corners(triangle)) {
            ensure!(corner.is_finite(), "it is corrupt: it has a vertex at {corner}");
            (low, high) = (low.min(corner), high.max(corner));
        }
        let extent = high - low;
        let scale = match fit {
            Fit::Height(height) => f64::from(height) / extent.y,
            Fit::Within(room) => (room.as_dvec3() / extent).min_element(),
        };
        let scale = Some(scale).filter(|scale| scale.is_normal()).context(
            "it is flat, and has no height to scale; leave `height` out, or give another `up`",
        )?;
        // Rounding in the file must not add a layer of cells.
        let size = (extent * scale - 1e-3).ceil().max(DVec3::ONE);
        let margin = ((size - extent * scale) / 2.0).with_y(0.0);
        for Vertex { position, .. } in &mut self.vertices {
            *position = (*position - low) * scale + margin;
        }
        Ok(size.as_uvec3())
    }
}

/// Reads a file of one of the [`MESHES`], and turns it into cells.
pub(super) fn read(
    path: &Path,
    format: &Format,
    how: MeshOptions,
    options: &OpenOptions,
) -> Result<Model> {
    reading(path, || {
        let bytes = read_limited(path, MAX_FILE_BYTES)?;
        let (mut mesh, usual_up) = match format {
            _ if *format == OBJ => (obj::parse(&bytes, path)?, Up::Y),
            _ if *format == STL => (stl::parse(&bytes)?, Up::Z),
            _ => (gltf::parse(&bytes, path)?, Up::Y),
        };
        drop(bytes);
        for Vertex { position, .. } in &mut mesh.vertices {
            *position = how.up.unwrap_or(usual_up).upright(*position);
        }
        let size = mesh.fit(how.fit)?;
        options.check_size(size)?;
        voxels::model_of(&mesh, size, how.wall)
    })
}
