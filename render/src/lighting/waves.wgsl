// What a liquid's surface does to the light.

@group(0) @binding(47) var behind: texture_2d<f32>;

fn behind_at(position: vec2f) -> vec3f {
    return textureSampleLevel(behind, smoothly, position / screen_size(), 0.0).rgb;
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
    return mix(clouded(sky, ray).rgb, behind_at(found.xy), found.z * f32(is_level));
}
