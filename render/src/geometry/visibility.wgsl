// Reading the visibility buffer.

import package::camera::camera;
import package::common::walk::{Walk, point_of, side_entered};
import package::geometry::world_quad::{corners_of, end_of, normal_of, reach_to, unpack_quad};

var solid_visibility: texture_2d<u32>;
var clear_visibility: texture_2d<u32>;

// The distance of a surface that was not found.
const NOWHERE = 1e30;

struct Hit {
    found: bool,
    // The cell that shows this face. It is exact at every level of detail.
    cell: vec3i,
    // 0 to 5 for +x, -x, +y, -y, +z, -z.
    side: u32,
    // Out of the cell, so it points away from an eye that is under water.
    normal: vec3f,
    position: vec3f,
    distance: f32,
    // 0 for a quad, and 1 for a chunk that was drawn as a box, or the cap of a slice.
    level: u32,
    // The same for every pixel of a quad.
    quad: u32,
}

// Decodes a texel of either target, given its `pixel_ray`.
fn hit_of(texel: vec2u, ray: vec3f) -> Hit {
    let face = unpack_quad(texel);
    let corners = corners_of(face);
    // The rasteriser rounds, so the ray may pass just outside the quad that covers its pixel.
    let offset = clamp(ray * reach_to(face, camera.eye, ray), corners[0] - camera.eye, corners[1] - camera.eye);
    let position = camera.eye + offset;
    let cell = clamp(vec3i(floor(position)), face.low, end_of(face) - 1);
    let found = texel.x != 0u;
    // An eye may lie in the very plane of a traced face, and much is divided by this.
    let distance = select(NOWHERE, max(length(offset), camera.near), found);
    let quad = (texel.x * 0x9e3779b1u + texel.y) * 0x85ebca6bu;
    return Hit(found, cell, face.side, normal_of(face.side), position, distance, face.level, quad ^ (quad >> 15u));
}

// The same for the see-through target, whose face counts only in front of the opaque one.
fn clear_hit_of(texel: vec2u, ray: vec3f, solid_distance: f32) -> Hit {
    var hit = hit_of(texel, ray);
    hit.found = hit.distance < solid_distance;
    hit.distance = select(NOWHERE, hit.distance, hit.found);
    return hit;
}

// A face that was found by walking on from another.
fn hit_of_walk(walk: Walk, found: bool) -> Hit {
    let side = side_entered(walk);
    return Hit(found, walk.cell, side, normal_of(side), point_of(walk), max(walk.at, camera.near), 1u, 0u);
}

fn walk_of_hit(hit: Hit, ray: vec3f) -> Walk { return Walk(camera.eye, ray, hit.cell, hit.distance, hit.side / 2u); }

fn solid_hit_at(pixel: vec2i, ray: vec3f) -> Hit {
    return hit_of(textureLoad(solid_visibility, pixel, 0).xy, ray);
}

fn clear_hit_at(pixel: vec2i, ray: vec3f, solid_distance: f32) -> Hit {
    return clear_hit_of(textureLoad(clear_visibility, pixel, 0).xy, ray, solid_distance);
}
