// From Rust: RecentBlast, MOST_RECENT.

import package::camera::is_shown;
import package::common::looks::{looks, unpack_color};
import package::common::maths::falling_step;
import package::common::scene::scene;
import package::common::shapes::CUBE_VERTICES;
import package::maps::read::ground_at;
import package::maps::read_blasts::{CLOUD_LIFE, SPARKS_A_BLAST, ShownBlast};
import package::maps::read_pools::pool_at;
import zandbak_compute::grid::addressing::grid;
import zandbak_compute::grid::cells::code_at;

var<storage, read> recent_blasts: array<RecentBlast>;
var<storage, read_write> shown_blasts: array<ShownBlast>;
// A box for each, and then its sparks.
var<storage, read_write> blast_draws: array<vec4u, 2>;

const SMOKE = vec3f(0.16, 0.15, 0.14);

fn shown_of(recent: RecentBlast) -> ShownBlast {
    let middle = vec3f(recent.at) + 0.5;
    let radius = f32(recent.radius);
    let ground = ground_at(middle.xz).height;
    let water = pool_at(middle.xz).height;
    let origin = vec3f(middle.x, min(max(middle.y, max(ground, water) + 1.5), f32(grid.size.y) - 0.5), middle.z);
    let buried = (origin.y - middle.y) / radius;
    let soil = looks[code_at(vec3i(vec3f(middle.x, ground - 1.0, middle.z)))];
    let is_wet = water > middle.y;
    let raised = f32(soil.is_loose != 0u) * falling_step(1.5, 0.5, (middle.y - ground) / radius);
    let dust = select(mix(SMOKE, unpack_color(soil.mean_color).rgb, 0.3 * raised), vec3f(0.9), is_wet);
    let fire = falling_step(1.6, 0.4, buried * select(1.0, 4.0, is_wet));
    let age = f32(scene.tick - recent.tick) - scene.lag;
    return ShownBlast(origin, radius * falling_step(2.5, 1.0, buried), dust, age, fire, recent.tick, array<u32, 2>());
}

@compute @workgroup_size(1)
fn list_blasts() {
    var count = 0u;
    for (var index = 0u; index < MOST_RECENT; index++) {
        let recent = recent_blasts[index];
        let shown = shown_of(recent);
        if recent.radius > 0u && shown.age < CLOUD_LIFE && shown.radius > 0.5 && is_shown(recent.at) {
            shown_blasts[count] = shown;
            count++;
        }
    }
    blast_draws = array(vec4u(CUBE_VERTICES, count, 0u, 0u), vec4u(3u * SPARKS_A_BLAST * count, 1u, 0u, 0u));
}
