// From Rust: PackedRod, ROD_MATT, ROD_MIRROR, ROD_GLOWING.

import package::common::scene::UP;

var<storage, read> rods: array<PackedRod>;

// A corner of the box around a rod, with its first side along `across`.
fn around(rod: PackedRod, radius: f32, across: vec3f, corner: vec3f) -> vec3f {
    let line = rod.end - rod.start;
    let axis = select(UP, normalize(line), dot(line, line) > 1e-8);
    let side = normalize(cross(axis, across + vec3f(0.0013, 0.0007, 0.0019)));
    let out = corner * 2.0 - 1.0;
    return mix(rod.start, rod.end, corner.z) + (cross(side, axis) * out.x + side * out.y + axis * out.z) * radius;
}
