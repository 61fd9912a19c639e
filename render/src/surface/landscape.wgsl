@group(0) @binding(46) var<storage, read> rim: Rim;

// The mesh is rings around the world, each wider than the last by the same factor.
const RING_GROWTH = 70.0;
const LAST_DUNES = 9000.0;
const HORIZON = 50000.0;

// One train of dunes with sinuous crests, from 0 to 1. The crests are rounded off over `blur` of
// a wavelength, or a coarse mesh would cut them into teeth.
fn dune_train(at: vec2f, blur: f32) -> f32 {
    let phase = at.x + 1.25 * noise_2d(at * vec2f(0.55, 0.8)).z + 0.07 * sin(at.y * 7.0 + at.x * 2.0);
    let along = fract(phase);
    let back = along / 0.7;
    let windward = min(back, 1.0) * min(back, 1.0) * (2.3 - 1.3 * min(back, 1.0)) + 0.7 * max(back - 1.0, 0.0);
    let lee = (1.0 - along) / 0.3 * min(0.4 + 2.0 * (1.0 - along), 1.0);
    let rounding = blur * 6.0 + 1e-4;
    let profile = min(windward, lee) - square(max(rounding - abs(windward - lee), 0.0)) / (4.0 * rounding);
    return profile * (0.62 + 0.38 * sin(at.y * 2.3 + floor(phase) * 2.4));
}

// The height of the dunes at a place this far outside the world. Great ones stand further off.
fn dunes_at(place: vec2f, outside: f32, spacing: f32) -> f32 {
    let wind = scene.wind_heading;
    let at = vec2f(dot(place, wind), dot(place, vec2f(-wind.y, wind.x)));
    let is_meshed = falling_step(110.0, 30.0, spacing);
    var height = 29.0 * dune_train(at / 230.0, min(spacing / 90.0, 0.3)) * smoothstep(0.0, 170.0, outside) * is_meshed;
    if FINE_DETAIL {
        let turned = (at + at.yx * vec2f(0.35, -0.35)) / 980.0 + 5.3;
        height += 95.0 * dune_train(turned, min(spacing / 400.0, 0.3)) * smoothstep(250.0, 1700.0, outside);
    }
    return height;
}

fn distance_outside(place: vec2f) -> f32 {
    return distance(place, clamp(place, vec2f(0.0), vec2f(grid.size.xz)));
}

// The landscape gives way to a slice, and to an eye that would be buried in it.
fn ceiling() -> f32 {
    let is_sliced = any(camera.shown_max - camera.shown_min != vec3i(grid.size));
    return select(camera.eye.y - 3.0 + max(1e4 - 1e3 * distance_outside(camera.eye.xz), 0.0), 0.0, is_sliced);
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // Of the apron that leads from the world's edge down to the dunes.
    @location(1) slope: vec2f,
}

// The ground this far out from a point of the edge, before any dunes. The edge's own shape soon
// gives way to that of its neighbourhood, and that to the plain.
fn apron(along: f32, outward: vec2f, out: f32) -> Ground {
    let sample = along * f32(RIM_SAMPLES);
    let pair = (u32(sample) + vec2u(0u, 1u)) % RIM_SAMPLES;
    let edge = mix(rim.samples[pair.x], rim.samples[pair.y], fract(sample));
    let plain = max(rim.mean_height - 9.0, 0.0) * 0.6;
    let heights = vec2f(edge.z - edge.w, edge.w - plain);
    let reaches = vec2f(24.0 + abs(heights.x), 70.0 + 3.0 * edge.w);
    let left = exp(-(out / reaches) * (out / reaches));
    let fall = dot(heights, -2.0 * out / (reaches * reaches) * left);
    return Ground(plain + dot(heights, left), edge.xy * exp(-out / 18.0) + outward * fall);
}

// The landscape this far out from a point of the edge, on a mesh whose rings are `spacing` apart.
fn landscape_at(along: f32, out: f32, spacing: f32) -> Corner {
    let middle = vec2f(grid.size.xz) / 2.0;
    let edge = rim_place(along);
    let outward = normalize((edge - middle) / middle);
    let place = edge + outward * out;
    let base = apron(along, outward, out);
    let height = base.height + dunes_at(place, distance_outside(place), spacing);
    let limit = max(ceiling(), 0.0) + 0.15 * max(out - distance_outside(camera.eye.xz) - 60.0, 0.0);
    let kept = min(limit / max(height, 1e-3), 1.0);
    return Corner(vec4f(), vec3f(place.x, height * kept, place.y), base.slope * kept);
}

// An instance is a band between two rings. The first is the world's floor, and the second a wall
// up to its edge, which closes any gap.
@vertex
fn landscape_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> Corner {
    let ring = f32(band + (vertex & 1u)) - 2.0;
    let growth = log(LAST_DUNES / RING_GROWTH) / f32(LANDSCAPE_RINGS);
    let out = select(RING_GROWTH * (exp(growth * max(ring, 0.0)) - 1.0), HORIZON, ring == f32(LANDSCAPE_RINGS));
    let corner = landscape_at(f32(vertex / 2u) / f32(LANDSCAPE_SEGMENTS), out, (out + RING_GROWTH) * growth);
    let place = select(corner.point.xz, vec2f(grid.size.xz) / 2.0, ring == -2.0);
    let point = vec3f(place.x, select(corner.point.y, 0.0, ring < 0.0) - 0.02, place.y);
    // OpenGL rounds depth to this much, which must not lift the floor through the cells on it.
    let clip = clip_from_world(point);
    return Corner(clip - vec4f(0.0, 0.0, 1.2e-7 * clip.w, 0.0), point, corner.slope);
}

// A crest's shadow must not stop dead at the world's edge, so the apron casts one too. It sinks
// as it goes out, and its shadow with it.
@vertex
fn apron_shadow(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> @builtin(position) vec4f {
    let share = f32(band + (vertex & 1u)) / f32(APRON_BANDS);
    let point = landscape_at(f32(vertex / 2u) / f32(LANDSCAPE_SEGMENTS), share * scene.apron_width, 1.0).point;
    return scene.shadow_from_world * vec4f(point.x, point.y * (1.0 - share * share * share), point.z, 1.0);
}

// Flagstones, which show where the world is and how large.
fn floor_coat(point: vec3f, distance: f32, span: f32) -> Coat {
    let tile = floor(point.xz / 16.0);
    let to_joint = 8.0 - abs(point.xz - tile * 16.0 - 8.0);
    let joint = saturate((0.12 - min(to_joint.x, to_joint.y)) / span + 0.5) * min(0.5 / span, 1.0);
    let wear = noise_2d(point.xz * 0.3) * resolved(3.0, span);
    let shade = 1.0 + 0.14 * (random_at(vec3i(vec2i(tile), 0)).x - 0.5) + 0.1 * wear.z - 0.45 * joint;
    return matt(vec3f(0.36, 0.29, 0.19) * shade, normalize(UP + vec3f(wear.x, 0.0, wear.y) * 0.03), distance);
}

@fragment
fn coat_landscape(corner: Corner) -> PackedCoat {
    let point = corner.point;
    let distance = distance(point, camera.eye);
    let ray = (point - camera.eye) / distance;
    let outside = distance_outside(point.xz);
    let step = 0.5 + 1.5 * pixel_span(distance);
    let here = dunes_at(point.xz, outside, step * 0.4);
    let rises = vec2f(
        dunes_at(point.xz + vec2f(step, 0.0), outside, step * 0.4),
        dunes_at(point.xz + vec2f(0.0, step), outside, step * 0.4),
    );
    var slope = corner.slope + (rises - here) / step;
    // The mesh shows slivers of slopes that face away, which its crests should have hidden.
    slope += ray.xz * max(ray.y - dot(slope, ray.xz) + 0.02, 0.0) / max(dot(ray.xz, ray.xz), 0.1);

    var coat = matt(rim.color, normalize(vec3f(-slope.x, 1.0, -slope.y)), distance);
    // Between the rim's samples, the world's edge stands out further.
    coat.relief = min(max(point.y, 0.0), 1.25 + 2.0 * exp(-outside / 6.0));
    coat = grains(coat, point, ray, 1.0);
    if outside == 0.0 && point.y < 0.0 {
        coat = floor_coat(point, distance, pixel_span(distance) / max(abs(ray.y), 0.05));
    }
    return pack_coat(coat);
}
