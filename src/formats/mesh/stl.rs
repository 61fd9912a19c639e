//! STL, binary and text. The `stl_io` crate would take a binary file whose header starts with `solid`
//! for text, as CAD programs write them, stop at a file's first solid, and drop colours.

use anyhow::{Context, Result, bail, ensure};
use glam::{DVec3, Vec3};

use super::{Mesh, Surface, Vertex};
use crate::text::lines_of;

const HEADER_BYTES: usize = 84;
const FACET_BYTES: usize = 50;

pub fn parse(bytes: &[u8]) -> Result<Mesh> {
    // A count or a normal all but always has a zero byte, and no text has one.
    let is_binary = bytes.iter().take(HEADER_BYTES + FACET_BYTES).any(|&byte| byte == 0)
        || !lines_of(bytes).any(|(_, line)| line.trim().to_lowercase().starts_with("solid"));
    let vertices = if is_binary { binary(bytes)? } else { text(bytes)? };
    let has_colors = vertices.iter().any(|vertex| vertex.color != Vec3::ONE);
    let triangles = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    let mut mesh = Mesh::default();
    mesh.add(vertices, triangles, if has_colors { Surface::WHITE } else { Surface::GRAY })?;
    Ok(mesh)
}

fn binary(bytes: &[u8]) -> Result<Vec<Vertex>> {
    let (header, facets) = (bytes.split_first_chunk::<HEADER_BYTES>())
        .context("it is truncated, or it is not an STL mesh")?;
    let claimed = u32::from_le_bytes([header[80], header[81], header[82], header[83]]) as usize;
    let facets = facets.as_chunks::<FACET_BYTES>().0;
    let facets = facets.get(..claimed).with_context(|| {
        let held = facets.len();
        format!("it is truncated, or it is not an STL mesh: it claims {claimed} triangles, and holds {held}")
    })?;
    Mesh::default().check_room(claimed, 0)?;
    let magics_color = (header.windows(9).find_map(|words| words.strip_prefix(b"COLOR=")))
        .map(|rgb| Vec3::new(rgb[0].into(), rgb[1].into(), rgb[2].into()) / 255.0);
    let mut vertices = Vec::with_capacity(3 * claimed);
    for facet in facets {
        let color = facet_color(u16::from_le_bytes([facet[48], facet[49]]), magics_color);
        vertices.extend(facet[12..48].as_chunks::<12>().0.iter().map(|corner| {
            let numbers = corner.as_chunks().0;
            let position = Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(numbers[axis])));
            Vertex { color, ..Vertex::at(position.into()) }
        }));
    }
    Ok(vertices)
}

/// Five bits a band. VisCAM sets the top bit where there is a colour. Materialise Magics clears it,
/// has the bands in the other order, and puts the colour of the rest in the header.
fn facet_color(bits: u16, magics_color: Option<Vec3>) -> Vec3 {
    let bands = |shifts: [u16; 3]| Vec3::from(shifts.map(|by| f32::from(bits >> by & 31))) / 31.0;
    match (magics_color, bits >> 15 == 1) {
        (None, true) => bands([10, 5, 0]),
        (None, false) => Vec3::ONE,
        (Some(_), false) if bits != 0 => bands([0, 5, 10]),
        (Some(color), _) => color,
    }
}

fn text(bytes: &[u8]) -> Result<Vec<Vertex>> {
    let (mut vertices, mut in_facet, mut is_ended) = (Vec::new(), 0, false);
    for (number, line) in lines_of(bytes) {
        let mut words = line.split_ascii_whitespace();
        let Some(keyword) = words.next() else { continue };
        let is = |word: &str| keyword.eq_ignore_ascii_case(word);
        if is("vertex") {
            let mut next = || words.next()?.parse().ok();
            let (Some(x), Some(y), Some(z)) = (next(), next(), next()) else {
                bail!("it is truncated or corrupt: line {number} needs three numbers")
            };
            Mesh::default().check_room(0, vertices.len())?;
            vertices.push(Vertex::at(DVec3::new(x, y, z)));
            in_facet += 1;
        } else if is("endfacet") {
            ensure!(in_facet == 3, "line {number} ends a facet of {in_facet} vertices, not 3");
            in_facet = 0;
        }
        is_ended = (is_ended || is("endsolid") || is("end")) && !is("solid") && !is("facet");
    }
    ensure!(is_ended && in_facet == 0, "it is truncated: `endsolid` is missing");
    Ok(vertices)
}
