// OpenGL can only compare against a depth texture, so each texel's depth is found by bisection.

var shadow: texture_depth_2d;
var is_nearer: sampler_comparison;
var<storage, read_write> depths: array<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) texel: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let size = groups.xy * 8u;
    var depth = 0.0;
    for (var step = 0.5; step > 1e-6; step /= 2.0) {
        depth += step * textureSampleCompareLevel(shadow, is_nearer, (vec2f(texel.xy) + 0.5) / vec2f(size), depth + step);
    }
    depths[texel.y * size.x + texel.x] = depth;
}
