@group(0) @binding(47) var behind: texture_2d<f32>;

// The liquid along a ray is found with a few probes, and each end is then halved down this often.
const HALVINGS = 6;

fn is_liquid_along(ray: vec3f, distance: f32) -> bool {
    return liquid_at(vec3i(floor(camera.eye + ray * distance))) > 0.5;
}

fn eye_is_under() -> bool { return liquid_at(vec3i(floor(camera.eye))) > 0.5; }

@vertex
fn mask_corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(screen_corner(vertex).xy, 0.5, 1.0);
}

// Marks the pixels that need the next pass, so that no other pays for it.
@fragment
fn find_clear(@builtin(position) position: vec4f) {
    let pixel = vec2i(position.xy);
    let surface = clear_surface_of(textureLoad(clear_surfaces, pixel, 0).xy, pixel_ray(position.xy), distance_at(pixel));
    if !surface.found && !eye_is_under() { discard; }
}

// Where a ray enters and leaves liquid between two distances, and how much lies between.
struct Passage { entry: f32, exit: f32, length: f32 }

fn passage(ray: vec3f, start: f32, end: f32) -> Passage {
    // Each end is bracketed by a dry distance and a wet one.
    var entry = vec2f(start, NOWHERE);
    var exit = vec2f(end, start);
    let probes = select(6, 16, FINE_DETAIL);
    var before = start;
    var gaps = 0.0;
    var dry = 0.0;
    for (var probe = 0; probe <= probes; probe++) {
        let at = mix(start, end, square(f32(probe) / f32(probes)));
        let is_wet = is_liquid_along(ray, at);
        let is_first = is_wet && entry.y == NOWHERE;
        entry = select(entry, vec2f(before, at), is_first);
        exit = select(vec2f(select(exit.x, at, exit.y == before), exit.y), vec2f(end, at), is_wet);
        gaps += select(0.0, dry, is_wet && !is_first);
        dry = select(dry + at - before, 0.0, is_wet);
        before = at;
    }
    if entry.y == NOWHERE { return Passage(end, end, 0.0); }
    for (var halving = 0; halving < HALVINGS; halving++) {
        let middles = vec2f(entry.x + entry.y, exit.x + exit.y) / 2.0;
        entry = select(vec2f(middles.x, entry.y), vec2f(entry.x, middles.x), is_liquid_along(ray, middles.x));
        exit = select(vec2f(middles.y, exit.y), vec2f(exit.x, middles.y), is_liquid_along(ray, middles.y));
    }
    return Passage(entry.y, exit.y, max(exit.y - entry.y - gaps, 0.3));
}

fn wave_slope(place: vec2f, span: f32) -> vec2f {
    let time = scene.time_secs;
    let turn = mat2x2f(0.8, 0.6, -0.6, 0.8);
    var slope = noise_2d(place * vec2f(0.16, 0.11) + time * vec2f(0.35, 0.2)).xy * 0.035 * resolved(9.0, span);
    slope += turn * noise_2d(place * turn * vec2f(0.5, 0.3) - time * vec2f(0.6, 0.3)).xy * 0.035 * resolved(3.0, span);
    if FINE_DETAIL {
        slope += noise_2d(turn * place * 1.2 + time * vec2f(-0.5, 0.9)).xy * turn * 0.02 * resolved(1.2, span);
    }
    return slope;
}

// The net of light that waves focus on the bed.
fn caustics(place: vec2f, span: f32) -> f32 {
    let sway = noise_2d(place * 0.23 + scene.time_secs * 0.4);
    let net = noise_2d(mat2x2f(0.3, 0.22, -0.22, 0.3) * place + sway.xy * 0.3 - scene.time_secs * 0.3);
    return (square(square(1.0 - min(min(abs(net.z), abs(sway.z) + 0.04) * 4.0, 1.0))) - 0.3) * resolved(1.6, span);
}

// The share of each colour that is left after so many cells of a material.
fn transmitted(look: Look, cells: f32) -> vec3f {
    let color = unpack_color(look.mean_color);
    let hue = color.rgb / max(max(color.r, color.g), max(color.b, 0.05));
    return exp(log(1.0 - min(color.a, 0.999)) * cells * (1.12 - hue));
}

fn pixel_of(point: vec3f) -> vec2f {
    let clip = clip_from_world(point);
    return (clip.xy / max(clip.w, 1e-3) * vec2f(0.5, -0.5) + 0.5) * screen_size();
}

// The shore, where it is on the screen, and otherwise the sky.
fn reflection(point: vec3f, ray: vec3f, is_level: bool) -> vec3f {
    let sky = surroundings(ray);
    if !REFLECTIONS { return sky; }
    var bracket = vec2f(0.0, NOWHERE);
    var reach = 1.5;
    var found = vec3f();
    for (var step = 0; step < 26; step++) {
        let ahead = point + ray * reach;
        let pixel = pixel_of(ahead);
        let inside = min(pixel, screen_size() - pixel) / screen_size();
        let gap = distance(ahead, camera.eye) - distance_at(vec2i(clamp(pixel, vec2f(0.0), screen_size() - 1.0)));
        let is_behind = gap > 0.0 && gap < 3.0 + 0.4 * reach && min(inside.x, inside.y) > 0.0;
        found = select(found, vec3f(pixel, saturate(inside.y * 14.0)), is_behind);
        bracket = select(vec2f(reach, bracket.y), vec2f(bracket.x, reach), is_behind);
        reach = select((bracket.x + bracket.y) / 2.0, reach * 1.36, bracket.y == NOWHERE);
    }
    return mix(clouded(sky, ray).rgb, textureSampleLevel(behind, smoothly, found.xy / screen_size(), 0.0).rgb, found.z * f32(is_level));
}

// Seven cells of a row, with bit 3 at `cell`: set for those that are shown and are not gas.
fn filled_around(cell: vec3i) -> u32 {
    let first = cell - vec3i(3, 0, 0);
    let shift = u32(first.x & 31);
    let low = row_at(first);
    let high = row_at(first + vec3i(6, 0, 0));
    let filled = ((is_clear(low) | is_opaque(low)) >> shift) | ((is_clear(high) | is_opaque(high)) << 1u << (31u - shift));
    let ends = vec2u(1u) << vec2u(clamp(vec2i(camera.shown_min.x, camera.shown_max.x) - first.x, vec2i(0), vec2i(7)));
    return select(0u, filled & (ends.y - ends.x), is_shown(vec3i(camera.shown_min.x, cell.yz)));
}

// The way out of the cells around a face, which turns their steps into curves and rounds a pane's edge.
fn rounded_normal(surface: Surface) -> vec3f {
    let front = surface.cell + vec3i(surface.normal);
    let centre = surface.position + surface.normal * 0.5 - vec3f(front) - 0.5;
    var outward = surface.normal * 0.05;
    for (var row = 0; row < 25; row++) {
        let offset = vec3i(0, row / 5 - 2, row % 5 - 2);
        let filled = filled_around(front + offset);
        let arm = vec3f(offset) - centre;
        // Cells 1 to 4 of the row, and then cell 5.
        let xs = vec4f(-2.0, -1.0, 0.0, 1.0) + arm.x;
        let room = 6.25 - dot(arm.yz, arm.yz);
        let fading = max(room - xs * xs, vec4f(0.0));
        let weights = fading * fading * vec4f((vec4u(filled) >> vec4u(1u, 2u, 3u, 4u)) & vec4u(1u));
        let last = square(max(room - square(arm.x + 2.0), 0.0)) * f32(filled >> 5u & 1u);
        outward -= vec3f(dot(weights, xs) + last * (arm.x + 2.0), arm.yz * (dot(weights, vec4f(1.0)) + last));
    }
    // A flat pane stays quite flat.
    return normalize(mix(normalize(outward), surface.normal, smoothstep(0.99, 0.998, dot(normalize(outward), surface.normal))));
}

// The steps of a pool stand for a level surface.
fn surface_normal(surface: Surface, is_liquid: bool, waves: vec2f) -> vec3f {
    let beside = surface.cell + vec3i(surface.normal);
    let is_open = liquid_at(surface.cell + vec3i(0, 1, 0)) == 0.0;
    let is_step = liquid_at(beside - vec3i(0, 1, 0)) + massive_at(beside - vec3i(0, 1, 0)) > 0.0;
    let is_level = is_liquid && is_open && (is_step || surface.normal.y > 0.0);
    var normal = surface.normal;
    if FINE_DETAIL { normal = rounded_normal(surface); }
    // A terrace of one cell tilts the rounded normal a little, and a wave a lot.
    normal = mix(normal, UP, f32(is_level) * select(1.0, smoothstep(0.72, 0.9, normal.y), FINE_DETAIL));
    return normalize(normal - vec3f(waves.x, 0.0, waves.y) * f32(is_liquid));
}

@fragment
fn light_clear(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let ray = pixel_ray(position.xy);
    let solid = distance_at(pixel);
    let surface = clear_surface_of(textureLoad(clear_surfaces, pixel, 0).xy, ray, solid);
    let is_under = eye_is_under();
    let start = select(surface.distance, 0.0, is_under);
    let end = max(min(solid, through_box(ray, vec3f(camera.shown_min), vec3f(camera.shown_max)).y), start);
    let wet = passage(ray, start + 0.01, end - 0.01);
    let liquid = looks[code_at(vec3i(floor(camera.eye + ray * wet.entry)))];
    let front = looks[code_at(surface.cell)];
    let is_pane = !is_under && front.is_loose == 0u;

    let point = camera.eye + ray * select(start, wet.exit, is_under);
    let span = pixel_span(distance(point, camera.eye)) * inverseSqrt(max(abs(ray.y), 0.02));
    let waves = wave_slope(point.xz + point.y * 0.7, span);
    let normal = surface_normal(surface, !is_pane, waves);
    let sun = daylight.key.rgb * sunlit(point, UP, 0.5);
    let light = sun * (0.15 + 0.6 * scene.key_direction.y) + skylight(UP) + lamp_light_at(point) * glow_gain() * 0.5;

    // Waves bend the view of the bed, but must not fetch what stands in front of them.
    let sway = waves * min(wet.length, 10.0) * 0.9 / pixel_span(max(end, 8.0)) * select(f32(!is_pane), 0.15, is_under);
    let bent = clamp(position.xy + sway, vec2f(0.5), screen_size() - 0.5);
    var color = textureSampleLevel(behind, smoothly, select(position.xy, bent, distance_at(vec2i(bent)) > start) / screen_size(), 0.0).rgb;

    let is_on_bed = wet.length > 0.0 && solid - wet.exit < 1.5;
    let depth = wet.length * max(-ray.y, 0.15) * f32(is_on_bed);
    let bed = camera.eye + ray * end;
    color *= 1.0 + caustics(bed.xz, span) * saturate(depth * 0.5) * saturate(luminance(sun) * scene.key_direction.y * 1.6);
    let through = transmitted(liquid, wet.length + depth);
    let murk = unpack_color(liquid.mean_color).rgb * (light * 0.42 * mix(transmitted(liquid, depth * 0.8), vec3f(1.0), 0.3) + liquid.glow * 3.0);
    color = color * through + murk * (1.0 - dot(through, vec3f(0.2, 0.4, 0.4))) * f32(wet.length > 0.0);

    if is_under {
        // From below, the surface is a window overhead and a mirror further out.
        let cosine = dot(ray, normalize(UP - vec3f(waves.x, 0.0, waves.y) * 3.0));
        let mirror = smoothstep(0.72, 0.5, cosine) * f32(ray.y > 0.0 && !is_on_bed);
        let shimmer = murk * (1.25 + 14.0 * dot(waves, vec2f(0.7)));
        return vec4f(mix(color, mix(murk, shimmer, through.g), mirror * 0.9), 1.0);
    }
    let facing = saturate(dot(normal, -ray));
    let tint = unpack_color(front.mean_color);
    if is_pane {
        // The level of a liquid behind the pane, whether it is seen from above or from below.
        let crossing = camera.eye + ray * select(wet.exit, wet.entry, ray.y < 0.0);
        let is_level = wet.length > 0.0 && liquid_at(vec3i(floor(crossing + UP * 0.12))) == 0.0;
        let ripples = wave_slope(crossing.xz, span);
        let level = normalize(UP - vec3f(ripples.x, 0.0, ripples.y) * 2.0);
        let sheen = select(murk * (1.9 + 16.0 * dot(ripples, vec2f(0.7))), clear_sky(reflect(ray, level)), ray.y < 0.0);
        color = mix(color, sheen, f32(is_level) * (0.1 + 0.75 * reflectance(abs(dot(level, ray)))));

        // A pane shows its colour where it is seen edge on, and at its own edges.
        let edge = 1.0 - dot(normal, surface.normal);
        let cells = min(wet.entry - start, 2.5 / max(facing, 0.2) + 9.0 * edge);
        let clarity = pow(1.0 - min(tint.a, 0.999), cells);
        color = mix(tint.rgb * (light * 0.55 + sun * 0.35 * saturate(dot(normal, scene.key_direction)) + front.glow * 3.0), color * transmitted(front, cells), clarity);
    }
    // Thin liquid with air under it is spray, and what tumbles is foam.
    let under = surface.cell - vec3i(0, 1, 0);
    let is_spray = surface.cell.y > 0 && liquid_at(under) + massive_at(under) == 0.0 && wet.length < 4.0;
    let tumble = smoothstep(0.95, 0.6, normal.y) * smoothstep(0.98, 0.8, dot(normal, surface.normal));
    color = mix(color, light * mix(tint.rgb, vec3f(1.0), 0.75 * square(1.0 - tint.a)), f32(!is_pane) * max(0.5 * f32(is_spray), 0.4 * tumble));

    let outward = reflect(ray, normal);
    let mirrored = reflection(point, vec3f(outward.x, select(outward.y, abs(outward.y), normal.y > 0.8), outward.z), normal.y > 0.8);
    let shore = select(saturate((solid - start) * 1.2), 1.0, is_pane);
    let glint = sun * min(highlight(normal, ray, 0.035 + 0.06 * saturate(span * 0.5)), 12.0) * saturate(dot(normal, scene.key_direction) * 3.0);
    color = mix(color, mirrored, min(reflectance(facing) * 1.15 + select(0.02, 0.07, is_pane), 0.9) * shore) + glint * shore;
    return vec4f(mix(color, hazed(color, ray, start), 1.0 - through.g), 1.0);
}
