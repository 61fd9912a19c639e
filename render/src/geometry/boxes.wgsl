// The far sides of a box, whose pixels each trace the cells within.
// The layer's own file gives `face_at`, the face that a `Stop` shows.

import package::common::shapes::cube_corner;
import package::geometry::trace::trace;
import package::geometry::view::{is_perspective, project, ray_through, to_viewer, view};
import package::geometry::world_quad::{end_of, pack_quad, reach_to, unpack_quad};
@if(clear) import package::geometry::trace_clear::{face_at};
@if(!clear) import package::geometry::trace_solid::{face_at};

var<storage, read> listed_boxes: array<vec2u>;

const MARGIN_PIXELS = 1.0 / 16.0;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) box: vec2u,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Corner {
    let box = unpack_quad(listed_boxes[index]);
    let bits = cube_corner(vertex);
    let position = vec3f(box.low) + vec3f(box.size) * bits;
    let margin = length(to_viewer(position)) * MARGIN_PIXELS / view.focal_pixels;
    let clip = project(position + (2.0 * bits - 1.0) * margin);
    // The sun's depth range may end within the box.
    return Corner(vec4f(clip.xy, select(0.5, clip.z, is_perspective()), clip.w), listed_boxes[index]);
}

struct Fragment {
    @location(0) texel: vec2u,
    @builtin(frag_depth) depth: f32,
}

fn fragment_at(at: Corner) -> Fragment {
    let ray = ray_through(at.clip.xy);
    let box = unpack_quad(at.box);
    let face = face_at(trace(ray, box.low, end_of(box)));
    if face.size.x == 0 { discard; }
    let from_origin = ray.start - view.origin + ray.heading * reach_to(face, ray.start, ray.heading);
    let clip = view.clip_from_relative * vec4f(from_origin, 1.0);
    return Fragment(pack_quad(face), saturate(clip.z / clip.w));
}

@fragment
fn mark(at: Corner) -> Fragment { return fragment_at(at); }

@fragment
fn shade(at: Corner) -> @builtin(frag_depth) f32 { return fragment_at(at).depth; }
