// What a see-through surface shows of the picture so far.

import package::camera::{camera, clip_from_world};
import package::common::scene::{REFLECTIONS, linear_sampler, screen_size};
import package::gbuffer::surface::distance_at;
import package::geometry::visibility::NOWHERE;
import package::light::clouds::clouded;
import package::light::sunlight::surroundings;

var behind: texture_2d<f32>;

fn behind_at(position: vec2f) -> vec3f {
    return textureSampleLevel(behind, linear_sampler, position / screen_size(), 0.0).rgb;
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
    for (var step = 0; step < select(0, 26, is_level); step++) {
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
