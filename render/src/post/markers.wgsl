// From Rust: PackedMarker, MARKER_BOX, MARKER_SPHERE.

import package::camera::{camera, clip_from_world, pixel_ray};
import package::common::scene::{UP, pixel_span, through_box};
import package::common::shapes::cube_corner;
import package::gbuffer::surface::distance_at;

var<storage, read> markers: array<PackedMarker>;

struct Hull { @builtin(position) clip: vec4f, @location(0) @interpolate(flat) index: u32 }

@vertex
fn marker_hull(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Hull {
    let marker = markers[index];
    let corner = cube_corner(vertex);
    let point = mix(marker.low, marker.high, corner);
    return Hull(clip_from_world(point + (corner - 0.5) * 6.0 * pixel_span(distance(point, camera.eye))), index);
}

// How far a point is outside a marker, and negative within it.
fn outside(marker: PackedMarker, point: vec3f) -> f32 {
    let half = max(marker.high - marker.low, vec3f(1e-3)) / 2.0;
    let offset = point - marker.low - half;
    let past = abs(offset) - half;
    let taper = (marker.radii.y - marker.radii.x) / (2.0 * half.y);
    let cone = (length(offset.xz) - marker.radii.x - taper * (offset.y + half.y)) * inverseSqrt(1.0 + taper * taper);
    // The ends of a flat disc count for more, or all of it would be near enough to be outline.
    let ends = past.y * max(half.x / half.y, 1.0);
    let round = select(max(cone, ends), length(offset) - half.x, marker.shape == MARKER_SPHERE);
    return select(round, max(max(past.x, past.y), past.z), marker.shape == MARKER_BOX);
}

// A line about two pixels wide, for something this far off it and this far from the eye.
fn line(off: f32, distance: f32) -> f32 { return saturate(1.4 - abs(off) / pixel_span(distance)); }

// A box's edge where a ray crosses its surface. What the scene hides shows faintly.
fn box_edge(marker: PackedMarker, ray: vec3f, distance: f32, solid: f32) -> f32 {
    let point = camera.eye + ray * distance;
    let inset = abs(min(point - marker.low, marker.high - point));
    let middle = max(min(inset.x, inset.y), min(max(inset.x, inset.y), inset.z));
    return line(middle * 0.7, distance) * f32(distance > 0.0) * select(0.25, 1.0, distance < solid + 1.0);
}

@fragment
fn draw_markers(hull: Hull) -> @location(0) vec4f {
    let marker = markers[hull.index];
    let ray = pixel_ray(hull.clip.xy);
    let solid = min(distance_at(vec2i(hull.clip.xy)), 1e6);
    let range = through_box(ray, marker.low, marker.high);
    let edges = max(box_edge(marker, ray, range.x, solid), box_edge(marker, ray, range.y, solid));
    var strength = edges * f32(range.x < range.y);

    // A round shape is convex, so its outline is where the ray's deepest point just touches it.
    let middle = dot((marker.low + marker.high) / 2.0 - camera.eye, ray);
    var bracket = middle + vec2f(-0.5, 0.5) * distance(marker.low, marker.high);
    for (var step = 0; step < 14 && marker.shape != MARKER_BOX; step++) {
        let probes = mix(bracket.xx, bracket.yy, vec2f(0.48, 0.52));
        let is_nearer = outside(marker, camera.eye + ray * probes.x) < outside(marker, camera.eye + ray * probes.y);
        bracket = select(vec2f(probes.x, bracket.y), vec2f(bracket.x, probes.y), is_nearer);
    }
    if marker.shape != MARKER_BOX {
        let deepest = outside(marker, camera.eye + ray * bracket.x);
        let body = 0.08 + 0.25 * exp(min(deepest, 0.0) * 8.0 / (marker.high.x - marker.low.x));
        let rim = line(deepest, bracket.x) + body * f32(deepest < 0.0);
        strength = rim * select(0.25, 1.0, bracket.x < solid) * f32(bracket.x > 0.0);
    }
    // Where it cuts the scene shows how far away it is.
    // Ground that is level with its base is not a cut.
    let cut = outside(marker, camera.eye + ray * solid + UP * 0.3);
    let tint = select(0.2, 0.0, marker.shape == MARKER_BOX) * f32(cut < 0.0);
    let contour = line(cut, solid) * f32(solid < range.y - 0.5 || marker.shape != MARKER_BOX);
    return vec4f(unpack4x8unorm(marker.color).rgb, min(max(strength, max(contour, tint)), 0.9));
}
