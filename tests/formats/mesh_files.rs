//! Triangles, and files of them as other programs write them.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{Quat, Vec3};
use serde_json::{Value, json};

pub type Triangles = Vec<[Vec3; 3]>;

/// A surface, from two coordinates that each run from 0 to 1.
fn sheet(steps: u16, point: impl Fn(f32, f32) -> Vec3) -> Triangles {
    let at =
        |u: u16, v: u16| point(f32::from(u) / f32::from(steps), f32::from(v) / f32::from(steps));
    let quads = (0..steps).flat_map(|u| (0..steps).map(move |v| (u, v)));
    let quads = quads.map(|(u, v)| [at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)]);
    quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

fn round(turns: f32) -> Vec3 {
    Quat::from_rotation_y(turns.fract() * TAU) * Vec3::X
}

/// The lowest `share` of the meridians of a sphere of radius 1.
pub fn bowl(steps: u16, share: f32) -> Triangles {
    sheet(steps, |u, v| {
        round(u) * (v * share * PI).sin().max(0.0) - Vec3::Y * (v * share * PI).cos()
    })
}

pub fn sphere(steps: u16) -> Triangles {
    bowl(steps, 1.0)
}

/// A ring of radius 1, whose tube has a radius of 0.4.
pub fn torus() -> Triangles {
    sheet(48, |u, v| round(u) * (1.0 + 0.4 * round(v).x) - Vec3::Y * 0.4 * round(v).z)
}

pub fn moved(triangles: &Triangles, to: impl Fn(Vec3) -> Vec3) -> Triangles {
    triangles.iter().map(|triangle| triangle.map(&to)).collect()
}

/// Turned off every axis.
pub fn slanted(triangles: &Triangles) -> Triangles {
    moved(triangles, |point| Quat::from_scaled_axis(Vec3::new(0.5, 0.3, 0.7)) * point)
}

pub fn obj(triangles: &Triangles) -> Vec<u8> {
    let mut text = String::new();
    for corners in triangles {
        corners.iter().for_each(|Vec3 { x, y, z }| writeln!(text, "v {x} {y} {z}").unwrap());
        text += "f -3 -2 -1\n";
    }
    text.into()
}

fn z_up(triangles: &Triangles) -> Triangles {
    moved(triangles, |Vec3 { x, y, z }| Vec3::new(x, -z, y))
}

pub fn text_stl(triangles: &Triangles) -> Vec<u8> {
    let mut text = String::from("solid\r\n");
    for corners in z_up(triangles) {
        text += "facet normal 0 0 0\r\nouter loop\r\n";
        corners
            .iter()
            .for_each(|Vec3 { x, y, z }| writeln!(text, "\tvertex {x:e} {y} {z}\r").unwrap());
        text += "endloop\r\nendfacet\r\n";
    }
    (text + "endsolid").into()
}

/// With the header that CAD programs give it, and these bits for each facet's colour.
pub fn binary_stl(triangles: &Triangles, color: u16) -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid part").into_bytes();
    bytes.extend((triangles.len() as u32).to_le_bytes());
    for corners in z_up(triangles) {
        bytes.extend([&[0; 12], bytemuck::cast_slice(&corners), &color.to_le_bytes()[..]].concat());
    }
    bytes
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

/// A scene of one node, with its buffer inside it.
pub fn gltf(triangles: &Triangles) -> Value {
    let (bytes, count) = (bytemuck::cast_slice(triangles), 3 * triangles.len());
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": data_uri(bytes) }],
    })
}

pub fn glb(triangles: &Triangles) -> Vec<u8> {
    let mut root = gltf(triangles);
    root["buffers"][0].as_object_mut().unwrap().remove("uri");
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let (json, bin) = (root.to_string().into_bytes().into(), bytemuck::cast_slice(triangles));
    gltf::Glb { header, json, bin: Some(bin.into()) }.to_vec().unwrap()
}

/// A file of each kind.
pub fn every_format(triangles: &Triangles) -> [(&'static str, Vec<u8>); 5] {
    [
        ("obj", obj(triangles)),
        ("stl", text_stl(triangles)),
        ("stl", binary_stl(triangles, 0)),
        ("gltf", gltf(triangles).to_string().into()),
        ("glb", glb(triangles)),
    ]
}
