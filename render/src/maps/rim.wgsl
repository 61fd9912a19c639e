import package::common::looks::{FINISH_GRAINS, looks, unpack_color};
import package::common::maths::square;
import package::common::scene::scene;
import package::maps::edge::{RIM_SAMPLES, Rim, rim_place};
import package::maps::read::ground_at;
import zandbak_compute::grid::addressing::grid;
import zandbak_compute::grid::cells::code_at;

var<storage, read_write> rim: Rim;

// The colour of the grains at each sample, and their height. Zero where there are none.
var<workgroup> found: array<vec4f, RIM_SAMPLES>;
var<workgroup> slopes: array<vec2f, RIM_SAMPLES>;

@compute @workgroup_size(RIM_SAMPLES)
fn measure_rim(@builtin(local_invocation_index) own: u32) {
    let place = clamp(rim_place(f32(own) / f32(RIM_SAMPLES)), vec2f(0.5), vec2f(grid.size.xz) - 0.5);
    let edge = ground_at(place);
    // The smooth surface may lie a cell above the top one.
    let top = looks[code_at(vec3i(vec3f(place.x, max(edge.height - 1.5, 0.0), place.y)))];
    let is_grains = f32(top.finish == FINISH_GRAINS && edge.height > 0.5);
    found[own] = vec4f(unpack_color(top.mean_color).rgb, edge.height) * is_grains;
    slopes[own] = edge.slope * is_grains;
    workgroupBarrier();

    var total = vec4f();
    var count = 0.0;
    var nearby = vec2f();
    for (var at = 0u; at < RIM_SAMPLES; at += 2u) {
        let apart = abs(fract((f32(at) - f32(own)) / f32(RIM_SAMPLES) + 0.5) - 0.5);
        total += found[at];
        count += f32(found[at].w > 0.0);
        nearby += vec2f(found[at].w, 1.0) * square(saturate(1.0 - apart * 16.0));
    }
    // A world that is filled high is a block to look into, not a piece of a desert.
    let mean_height = total.w * 2.0 / f32(RIM_SAMPLES);
    let joins = 1.0 - smoothstep(0.36, 0.42, mean_height / f32(max(grid.size.x, grid.size.z)));
    // A ragged edge would run out across the landscape in streaks.
    var slope = vec2f();
    for (var at = -2; at <= 2; at++) {
        slope += slopes[u32(i32(own) + at) % RIM_SAMPLES] * f32(3 - abs(at)) / 9.0;
    }
    rim.samples[own] = vec4f(slope, found[own].w, nearby.x / nearby.y) * joins;
    if own == 0u {
        let share = smoothstep(0.1, 0.5, count * 2.0 / f32(RIM_SAMPLES));
        rim.color = mix(scene.landscape_color, total.rgb / max(count, 1.0), share);
        rim.mean_height = mean_height * joins;
    }
}
