import package::camera::{camera, clip_from_world, is_shown};
import package::common::looks::{Look, looks, unpack_color};
import package::common::maths::{resolved, square};
import package::common::noise::{LATTICE, random_at, scramble};
import package::common::scene::{UP, pixel_span, scene};
import package::common::shapes::COLLAPSED;
import package::light::cover::uncovered_at;
import package::light::streak::streak_corner;
import package::light::sunlight::{daylight, forward_scatter, glow_gain, hazed, in_shadow_map, lit_share, skylight};
import package::maps::airborne_cell::{AirborneCell, CELLS_A_PUFF, VECTOR_STEP, unpack_airborne};
import package::maps::read::ground_at;
import package::maps::read_lamps::lamplight_in_air;
import package::maps::read_pools::pool_at;
import zandbak_compute::grid::row::row_of;
import zandbak_compute::materials::phases::is_liquid;

// The first item holds their count, and how many cells each stands for.
var<storage, read> airborne: array<vec4u>;

// The kinds of mote.
const GRAINS = 0u;
const DROP = 1u;
const PUFF = 2u;

struct Mote {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    // Its light and its opacity.
    @location(1) @interpolate(flat, either) color: vec4f,
    // The light of a drop's glint, and how well its detail is resolved.
    @location(2) @interpolate(flat, either) glint: vec4f,
    @location(3) @interpolate(flat, either) distance: f32,
    @location(4) @interpolate(flat, either) kind_and_seed: vec2u,
}

struct Course { centre: vec3f, velocity: vec3f }

// What stays the same of a cell from frame to frame: its code, and its column or else its track.
fn identity_of(own: AirborneCell) -> vec3i {
    let cell = own.cell;
    let heading = own.velocity.xz;
    let track = dot(vec2f(cell.xz) + own.place.xz, vec2f(-heading.y, heading.x)) / (length(heading) + 0.01);
    let steady = select(cell.xz, vec2i(round(heading / VECTOR_STEP)) + 1024 * i32(floor(track)), own.is_flying);
    return vec3i(steady.x, i32(own.code), steady.y);
}

// What only falls strays from its column as it speeds up, and flutters if it floats.
fn course_of(own: AirborneCell, look: Look, random: vec4f) -> Course {
    let corner = vec3f(own.cell);
    if own.is_flying { return Course(corner + own.place + (random.xyz - 0.5) * 0.4, own.velocity); }
    let floats = look.fall_speed > 0.0;
    let speed = select(-own.velocity.y, look.fall_speed, floats);
    let flutter = sin(scene.time_secs * 3.0 + random.wzx * 40.0) * 0.35 * f32(floats);
    let stray = (random.xyz - 0.5) * min(speed * 2.5, 1.0) * vec3f(1.0 + 0.25 * speed, 1.0 + speed, 1.0 + 0.25 * speed);
    // It falls by whole cells, so lagging by more than those would take it back up at the next tick.
    return Course(corner + 0.5 + stray + flutter + UP * floor(speed) * scene.lag, -UP * speed);
}

// Its own cube is in the shadow map, and light scatters through a stream, so its shade is soft.
fn light_on(point: vec3f, ray: vec3f) -> vec3f {
    let lit = mix(0.12, 1.0, 0.5 * (lit_share(in_shadow_map(point, 2.0)) + lit_share(in_shadow_map(point, 9.0))));
    let sun = daylight.key.rgb * lit * (0.45 + 0.25 * forward_scatter(ray) - 0.2 * dot(ray, scene.key_direction));
    return sun + skylight(UP) * 0.6 + skylight(-ray) * 0.6 + lamplight_in_air(point) * glow_gain() * 0.7;
}

@vertex
fn airborne_corner(@builtin(vertex_index) vertex: u32) -> Mote {
    let head = airborne[0];
    let is_puff = vertex / 3u >= head.x;
    let own = unpack_airborne(airborne[1u + select(vertex / 3u, (vertex / 3u - head.x) * CELLS_A_PUFF, is_puff)]);
    let cell = own.cell;
    let look = looks[own.code];
    let albedo = unpack_color(look.color);
    let is_drop = ((is_liquid(row_of(own.code))) & 1u) != 0u;
    let key = identity_of(own) + cell * vec3i(7, 4096, 7) * i32(is_puff);
    let random = random_at(key);
    var course = course_of(own, look, random);
    let speed = length(course.velocity);

    // Drops that are side by side run together, and lone ones are spray, which is drawn as grains are.
    let joined = f32(own.neighbours) / 4.0;
    let is_whole = is_drop && own.neighbours > 1u;
    var radius = select(select(0.85, 0.6, look.fall_speed > 0.0), mix(0.3 + 0.3 * random.w, 1.15, sqrt(joined)), is_whole) * min(sqrt(f32(head.y)), 2.5);
    let whiteness = square(1.0 - albedo.a) * select(0.6, 0.03 + 0.7 * saturate(speed / 2.5) * square(random.w), is_whole);
    // Little light comes back out of what is clear, unless it is full of bubbles.
    let body = albedo.rgb * (0.8 + 0.4 * random.w) * select(1.0, mix(0.45, 1.0, albedo.a), is_drop);
    var color = vec4f(mix(body, vec3f(0.9), whiteness * f32(is_drop)), 1.0);
    color.a = select(1.0, mix(0.4 + 0.6 * whiteness, 1.0, albedo.a), is_drop);
    var is_drawn = is_shown(cell);
    if is_puff {
        // The nearer a cell is to landing, the further out its puff has rolled.
        let pool = pool_at(course.centre.xz);
        let landing = max(ground_at(course.centre.xz).height, select(0.0, pool.height, pool.foam > 0.1));
        let age = 1.0 - (course.centre.y - landing) / (3.0 + 3.0 * speed);
        let out = (random.xz - 0.5) * (4.0 + 14.0 * age);
        is_drawn &= age > 0.0 && age < 1.05 && course.velocity.y < -0.6 && look.glow == 0.0 && own.neighbours > 0u;
        radius = 2.5 + 3.5 * age;
        course = Course(vec3f(course.centre.x + out.x, landing + 1.0 + 3.0 * random.y * age, course.centre.z + out.y), vec3f());
        color = vec4f(mix(albedo.rgb, vec3f(0.95), select(0.2, square(1.0 - albedo.a), is_drop)), 0.22 * sin(saturate(age) * 3.0));
    }

    let distance = distance(course.centre, camera.eye);
    let ray = (course.centre - camera.eye) / distance;
    let streak = streak_corner(vertex % 3u, course.centre - ray * f32(is_puff) * radius * 0.6, radius, course.velocity);
    let light = light_on(course.centre, ray);
    let shown = hazed(color.rgb * light + albedo.rgb * look.glow * 4.0, ray, distance);
    let opacity = color.a * pow(streak.spread, -0.45) * smoothstep(1.0, 5.0, distance / radius);
    let glint = vec4f(light * 2.2 * random.y, resolved(radius * 0.9, pixel_span(distance)));
    let kind = select(select(GRAINS, DROP, is_whole), PUFF, is_puff);
    let clip = select(COLLAPSED, clip_from_world(streak.point), is_drawn);
    return Mote(clip, streak.place, vec4f(shown, opacity), glint, distance, vec2u(kind, dot(vec3u(key), LATTICE)));
}

@fragment
fn draw_airborne(mote: Mote) -> @location(0) vec4f {
    let place = mote.place;
    let inside = saturate(1.0 - dot(place, place));
    let near = mote.glint.w;
    // A cell of powder is several grains, each in a lane of its own.
    let lane = place.x * 2.5 + 8.5;
    let grain = scramble(mote.kind_and_seed.y + u32(lane) * LATTICE.y * vec4u(1u, 3u, 5u, 7u));
    let offset = vec2f(fract(lane) * 2.0 - 1.0, (place.y - 1.3 * (grain.x - 0.5)) * 2.8) * (0.9 + 0.5 * grain.z);
    let grains = mix(inside * 0.85, 0.22 * inside + saturate(1.6 - 1.6 * dot(offset, offset)) * saturate(inside * 4.0), near);
    var color = vec4f(mote.color.rgb * (1.0 + near * 0.7 * (grain.y - 0.5)), grains);
    if mote.kind_and_seed.x == DROP {
        let spot = saturate(1.0 - dot(place - 0.3, (place - 0.3) * vec2f(16.0, 3.0)));
        color = vec4f(mote.color.rgb * (1.0 - 0.35 * near * place.x) + mote.glint.rgb * spot * near, inside * (2.0 - inside));
    }
    if mote.kind_and_seed.x == PUFF { color = vec4f(mote.color.rgb, inside * inside); }
    return vec4f(color.rgb, 1.0) * saturate(color.a * mote.color.a) * uncovered_at(vec2i(mote.clip.xy), mote.distance);
}
