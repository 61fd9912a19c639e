// From Rust: whole_screen.

import package::camera::{camera, pixel_ray};
import package::common::looks::{Look, looks, unpack_color};
import package::common::maths::{falling_step, luminance, resolved, square};
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, UP, pixel_span, scene, screen_size, through_box};
import package::common::screen::screen_corner;
import package::gbuffer::surface::distance_at;
import package::geometry::visibility::{Hit, clear_hit_at};
import package::light::bodies::{Passage, passage, rounded_normal};
import package::light::reflection::{behind_at, reflection};
import package::light::sunlight::{clear_sky, daylight, glow_gain, hazed, highlight, reflectance, skylight, sunlit};
import package::light::waves::{caustics, wave_slope};
import package::maps::read::{eye_is_under, lamp_light_at, liquid_at, massive_at};
import zandbak_compute::grid::cells::code_at;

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

// The share of each colour that is left after so many cells of a material.
fn transmitted(look: Look, cells: f32) -> vec3f {
    let color = unpack_color(look.mean_color);
    let hue = color.rgb / max(max(color.r, color.g), max(color.b, 0.05));
    return exp(log(1.0 - min(color.a, 0.999)) * cells * (1.12 - hue));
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

// What is known of a ray through something see-through.
struct Sight {
    ray: vec3f,
    // The distance to the first face, or 0 from under water, and to what is opaque.
    start: f32,
    solid: f32,
    wet: Passage,
    liquid: Look,
    // At the surface that the eye sees.
    span: f32,
    waves: vec2f,
    sun: vec3f,
    light: vec3f,
}

fn ends_on_bed(sight: Sight) -> bool { return sight.wet.length > 0.0 && sight.solid - sight.wet.exit < 1.5; }

// How far the light has come down through the liquid to the bed.
fn bed_depth(sight: Sight) -> f32 { return sight.wet.length * max(-sight.ray.y, 0.15) * f32(ends_on_bed(sight)); }

// The colour of so much liquid that nothing shows through it.
fn murk(sight: Sight) -> vec3f {
    let dimmed = mix(transmitted(sight.liquid, bed_depth(sight) * 0.8), vec3f(1.0), 0.4);
    return unpack_color(sight.liquid.mean_color).rgb * (sight.light * 0.5 * dimmed + sight.liquid.glow * 3.0);
}

// `bending` is how much of the waves' slope bends the view.
fn through_liquid(sight: Sight, position: vec2f, bending: f32) -> vec3f {
    let sway = sight.waves * bending * min(sight.wet.length, 10.0) / pixel_span(max(sight.wet.exit, 8.0));
    let bent = clamp(position + sway, vec2f(0.5), screen_size() - 0.5);
    // It must not fetch what stands in front of the liquid.
    let bed = behind_at(select(position, bent, distance_at(vec2i(bent)) > sight.start));
    let focus = saturate(bed_depth(sight) * 0.5) * saturate(luminance(sight.sun) * scene.key_direction.y * 1.6);
    let dappled = bed * (1.0 + caustics((camera.eye + sight.ray * sight.wet.exit).xz, sight.span) * focus);
    // A puddle counts as deeper than it is, or it would not show at all.
    let through = transmitted(sight.liquid, sight.wet.length + bed_depth(sight) + 2.0 * min(sight.wet.length, 1.0));
    return dappled * through + murk(sight) * (1.0 - dot(through, vec3f(0.2, 0.4, 0.4)));
}

// From below, the surface is a window overhead and a mirror further out.
fn from_below(sight: Sight, color: vec3f) -> vec3f {
    let cosine = dot(sight.ray, normalize(UP - vec3f(sight.waves.x, 0.0, sight.waves.y) * 3.0));
    let mirror = falling_step(0.72, 0.5, cosine) * f32(sight.ray.y > 0.0 && !ends_on_bed(sight));
    let shimmer = (0.3 + 14.0 * dot(sight.waves, vec2f(0.7))) * transmitted(sight.liquid, sight.wet.length * 0.5).g;
    return mix(color, murk(sight) * max(1.0 + shimmer, 0.3), mirror);
}

// `turned` is how far the rounded normal has left the face's own, which it does at an edge.
fn through_pane(sight: Sight, color: vec3f, pane: Look, normal: vec3f, turned: f32) -> vec3f {
    // The level of a liquid behind the pane, whether it is seen from above or from below.
    let ray = sight.ray;
    let crossing = camera.eye + ray * select(sight.wet.exit, sight.wet.entry, ray.y < 0.0);
    let is_level = sight.wet.length > 0.0 && liquid_at(vec3i(floor(crossing + UP * 0.12))) == 0.0;
    let ripples = wave_slope(crossing.xz, sight.span);
    let level = normalize(UP - vec3f(ripples.x, 0.0, ripples.y) * 2.0);
    let underside = murk(sight) * (1.9 + 16.0 * dot(ripples, vec2f(0.7)));
    let sheen = select(underside, clear_sky(reflect(ray, level)), ray.y < 0.0);
    let inside = mix(color, sheen, f32(is_level) * (0.1 + 0.75 * reflectance(abs(dot(level, ray)))));

    let tint = unpack_color(pane.mean_color);
    let cells = min(sight.wet.entry - sight.start, 2.5 / max(dot(normal, -ray), 0.2) + 9.0 * turned);
    let light = sight.light * 0.5 + sight.sun * 0.35 * saturate(dot(normal, scene.key_direction));
    let frosted = tint.rgb * (light + pane.glow * 3.0);
    return mix(frosted, inside * transmitted(pane, cells), pow(1.0 - min(tint.a, 0.999), cells));
}

// How much of a liquid's surface is white: thin liquid with air under it, and what tumbles.
fn foam(sight: Sight, hit: Hit, normal: vec3f) -> f32 {
    let cell = hit.cell;
    let under = cell - vec3i(0, 1, 0);
    let is_spray = under.y >= 0 && liquid_at(under) + massive_at(under) == 0.0 && sight.wet.length < 4.0;
    let tumble = falling_step(0.93, 0.7, normal.y) * falling_step(0.999, 0.97, dot(normal, hit.normal));
    let at = hit.position;
    let streak = noise_2d(vec2f((at.x + at.z) * 0.6, at.y * 0.09 + scene.time_secs * 4.0)).z;
    return max(f32(is_spray), tumble) * (0.5 + 0.7 * streak * resolved(2.0, sight.span));
}

@fragment
fn light_clear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ray = pixel_ray(position.xy);
    let solid = distance_at(vec2i(position.xy));
    let hit = clear_hit_at(vec2i(position.xy), ray, solid);
    let is_under = eye_is_under();
    let front = looks[code_at(hit.cell)];
    let is_pane = front.is_loose == 0u;

    let start = select(hit.distance, 0.0, is_under);
    let end = max(min(solid, through_box(ray, vec3f(camera.shown_min), vec3f(camera.shown_max)).y), start);
    let wet = passage(ray, start + 0.01, end - 0.01);
    let point = camera.eye + ray * select(start, wet.exit, is_under);
    let span = pixel_span(distance(point, camera.eye)) * inverseSqrt(max(abs(ray.y), 0.05));
    let sun = daylight.key.rgb * sunlit(point, UP, 0.5);
    // Light spreads within a liquid, so some of the sun reaches its shadows too.
    let spread = mix(daylight.key.rgb, sun, 0.7) * (0.2 + 0.6 * scene.key_direction.y);
    let light = spread + skylight(UP) + lamp_light_at(point) * glow_gain() * 0.5;
    let liquid = looks[code_at(vec3i(floor(camera.eye + ray * wet.entry)))];
    let sight = Sight(ray, start, solid, wet, liquid, span, wave_slope(point.xz + point.y * 0.7, span), sun, light);

    var color = through_liquid(sight, position.xy, select(0.9 * f32(!is_pane), 0.15, is_under));
    if is_under { return vec4f(from_below(sight, color), 1.0); }
    let normal = surface_normal(hit, !is_pane, sight.waves);
    if is_pane { color = through_pane(sight, color, front, normal, 1.0 - dot(normal, hit.normal)); }

    // A shore fades in, which hides its steps.
    let shore = select(saturate((solid - start) * 1.2), 1.0, is_pane);
    let is_level = normal.y > 0.8;
    var outward = reflect(ray, normal);
    outward.y = select(outward.y, abs(outward.y), is_level);
    let share = reflectance(dot(normal, -ray)) * 1.15 + select(0.02, 0.07, is_pane);
    let most = select(0.25, 0.75, is_level || is_pane);
    color = mix(color, reflection(point, outward, is_level), min(share, most) * shore);

    let tint = unpack_color(front.mean_color);
    let white = light * mix(tint.rgb, vec3f(1.0), 0.85 * square(1.0 - tint.a)) + tint.rgb * front.glow * 3.0;
    color = mix(color, white, foam(sight, hit, normal) * f32(!is_pane) * shore);
    let glint = min(highlight(normal, ray, 0.035 + 0.06 * saturate(span * 0.5)), 12.0);
    color += sun * glint * saturate(dot(normal, scene.key_direction) * 3.0) * shore;
    // What shows through has been hazed already.
    return vec4f(mix(hazed(color, ray, start), color, transmitted(liquid, wet.length).g), 1.0);
}
