import package::common::looks::{FINISH_GRAINS, looks, unpack_color};
import package::common::scene::scene;
import package::maps::find_pools::PoolColumn;
import package::maps::places::place_index;
import package::maps::read::{Rim, STRETCHES, stretch_start};
import zandbak_compute::grid::addressing::grid;
import zandbak_compute::grid::cells::code_at;

var<storage, read> pools: array<PoolColumn>;
var<storage, read> tops: array<f32>;
var<storage, read_write> rim: Rim;

struct Stretch {
    // The colour and the height of the grains at its start, or zeros.
    grains: vec4f,
    // The highest liquid along it.
    liquid: f32,
}

var<workgroup> stretches: array<Stretch, STRETCHES>;

// A pane's height is a multiple of this, so that it does not follow every wave.
const PANE_STEP = 6.0;
// Liquid that is further up or down than this in the next stretch gets a pane of its own.
const OTHER_LEVEL = 12.0;

fn stretch_of(index: u32) -> Stretch {
    let last = vec2i(grid.size.xz) - 1;
    let start = min(vec2i(stretch_start(index)), last);
    let way = min(vec2i(stretch_start(index + 1u)), last) - start;
    var liquid = 0.0;
    for (var at = 0; at <= abs(way.x + way.y); at++) {
        liquid = max(liquid, pools[place_index(start + sign(way) * at)].height);
    }
    let height = tops[place_index(start)];
    let top = looks[code_at(vec3i(start.x, i32(height) - 1, start.y))];
    return Stretch(vec4f(unpack_color(top.mean_color).rgb, height) * f32(top.finish == FINISH_GRAINS), liquid);
}

// The highest liquid that goes on from a stretch in one direction, which is 1 or STRETCHES - 1.
fn highest_from(own: u32, step: u32) -> f32 {
    var highest = stretches[own].liquid;
    var last = highest;
    for (var at = 1u; at < STRETCHES && last > 0.0; at++) {
        let next = stretches[(own + at * step) % STRETCHES].liquid;
        last = select(0.0, next, abs(next - last) < OTHER_LEVEL);
        highest = max(highest, last);
    }
    return highest;
}

@compute @workgroup_size(STRETCHES)
fn measure_rim(@builtin(local_invocation_index) own: u32) {
    stretches[own] = stretch_of(own);
    workgroupBarrier();
    let highest = max(highest_from(own, 1u), highest_from(own, STRETCHES - 1u));
    rim.panes[own] = select(0.0, ceil((highest + 1.5) / PANE_STEP) * PANE_STEP, highest > 0.0);
    if own != 0u { return; }
    var total = vec4f();
    var count = 0.0;
    for (var at = 0u; at < STRETCHES; at++) {
        total += stretches[at].grains;
        count += f32(stretches[at].grains.w > 0.0);
    }
    rim.color = mix(scene.landscape_color, total.rgb / max(count, 1.0), smoothstep(0.1, 0.5, count / f32(STRETCHES)));
    rim.mean_height = total.w / f32(STRETCHES);
}
