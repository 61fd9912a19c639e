// From Rust: whole_screen.

import package::camera::{camera, pixel_ray};
import package::common::looks::unpack_color;
import package::common::maths::{LARGEST_HALF, falling_step, luminance, resolved};
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, UP, outline_smoothing, pixel_span, scene, screen_size, through_world};
import package::common::screen::screen_corner;
import package::common::shapes::COLLAPSED;
import package::common::walk::walk_from;
import package::gbuffer::surface::distance_at;
import package::geometry::visibility::{Hit, clear_hit_at, hit_of_walk, walk_of_hit};
import package::light::layers::{ClearLayer, layer_from};
import package::light::level::next_entry;
import package::light::reflection::{behind_at, reflection};
import package::light::rounding::rounded_normal;
import package::light::sunlight::{daylight, glow_gain, hazed, highlight, reflectance, skylight, sunlit};
import package::light::tint::{
    EyeRay, Tint, ends_on_bed, foam_color, leaves_by_level, light_within, murk, tint_of_layers, transmitted,
};
import package::light::waves::{caustics, churn_at, wave_focus, wave_slope};
import package::maps::coverage::sunk_by;
import package::maps::read::eye_is_under;
import package::maps::read_lamps::lamplight_at;
import package::maps::read_pools::{Current, Pool, current_at, pool_at};
import package::shadows::clear::clear_chunks;
import zandbak_compute::grid::cells::code_at;
import zandbak_compute::grid::row::row_of;
import zandbak_compute::materials::phases::is_gas;

// Nothing is marked in a world that holds nothing see-through.
@vertex
fn mask_corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return select(COLLAPSED, vec4f(screen_corner(vertex).xy, 0.5, 1.0), clear_chunks.count > 0u);
}

// Marks the pixels that need the next pass, so that no other pays for it.
@fragment
fn find_clear(@builtin(position) position: vec4f) {
    let pixel = vec2i(position.xy);
    let hit = clear_hit_at(pixel, pixel_ray(position.xy), distance_at(pixel));
    if !hit.found && !eye_is_under() { discard; }
}

// The way that a pool's surface faces, as it follows its waves and rounds off at its shore.
fn level_normal(place: vec2f, pool: Pool, current: Current) -> vec3f {
    let beside = vec2f(pool_at(place + vec2f(0.3, 0.0)).coverage, pool_at(place + vec2f(0.0, 0.3)).coverage);
    let slope = current.slope + (beside - pool.coverage) * 4.0 * min(sunk_by(pool.coverage), 1.0);
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}

// What is opaque, as the liquids in front of it bend and dapple it. `bending` is a share of the waves' slope.
fn backdrop(eye: EyeRay, seen: Tint, position: vec2f, start: f32, bending: f32) -> vec3f {
    let sway = eye.waves * bending * min(seen.wet, 10.0) / pixel_span(max(seen.wet_exit, 8.0));
    let bent = clamp(position + sway, vec2f(0.5), screen_size() - 0.5);
    // It must not fetch what stands in front of the liquid.
    let bed = behind_at(select(position, bent, distance_at(vec2i(bent)) > start));
    let focus = saturate(seen.bed_depth * 0.5) * saturate(luminance(eye.sun) * scene.key_direction.y * 1.6);
    let sunward = scene.key_direction.xz * seen.bed_depth * 0.7;
    let overhead = (camera.eye + eye.ray * seen.wet_exit).xz + sunward;
    return bed * (1.0 + (caustics(overhead, eye.span) + wave_focus(overhead, seen.bed_depth)) * focus);
}

// From below, the surface is a window overhead and a mirror further out.
fn from_below(eye: EyeRay, liquid: ClearLayer, color: vec3f) -> vec3f {
    let cosine = dot(eye.ray, normalize(UP - vec3f(eye.waves.x, 0.0, eye.waves.y) * 3.0));
    let is_open = eye.ray.y > 0.0 && !ends_on_bed(eye, liquid) && leaves_by_level(eye, liquid);
    let mirror = falling_step(0.72, 0.5, cosine) * f32(is_open);
    let shimmer = (0.3 + 14.0 * dot(eye.waves, vec2f(0.7))) * transmitted(liquid.look, liquid.length * 0.5).g;
    return mix(color, murk(eye, liquid) * max(1.0 + shimmer, 0.3), mirror);
}

// Flat glass shows by the long streaks of light in it, and by its edges, which are darker and greener.
fn polished(color: vec3f, eye: EyeRay, hit: Hit, normal: vec3f, tint: vec3f) -> vec3f {
    let across = dot(hit.position, vec3f(0.7, 0.55, 0.7)) + 9.0 * dot(eye.ray, vec3f(1.0, 0.3, -1.0));
    let streak = smoothstep(0.1, 0.22, noise_2d(vec2f(across * 0.11, 0.5)).z) * resolved(5.0, eye.span);
    // At a step of a curve, the glass goes on further back.
    let onward = normalize(normal - hit.normal * dot(normal, hit.normal) + 1e-6);
    let past = vec3i(floor(hit.position - hit.normal * 0.5 + onward * 1.5));
    let back = vec3i(hit.normal);
    let goes_on = ~is_gas(row_of(code_at(past - back))) | ~is_gas(row_of(code_at(past - 3 * back)));
    let edge = falling_step(0.995, 0.93, dot(normal, hit.normal)) * f32(goes_on == 0u);
    return mix(mix(color, light_within(eye) * tint, 0.12 * streak), light_within(eye) * tint * tint * tint * 0.45, 0.55 * edge);
}

struct Shaded { @location(0) light: vec4f, @location(1) cover: vec2f }

@fragment
fn light_clear(@builtin(position) position: vec4f) -> Shaded {
    let ray = pixel_ray(position.xy);
    let solid = distance_at(vec2i(position.xy));
    let face = clear_hit_at(vec2i(position.xy), ray, solid);
    let is_under = eye_is_under();
    let end = min(solid - 0.01, through_world(camera.eye, ray).y);
    let is_smoothed = !is_under && outline_smoothing(face.distance) > 0.5;
    var first = walk_of_hit(face, ray);
    if is_under { first = walk_from(camera.eye, ray, 0.0); }
    let entry = next_entry(first, end, is_smoothed);
    let start = entry.walk.at;
    if start >= end && !is_under { discard; }
    let hit = hit_of_walk(entry.walk, true);
    let front = layer_from(entry.walk, max(end, start));
    let is_pane = front.look.is_loose == 0u;

    let point = camera.eye + ray * select(start, front.exit, is_under);
    let span = pixel_span(distance(point, camera.eye)) * inverseSqrt(max(abs(ray.y), 0.05));
    let sun = daylight.key.rgb * sunlit(point, UP, 0.5);
    let ambient = skylight(UP) + lamplight_at(point - ray * 0.5) * glow_gain() * 0.5;
    let pool = pool_at(point.xz);
    let current = current_at(point.xz);
    let is_level = entry.is_level;
    let is_mapped = is_level && abs(point.y - pool.height) < 3.0;
    let churn = churn_at(point.xz, current.velocity, pool.foam * f32(is_mapped), span);
    let waves = wave_slope(point.xz + point.y * 0.7, span) + churn.slope;
    let eye = EyeRay(ray, solid, span, is_smoothed, waves + 0.3 * current.slope * f32(is_mapped), sun, ambient);
    var normal = select(hit.normal, UP, is_level);
    if FINE_DETAIL { normal = select(rounded_normal(hit, !is_level), UP, is_level); }
    normal = select(normal, level_normal(point.xz, pool, current), is_mapped);
    normal = normalize(normal - vec3f(waves.x, 0.0, waves.y) * f32(!is_pane));

    let seen = tint_of_layers(eye, front, normal, end);
    let cover = vec2f(clamp(start, 0.01, LARGEST_HALF), luminance(seen.through));
    let bending = select(0.9 * f32(!is_pane), 0.15, is_under);
    var color = seen.light + seen.through * backdrop(eye, seen, position.xy, start, bending);
    if is_under { return Shaded(vec4f(from_below(eye, front, color), 1.0), cover); }

    // A shore fades in, which hides its steps.
    let shore = select(saturate((solid - start) * 2.5), 1.0, is_pane);
    var outward = reflect(ray, normal);
    outward.y = select(outward.y, abs(outward.y), is_level);
    let share = reflectance(dot(normal, -ray)) * 1.15 + select(0.07, 0.02, is_pane);
    let most = select(0.25, 0.75, is_level || is_pane);
    color = mix(color, reflection(point, outward, normal.y > 0.8), min(share, most) * shore);

    color = select(color, polished(color, eye, hit, normal, unpack_color(front.look.mean_color).rgb), is_pane);
    color = mix(color, foam_color(eye, front.look), churn.foam * shore);
    let glint = min(highlight(normal, ray, 0.035 + 0.06 * saturate(span * 0.5)), 12.0);
    color += sun * glint * saturate(dot(normal, scene.key_direction) * 3.0) * shore * (1.0 - churn.foam);
    // What shows through has been hazed already.
    return Shaded(vec4f(mix(hazed(color, ray, start), color, seen.through.g), 1.0), cover);
}
