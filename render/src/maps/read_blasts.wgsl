// The blasts that still show, for the passes that draw them. Past the last, the radius is 0.
// From Rust: ShownBlast.

import package::common::scene::through_box_from;
import package::maps::probes::is_unblocked;
import zandbak_compute::grid::addressing::grid;

var<storage, read> shown_blasts: array<ShownBlast>;

// In ticks.
const CLOUD_LIFE = 240.0;
const SPARKS_A_BLAST = 160u;

// A corner of a box around one.
struct BlastHull { @builtin(position) clip: vec4f, @location(0) @interpolate(flat, either) index: u32 }

// Whether nothing opaque stands between a blast and a point, which may be outside the world.
fn is_reached_by(blast: ShownBlast, point: vec3f, matters: bool) -> bool {
    let way = point - blast.origin;
    let inside = through_box_from(blast.origin, way, vec3f(0.0), vec3f(grid.size)).y * 0.999;
    return is_unblocked(blast.origin, blast.origin + way * saturate(inside), matters);
}
