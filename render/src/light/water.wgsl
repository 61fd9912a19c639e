// From Rust: whole_screen.

import package::camera::{camera, pixel_ray};
import package::common::looks::unpack_color;
import package::common::maths::{falling_step, luminance, resolved, square};
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, UP, pixel_span, scene, screen_size, through_box};
import package::common::screen::screen_corner;
import package::common::walk::Walk;
import package::gbuffer::surface::distance_at;
import package::geometry::visibility::{Hit, clear_hit_at};
import package::light::layers::{ClearLayer, layer_from};
import package::light::reflection::{behind_at, reflection};
import package::light::rounding::rounded_normal;
import package::light::sunlight::{daylight, glow_gain, hazed, highlight, reflectance, skylight, sunlit};
import package::light::tint::{
    EyeRay, Tint, crosses_level, ends_on_bed, light_within, murk, tint_of_layers, transmitted
};
import package::light::waves::{caustics, wave_slope};
import package::maps::read::{eye_is_under, liquid_at, massive_at};
import package::maps::read_lamps::lamplight_at;

@vertex
fn mask_corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(screen_corner(vertex).xy, 0.5, 1.0);
}

// Marks the pixels that need the next pass, so that no other pays for it.
@fragment
fn find_clear(@builtin(position) position: vec4f) {
    let pixel = vec2i(position.xy);
    let hit = clear_hit_at(pixel, pixel_ray(position.xy), distance_at(pixel));
    if !hit.found && !eye_is_under() { discard; }
}

// The steps of a pool stand for a level surface.
fn surface_normal(hit: Hit, is_liquid: bool, waves: vec2f) -> vec3f {
    let cell = hit.cell;
    let beside = cell + vec3i(hit.normal);
    let is_open = liquid_at(cell + vec3i(0, 1, 0)) == 0.0;
    let is_step = liquid_at(beside - vec3i(0, 1, 0)) + massive_at(beside - vec3i(0, 1, 0)) > 0.0;
    let is_level = is_liquid && is_open && (is_step || hit.normal.y > 0.0);
    var normal = hit.normal;
    if FINE_DETAIL { normal = rounded_normal(hit); }
    // A terrace of one cell tilts the rounded normal a little, and a wave a lot.
    normal = mix(normal, UP, f32(is_level) * select(1.0, smoothstep(0.72, 0.9, normal.y), FINE_DETAIL));
    return normalize(normal - vec3f(waves.x, 0.0, waves.y) * f32(is_liquid));
}

// What is opaque, as the liquids in front of it bend and dapple it. `bending` is a share of the waves' slope.
fn backdrop(eye: EyeRay, seen: Tint, position: vec2f, start: f32, bending: f32) -> vec3f {
    let sway = eye.waves * bending * min(seen.wet, 10.0) / pixel_span(max(seen.wet_exit, 8.0));
    let bent = clamp(position + sway, vec2f(0.5), screen_size() - 0.5);
    // It must not fetch what stands in front of the liquid.
    let bed = behind_at(select(position, bent, distance_at(vec2i(bent)) > start));
    let focus = saturate(seen.bed_depth * 0.5) * saturate(luminance(eye.sun) * scene.key_direction.y * 1.6);
    return bed * (1.0 + caustics((camera.eye + eye.ray * seen.wet_exit).xz, eye.span) * focus);
}

// From below, the surface is a window overhead and a mirror further out.
fn from_below(eye: EyeRay, liquid: ClearLayer, color: vec3f) -> vec3f {
    let cosine = dot(eye.ray, normalize(UP - vec3f(eye.waves.x, 0.0, eye.waves.y) * 3.0));
    let is_open = eye.ray.y > 0.0 && !ends_on_bed(eye, liquid) && crosses_level(eye, liquid);
    let mirror = falling_step(0.72, 0.5, cosine) * f32(is_open);
    let shimmer = (0.3 + 14.0 * dot(eye.waves, vec2f(0.7))) * transmitted(liquid.look, liquid.length * 0.5).g;
    return mix(color, murk(eye, liquid) * max(1.0 + shimmer, 0.3), mirror);
}

// How much of a liquid's surface is white: thin liquid with air under it, and what tumbles.
fn foam(liquid: ClearLayer, hit: Hit, normal: vec3f, span: f32) -> f32 {
    let cell = hit.cell;
    let under = cell - vec3i(0, 1, 0);
    let is_spray = under.y >= 0 && liquid_at(under) + massive_at(under) == 0.0 && liquid.length < 4.0;
    let tumble = falling_step(0.93, 0.7, normal.y) * falling_step(0.999, 0.97, dot(normal, hit.normal));
    let at = hit.position;
    let streak = noise_2d(vec2f((at.x + at.z) * 0.6, at.y * 0.09 + scene.time_secs * 4.0)).z;
    return max(f32(is_spray), tumble) * (0.5 + 0.7 * streak * resolved(2.0, span));
}

@fragment
fn light_clear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = pixel_ray(position.xy);
    let solid = distance_at(vec2i(position.xy));
    let hit = clear_hit_at(vec2i(position.xy), ray, solid);
    let is_under = eye_is_under();
    let start = select(hit.distance, 0.0, is_under);
    let end = min(solid, through_box(ray, vec3f(camera.shown_min), vec3f(camera.shown_max)).y) - 0.01;
    let cell = select(hit.cell, vec3i(floor(camera.eye)), is_under);
    let front = layer_from(Walk(camera.eye, ray, cell, start, hit.side / 2u), max(end, start));
    let is_pane = front.look.is_loose == 0u;

    let point = camera.eye + ray * select(start, front.exit, is_under);
    let span = pixel_span(distance(point, camera.eye)) * inverseSqrt(max(abs(ray.y), 0.05));
    let sun = daylight.key.rgb * sunlit(point, UP, 0.5);
    let ambient = skylight(UP) + lamplight_at(point - ray * 0.5) * glow_gain() * 0.5;
    let eye = EyeRay(ray, solid, span, wave_slope(point.xz + point.y * 0.7, span), sun, ambient);
    let normal = surface_normal(hit, !is_pane, eye.waves);

    let seen = tint_of_layers(eye, front, normal, end);
    let bending = select(0.9 * f32(!is_pane), 0.15, is_under);
    var color = seen.light + seen.through * backdrop(eye, seen, position.xy, start, bending);
    if is_under { return vec4f(from_below(eye, front, color), 1.0); }

    // A shore fades in, which hides its steps.
    let shore = select(saturate((solid - start) * 1.2), 1.0, is_pane);
    let is_level = normal.y > 0.8;
    var outward = reflect(ray, normal);
    outward.y = select(outward.y, abs(outward.y), is_level);
    let share = reflectance(dot(normal, -ray)) * 1.15 + select(0.02, 0.07, is_pane);
    let most = select(0.25, 0.75, is_level || is_pane);
    color = mix(color, reflection(point, outward, is_level), min(share, most) * shore);

    let tint = unpack_color(front.look.mean_color);
    let white = light_within(eye) * mix(tint.rgb, vec3f(1.0), 0.85 * square(1.0 - tint.a)) + tint.rgb * front.look.glow * 3.0;
    color = mix(color, white, foam(front, hit, normal, span) * f32(!is_pane) * shore);
    let glint = min(highlight(normal, ray, 0.035 + 0.06 * saturate(span * 0.5)), 12.0);
    color += sun * glint * saturate(dot(normal, scene.key_direction) * 3.0) * shore;
    // What shows through has been hazed already.
    return vec4f(mix(hazed(color, ray, start), color, seen.through.g), 1.0);
}
