// What the light needs to know of a pixel's surface, and its packing into four targets.

struct Coat {
    albedo: vec3f,
    // 1 in the open, and less in a crevice.
    openness: f32,
    normal: vec3f,
    // How far cells stand out of the surface that is shown. Within that they cast no shadow on it.
    relief: f32,
    // From 0 for chalk, through 0.25 for sand, to 1 for a mirror.
    gloss: f32,
    // How squarely a facet throws the sun at the eye.
    glitter: f32,
    // The light that it gives off, as a multiple of its albedo.
    glow: f32,
    // How much light passes through it.
    thinness: f32,
    // From the eye, or 0 for the sky.
    distance: f32,
    // It is kept in the sign of the distance.
    is_rod: bool,
}

struct PackedCoat {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) finish: vec4f,
    @location(3) distance: u32,
}

// The same with a depth, for a surface that is not where it was rasterised.
struct PlacedCoat {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) finish: vec4f,
    @location(3) distance: u32,
    @builtin(frag_depth) depth: f32,
}

const MOST_GLOW = 16.0;

fn matt(albedo: vec3f, normal: vec3f, distance: f32) -> Coat {
    return Coat(albedo, 1.0, normal, 0.0, 0.05, 0.0, 0.0, 0.0, distance, false);
}

fn pack_coat(coat: Coat) -> PackedCoat {
    return PackedCoat(
        vec4f(sqrt(saturate(coat.albedo)), coat.openness),
        vec4f(coat.normal, coat.relief),
        vec4f(coat.gloss, coat.glitter, sqrt(coat.glow / MOST_GLOW), coat.thinness),
        bitcast<u32>(coat.distance) | (u32(coat.is_rod) << 31u),
    );
}

fn place_coat(coat: Coat, depth: f32) -> PlacedCoat {
    let packed = pack_coat(coat);
    return PlacedCoat(packed.albedo, packed.normal, packed.finish, packed.distance, depth);
}

var coat_albedo: texture_2d<f32>;
var coat_normal: texture_2d<f32>;
var coat_finish: texture_2d<f32>;
var coat_distance: texture_2d<u32>;
var solid_surfaces: texture_2d<u32>;
var clear_surfaces: texture_2d<u32>;

// The distance to the nearest opaque surface, which is NOWHERE for the sky.
fn distance_at(pixel: vec2i) -> f32 {
    let distance = abs(bitcast<f32>(textureLoad(coat_distance, pixel, 0).x));
    return select(distance, NOWHERE, distance == 0.0);
}

fn solid_surface_at(pixel: vec2i, ray: vec3f) -> Surface {
    return surface_of(textureLoad(solid_surfaces, pixel, 0).xy, ray);
}

fn clear_surface_at(pixel: vec2i, ray: vec3f, solid_distance: f32) -> Surface {
    return clear_surface_of(textureLoad(clear_surfaces, pixel, 0).xy, ray, solid_distance);
}

fn coat_at(pixel: vec2i) -> Coat {
    let albedo = textureLoad(coat_albedo, pixel, 0);
    let normal = textureLoad(coat_normal, pixel, 0);
    let finish = textureLoad(coat_finish, pixel, 0);
    return Coat(
        albedo.rgb * albedo.rgb, albedo.a, normal.xyz, normal.w,
        finish.x, finish.y, square(finish.z) * MOST_GLOW, finish.w,
        distance_at(pixel), textureLoad(coat_distance, pixel, 0).x >> 31u != 0u,
    );
}
