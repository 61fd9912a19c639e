@group(0) @binding(30) var<storage, read> notes: array<ChunkNotes>;
@group(0) @binding(32) var gas_body: texture_2d<f32>;
@group(0) @binding(33) var gas_glow: texture_2d<f32>;
@group(0) @binding(46) var<storage, read> rim: Rim;
@group(0) @binding(47) var gas_range: texture_2d<f32>;
@group(0) @binding(48) var air: texture_2d<f32>;

// Swirls carry a gas this many blocks from its cells.
const SWIRL = 1.1;
// A flame trails this many blocks below them.
const TRAIL = 1.2;

// The pixel whose ray a texel of the air follows.
fn pixel_of_texel(texel: vec2i) -> vec2i { return min(texel * COARSENESS, vec2i(screen_size()) - 1); }

struct Bounds {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) low: vec3f,
    @location(1) @interpolate(flat) high: vec3f,
}

@vertex
fn gas_box(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Bounds {
    let chunk = gassy_chunks.items[index];
    let gas = notes[chunk].gas;
    let origin = vec3f(chunk_at(chunk) * CHUNK_SIDE);
    let margin = scene.gas_block * (1.2 + SWIRL);
    let trail = UP * scene.gas_block * TRAIL;
    let low = max(origin + vec3f(firstTrailingBit(gas)) - margin - trail, vec3f(camera.shown_min));
    let high = min(origin + vec3f(firstLeadingBit(gas)) + 1.0 + margin, vec3f(camera.shown_max));
    let clip = clip_from_world(mix(low, high, cube_corner(vertex)));
    return Bounds(select(vec4f(0.0), clip, gas.x != 0u && all(low < high)), low, high);
}

// Blending keeps the greatest of each: the nearest entry, as its inverse, and the farthest exit.
@fragment
fn bound_gas(bounds: Bounds) -> @location(0) vec4f {
    let ray = pixel_ray(vec2f(pixel_of_texel(vec2i(bounds.clip.xy))) + 0.5);
    let range = through_box(ray, bounds.low, bounds.high);
    return vec4f(64.0 / max(range.x, 0.25), range.y, 0.0, 0.0) * f32(range.x < range.y);
}

// How much more light than average a haze scatters towards the eye.
fn forward_scatter(ray: vec3f) -> f32 { return 0.55 + 0.24 / (1.13 - dot(ray, scene.key_direction)); }

// Both marches return the light that they add, and in `a` the share that they let through.
fn march_gas(ray: vec3f, range: vec2f, offset: f32) -> vec4f {
    let stride = max(scene.gas_block * 0.35, (range.y - range.x) / f32(GAS_STEPS));
    let rise = UP * scene.time_secs * 14.0;
    let sun = daylight.key.rgb * forward_scatter(ray) * 0.7;
    let ambient = skylight(UP) * 0.7 + skylight(-ray) * 0.7;
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var at = range.x + stride * offset; at < range.y && seen.a > 0.01; at += stride) {
        let point = camera.eye + ray * at;
        let swirl = noise_3d((point - rise) * vec3f(0.3, 0.14, 0.3));
        let source = point + swirl.xyz * scene.gas_block * SWIRL;
        let body = volume_at(gas_body, scene.gas_block, source);
        var glow = volume_at(gas_glow, scene.gas_block, source);

        let albedo = body.rgb / max(body.a, 1e-5);
        var lit = 0.6;
        var lamps = vec3f();
        var tongue = 0.5 + swirl.w;
        if FINE_DETAIL {
            let sunward = volume_at(gas_body, scene.gas_block, source + scene.key_direction * scene.gas_block * 2.0).a;
            // Light gets deep into a white cloud, by scattering again and again.
            let shading = (14.0 * sunward + 3.0 * body.a) * (1.0 - 0.75 * luminance(albedo));
            lit = lit_share(in_shadow_map(point, 1.0)) * exp(-shading);
            lamps = lamp_light_at(point) * glow_gain();
            // A flame trails behind its cell, and burns in thin upright sheets.
            glow = (glow + volume_at(gas_glow, scene.gas_block, source + UP * scene.gas_block * TRAIL)) * 0.55;
            let sheet = noise_3d((point - rise * 1.4) * vec3f(0.55, 0.13, 0.55) + swirl.zxy * 0.3).w;
            let near = resolved(2.5, pixel_span(at) * f32(COARSENESS));
            tongue = mix(0.42 + 0.9 * swirl.w, square(saturate(1.0 - 4.0 * abs(sheet))) * 1.3, near);
        }
        let smoke = body.a * (1.7 + 2.0 * swirl.w);
        let scattered = albedo * (sun * lit + ambient + lamps * 0.9);
        // The thin fringe is red, and the core is nearly white.
        let heat = saturate(min(glow.a, 0.3) * (0.3 + 4.5 * tongue) - 0.05);
        let flame = glow.rgb / max(glow.a, 1e-4) * pow(vec3f(heat + 1e-5), vec3f(1.35, 1.7, 1.9)) * 3.6;

        let extinction = smoke + heat * 0.3;
        let through = exp(-extinction * stride);
        let added = (scattered * smoke + flame) * (1.0 - through) / max(extinction, 1e-5);
        seen = vec4f(seen.rgb + added * seen.a, seen.a * through);
    }
    return seen;
}

// Sheets of sand that stream along the ground, and a thinner veil that swirls above them.
fn march_dust(ray: vec3f, end: f32, offset: f32) -> vec4f {
    if DUST_STEPS == 0 { return vec4f(0.0, 0.0, 0.0, 1.0); }
    // Only the layer near the ground holds any.
    let skipped = clamp((camera.eye.y - rim.mean_height - 70.0) / max(-ray.y, 1e-3), 0.0, end);
    let reach = min(end - skipped, 520.0);
    let wind = scene.wind_heading;
    let sun = daylight.key.rgb * forward_scatter(ray) * 0.75;
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var step = 0; step < DUST_STEPS; step++) {
        let point = camera.eye + ray * (skipped + reach * (f32(step) + offset) / f32(DUST_STEPS));
        let outside = distance(point.xz, clamp(point.xz, vec2f(0.0), vec2f(grid.size.xz)));
        let above = abs(point.y - mix(ground_at(point.xz).height, rim.mean_height, saturate(outside / 60.0)));
        let at = vec3f(dot(point.xz, wind) - scene.blown, above, dot(point.xz, vec2f(-wind.y, wind.x)));
        let gust = noise_3d(at * vec3f(0.009, 0.03, 0.02));
        let streak = noise_3d(at * vec3f(0.016, 0.16, 0.16) + gust.zxy * 1.1);
        let by_height = exp(-above / 4.0) + 0.1 * exp(-above / 20.0);
        let sheet = square(saturate(0.1 + 1.3 * gust.w + 1.4 * streak.w)) * by_height;
        let through = exp(-scene.dustiness * 0.026 * sheet * reach / f32(DUST_STEPS));
        let light = sun * lit_share(in_shadow_map(point, 2.0)) + skylight(UP) * 1.2;
        seen = vec4f(seen.rgb + sqrt(rim.color) * light * (1.0 - through) * seen.a, seen.a * through);
    }
    return seen;
}

// Nothing is drawn while there is neither gas nor dust.
@vertex
fn screen_if_airy(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return screen_corner(vertex) * f32(gassy_chunks.count > 0u || (DUST_STEPS > 0 && scene.dustiness > 0.0));
}

@fragment
fn march_air(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy);
    let pixel = pixel_of_texel(texel);
    let ray = pixel_ray(vec2f(pixel) + 0.5);
    let solid = distance_at(pixel);
    let bounds = textureLoad(gas_range, texel, 0).xy;
    let gas = march_gas(ray, vec2f(64.0 / max(bounds.x, 1e-6), min(bounds.y, solid)), dither(texel));
    let clear = clear_surface_at(pixel, ray, solid).distance;
    let is_dry = liquid_at(vec3i(floor(camera.eye))) == 0.0;
    let dust = march_dust(ray, min(min(solid, clear), 1e4) * f32(is_dry), dither(texel));
    return vec4f(gas.rgb + dust.rgb * gas.a, gas.a * dust.a);
}

// Blurs the dither away, from those texels only that end at about this pixel's depth.
@fragment
fn blend_air(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let own = 1.0 / distance_at(vec2i(position.xy));
    let last = vec2i(textureDimensions(air)) - 1;
    let place = (position.xy - 0.5) / f32(COARSENESS);
    let side = select(2, 4, FINE_DETAIL);
    var sum = vec4f();
    var weights = 0.0;
    for (var tap = 0; tap < side * side; tap++) {
        let texel = vec2i(place) + vec2i(tap % side, tap / side) - (side / 2 - 1);
        let inside = clamp(texel, vec2i(0), last);
        let tent = saturate(f32(side / 2) - abs(vec2f(texel) - place)) + 0.01;
        let other = 1.0 / distance_at(pixel_of_texel(inside));
        let weight = tent.x * tent.y / (0.03 + abs(other - own) / max(max(own, other), 1e-5));
        sum += textureLoad(air, inside, 0) * weight;
        weights += weight;
    }
    return sum / weights;
}
