// The shape of the landscape around the world.

import package::camera::camera;
import package::common::maths::falling_step;
import package::common::noise::noise_2d;
import package::common::scene::{FINE_DETAIL, LANDSCAPE_SEGMENTS, along_and_across_wind, scene};
import package::common::shapes::around_square;
import package::maps::read::distance_outside;
import zandbak_compute::grid::addressing::grid;

// The world stands on a plinth this high, in the middle of a level plain.
const PLINTH_HEIGHT = 2.5;

// The height of a dune, from 0 to 1, at two shares of its wavelength. The crest is rounded off
// over `blur` of that, or a coarse mesh would cut it into teeth.
fn dune_profile(along: vec2f, blur: f32) -> vec2f {
    let back = min(along / 0.7, vec2f(1.0));
    let windward = back * back * (2.3 - 1.3 * back) + max(along - 0.7, vec2f(0.0));
    let lee = (1.0 - along) / 0.3 * min(0.4 + 2.0 * (1.0 - along), vec2f(1.0));
    let rounding = blur * 6.0 + 1e-4;
    let overlap = max(rounding - abs(windward - lee), vec2f(0.0));
    return min(windward, lee) - overlap * overlap / (4.0 * rounding);
}

// One train of dunes with sinuous crests: its gradient, and then its height.
fn dune_train(at: vec2f, blur: f32) -> vec3f {
    let sway = noise_2d(at * vec2f(0.55, 0.8)) * 1.25 * vec3f(0.55, 0.8, 1.0);
    let wiggle = at.y * 7.0 + at.x * 2.0;
    let phase = vec3f(1.0, 0.0, at.x) + sway + 0.07 * vec3f(vec2f(2.0, 7.0) * cos(wiggle), sin(wiggle));
    let step = 0.002 + blur;
    let profile = dune_profile(fract(phase.z + vec2f(0.0, step)), blur);
    let swell = at.y * 2.3 + floor(phase.z) * 2.4;
    let size = 0.62 + 0.38 * sin(swell);
    return vec3f(phase.xy * (profile.y - profile.x) / step, profile.x) * size + vec3f(0.0, 0.87 * cos(swell) * profile.x, 0.0);
}

// How far from the world the plain reaches. It is wider around a wider world, to set that apart.
fn plain_width() -> f32 { return 30.0 + 0.3 * f32(min(max(grid.size.x, grid.size.z), 1024u)); }

// The slope and the height of the dunes, at a place this far outside the world. Great ones stand further off.
fn dunes_at(place: vec2f, outside: f32, spacing: f32) -> vec3f {
    let at = along_and_across_wind(place);
    let past_plain = outside - plain_width();
    let size = 29.0 * smoothstep(-20.0, 190.0, past_plain) * falling_step(110.0, 30.0, spacing);
    var dunes = size * dune_train(at / 230.0, min(spacing / 90.0, 0.3)) / vec3f(230.0, 230.0, 1.0);
    if FINE_DETAIL {
        let great = dune_train((at + at.yx * vec2f(0.35, -0.35)) / 980.0 + 5.3, min(spacing / 400.0, 0.3));
        let slope = (great.xy + great.yx * vec2f(-0.35, 0.35)) / 980.0;
        dunes += 95.0 * vec3f(slope, great.z) * smoothstep(200.0, 1650.0, past_plain);
    }
    let wind = scene.wind_heading;
    return vec3f(dunes.x * wind + dunes.y * vec2f(-wind.y, wind.x), dunes.z);
}

// The landscape this far out along a spoke, on a mesh whose rings are `spacing` apart. It gives way
// to an eye that would be buried in it.
fn landscape_at(spoke: u32, out: f32, spacing: f32) -> vec3f {
    let unit = around_square(spoke, LANDSCAPE_SEGMENTS);
    let place = unit * vec2f(grid.size.xz) + normalize(unit - 0.5) * out;
    let eye_outside = distance_outside(camera.eye.xz);
    let ceiling = max(camera.eye.y - 3.0 + max(1e4 - 1e3 * eye_outside, 0.0), 0.0) + 0.15 * max(out - eye_outside - 60.0, 0.0);
    return vec3f(place.x, min(dunes_at(place, distance_outside(place), spacing).z, ceiling) - PLINTH_HEIGHT, place.y);
}
