import package::common::shapes::COLLAPSED;
import package::geometry::view::{to_viewer, view};
import package::geometry::world_quad::{corners_of, normal_of, unpack_quad};
import zandbak_compute::faces::sides::axis_of;

// The first item holds the size of a batch and the count of the quads, which follow it.
var<storage, read> listed_quads: array<vec2u>;

// Merged quads meet in T-junctions, where rounding to the rasteriser's grid would open pinholes.
const OVERLAP_PIXELS = 1.0 / 160.0;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) texel: vec2u,
}

// How far a corner must move along each axis of its plane for its edges to move by the overlap.
fn overlap_at(position: vec3f, side: u32) -> vec3f {
    let away = to_viewer(position);
    let height = max(abs(dot(away, normal_of(side))), 1e-6);
    let cells = sqrt(away * away + height * height) * (length(away) * OVERLAP_PIXELS / (view.focal_pixels * height));
    return select(min(cells, vec3f(0.25)), vec3f(0.0), axis_of(side));
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) batch: u32) -> Corner {
    let head = listed_quads[0];
    let quad = batch * head.x + vertex / 4u;
    let texel = listed_quads[1u + min(quad, head.y - 1u)];
    let face = unpack_quad(texel);
    let corners = corners_of(face);
    let bits = (vec2u(vertex) & vec2u(1u, 2u)) != vec2u(0u);
    let is_high = vec3(bits.x, select(bits.y, bits.x, axis_of(face.side).x), bits.y);
    let position = select(corners[0], corners[1], is_high);
    let overlap = overlap_at(position, face.side);
    // The overlap is added to the small offset from the eye, where it is not rounded away.
    let clip = view.clip_from_relative * vec4f(position - view.origin + select(-overlap, overlap, is_high), 1.0);
    return Corner(select(COLLAPSED, clip, quad < head.y && texel.x != 0u), texel);
}

@fragment
fn mark(at: Corner) -> @location(0) vec2u { return at.texel; }

struct Marked { @location(0) texel: vec2u, @builtin(frag_depth) depth: f32 }

// OpenGL's clip space runs from -1, which rounds away the precision that reversed depth is for.
@fragment
fn mark_with_depth(at: Corner) -> Marked { return Marked(at.texel, view.clip_from_relative[3].z * at.clip.w); }
