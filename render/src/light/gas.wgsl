import package::camera::camera;
import package::common::maths::{luminance, resolved, square};
import package::common::noise::noise_3d;
import package::common::scene::{FINE_DETAIL, GAS_STEPS, UP, pixel_span, scene};
import package::light::air_texels::COARSENESS;
import package::light::sunlight::{daylight, forward_scatter, glow_gain, in_shadow_map, lit_share, skylight};
import package::maps::read::massive_at;
import package::maps::read_gases::{BILLOW, SWIRL, TRAIL, gas_body, gas_glow};
import package::maps::read_lamps::lamplight_in_air;
import package::maps::volumes::volume_at;
import zandbak_compute::grid::addressing::grid;

// The share of a gas that shows at a point. The highest is spread out over the world, unless it has a roof.
fn billowing(point: vec3f, wisp: f32) -> f32 {
    let place = point.xz * 0.17 + point.y * 0.07 + scene.time_secs * vec2f(0.5, -0.4);
    let heap = sin(place.x + 1.5 * sin(place.y)) * sin(place.y * 1.3 - place.x * 0.4);
    let over = point.y - f32(grid.size.y);
    let left = saturate(1.0 - over / (BILLOW * clamp(0.65 + 0.35 * heap + 0.6 * wisp, 0.1, 1.0)));
    let roof = massive_at(vec3i(i32(point.x), i32(grid.size.y) - 1, i32(point.z)));
    return mix(left * left * mix(1.0, 0.2, smoothstep(-7.0, -2.5, over)), f32(over < 0.0), roof);
}

// The light that smoke and flames add along a ray, and in `a` the share that they let through.
fn march_gas(ray: vec3f, range: vec2f, offset: f32) -> vec4f {
    let stride = max(scene.gas_block * 0.35, (range.y - range.x) / f32(GAS_STEPS));
    let rise = UP * scene.time_secs * 14.0;
    let sun = daylight.key.rgb * forward_scatter(ray) * 0.7;
    let ambient = skylight(UP) * 0.7 + skylight(-ray) * 0.7;
    var seen = vec4f(0.0, 0.0, 0.0, 1.0);
    for (var at = range.x + stride * offset; at < range.y && seen.a > 0.01; at += stride) {
        let point = camera.eye + ray * at;
        let swirl = noise_3d((point - rise) * vec3f(0.3, 0.14, 0.3));
        let source = vec3f(point.x, min(point.y, f32(grid.size.y) - 1.0), point.z) + swirl.xyz * scene.gas_block * SWIRL;
        let shown = billowing(point, swirl.w);
        let body = volume_at(gas_body, scene.gas_block, source) * shown;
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
            lamps = lamplight_in_air(point) * glow_gain();
            // A flame trails behind its cell, and burns in thin upright sheets.
            glow = (glow + volume_at(gas_glow, scene.gas_block, source + UP * scene.gas_block * TRAIL)) * 0.55;
            let sheet = noise_3d((point - rise * 1.4) * vec3f(0.55, 0.13, 0.55) + swirl.zxy * 0.3).w;
            let near = resolved(2.5, pixel_span(at) * f32(COARSENESS));
            tongue = mix(0.42 + 0.9 * swirl.w, square(saturate(1.0 - 4.0 * abs(sheet))) * 1.3, near);
        }
        let smoke = body.a * (1.7 + 2.0 * swirl.w);
        let scattered = albedo * (sun * lit + ambient + lamps * 0.9);
        // The thin fringe is red, and the core is nearly white.
        let heat = saturate(min(glow.a * shown, 0.3) * (0.3 + 4.5 * tongue) - 0.05);
        let flame = glow.rgb / max(glow.a, 1e-4) * pow(vec3f(heat + 1e-5), vec3f(1.35, 1.7, 1.9)) * 3.6;

        let extinction = smoke + heat * 0.3;
        let through = exp(-extinction * stride);
        let added = (scattered * smoke + flame) * (1.0 - through) / max(extinction, 1e-5);
        seen = vec4f(seen.rgb + added * seen.a, seen.a * through);
    }
    return seen;
}
