var<uniform> lens: Lens;

struct Ray { start: vec3f, heading: vec3f }

fn ray_through(pixel: vec2f) -> Ray {
    let point = vec4f(pixel, 1.0, 0.0);
    return Ray((lens.start_from_pixel * point).xyz, (lens.heading_from_pixel * point).xyz);
}

fn project(position: vec3f) -> vec4f { return lens.clip_from_relative * vec4f(position - lens.origin, 1.0); }

// Towards the viewer. From an eye, its length is the distance.
fn to_viewer(position: vec3f) -> vec3f { return lens.viewer.xyz - position * lens.viewer.w; }

fn is_shown(cell: vec3i) -> bool { return all(cell >= lens.shown_min) && all(cell < lens.shown_max); }

fn eye_cell() -> vec3i { return vec3i(floor(clamp(lens.origin, vec3f(-1.0), vec3f(grid.size)))); }

// A row of copies of one cell. What is cut away counts as the outside.
fn shown_row_of(cell: vec3i) -> Row { return row_of(select(OUTSIDE, code_at(cell), is_shown(cell))); }

// From within a see-through cell, the nearest see-through face is one that is seen from behind.
fn is_submerged() -> bool { return is_clear(shown_row_of(eye_cell())) != 0u; }

fn is_perspective() -> bool { return lens.viewer.w != 0.0; }
