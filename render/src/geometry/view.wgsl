// The view that geometry is drawn from.
// From Rust: ViewUniform.

import zandbak_compute::faces::layer::is_clear;
import zandbak_compute::grid::addressing::grid;
import zandbak_compute::grid::cells::code_at;
import zandbak_compute::grid::row::{OUTSIDE, Row, row_of};

var<uniform> view: ViewUniform;

struct Ray { start: vec3f, heading: vec3f }

fn ray_through(pixel: vec2f) -> Ray {
    let point = vec4f(pixel, 1.0, 0.0);
    return Ray((view.start_from_pixel * point).xyz, (view.heading_from_pixel * point).xyz);
}

fn project(position: vec3f) -> vec4f { return view.clip_from_relative * vec4f(position - view.origin, 1.0); }

// Towards the viewer. From an eye, its length is the distance.
fn to_viewer(position: vec3f) -> vec3f { return view.viewer.xyz - position * view.viewer.w; }

fn is_in_slice(cell: vec3i) -> bool { return all(cell >= view.shown_min) && all(cell < view.shown_max); }

fn eye_cell() -> vec3i { return vec3i(floor(clamp(view.origin, vec3f(-1.0), vec3f(grid.size)))); }

// A row of copies of one cell. What is cut away counts as the outside.
fn shown_row_of(cell: vec3i) -> Row { return row_of(select(OUTSIDE, code_at(cell), is_in_slice(cell))); }

// From within a see-through cell, the nearest see-through face is one that is seen from behind.
fn is_submerged() -> bool { return is_clear(shown_row_of(eye_cell())) != 0u; }

fn is_perspective() -> bool { return view.viewer.w != 0.0; }
