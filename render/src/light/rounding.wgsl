// The smooth shape that the steps of a see-through body stand for.

import package::camera::{camera, is_shown};
import package::common::maths::square;
import package::geometry::visibility::Hit;
import package::maps::coverage::filled_around;

// The cells of `filled_around` that are shown.
fn shown_around(cell: vec3i) -> u32 {
    let ends = vec2u(1u) << vec2u(clamp(vec2i(camera.shown_min.x, camera.shown_max.x) - cell.x + 3, vec2i(0), vec2i(7)));
    return select(0u, filled_around(cell) & (ends.y - ends.x), is_shown(vec3i(camera.shown_min.x, cell.yz)));
}

// The way out of the cells around a face, which turns their steps into curves and rounds a pane's edge.
// Unless `matters`, it does not look.
fn rounded_normal(hit: Hit, matters: bool) -> vec3f {
    let cell = hit.cell;
    let front = cell + vec3i(hit.normal);
    let centre = hit.position + hit.normal * 0.5 - vec3f(front) - 0.5;
    var outward = hit.normal * 0.05;
    for (var row = 0; row < select(0, 25, matters); row++) {
        let offset = vec3i(0, row / 5 - 2, row % 5 - 2);
        let filled = shown_around(front + offset);
        let arm = vec3f(offset) - centre;
        // Cells 1 to 4 of the row, and then cell 5.
        let xs = vec4f(-2.0, -1.0, 0.0, 1.0) + arm.x;
        let room = 6.25 - dot(arm.yz, arm.yz);
        let fading = max(room - xs * xs, vec4f(0.0));
        let weights = fading * fading * vec4f((vec4u(filled) >> vec4u(1u, 2u, 3u, 4u)) & vec4u(1u));
        let last = square(max(room - square(arm.x + 2.0), 0.0)) * f32((filled >> 5u) & 1u);
        outward -= vec3f(dot(weights, xs) + last * (arm.x + 2.0), arm.yz * (dot(weights, vec4f(1.0)) + last));
    }
    // A flat pane stays quite flat.
    let flatness = smoothstep(0.99, 0.998, dot(normalize(outward), hit.normal));
    return normalize(mix(normalize(outward), hit.normal, flatness));
}
