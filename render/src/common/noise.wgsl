// Noise from arithmetic alone: a CPU that stands in for a GPU computes it faster than it samples it.

const LATTICE = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

// Four numbers from 0 to 1, one for each key.
fn scramble(keys: vec4u) -> vec4f {
    let mixed = (keys ^ (keys >> vec4u(15u))) * 0x2c1b3c6du;
    return vec4f(vec4i((mixed ^ (mixed << vec4u(13u))) >> vec4u(8u))) / 16777216.0;
}

// Four numbers from 0 to 1 for a point of the lattice.
fn random_at(point: vec3i) -> vec4f {
    return scramble(dot(vec3u(point), LATTICE) * vec4u(1u, 0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u) + 0x68e31da4u);
}

fn square_corners(key: u32) -> vec4f {
    return scramble(key + vec4u(0u, LATTICE.x, LATTICE.y, LATTICE.x + LATTICE.y));
}

// Blends a square's corners: the gradient, and then the value.
fn blend_corners(corners: vec4f, along: vec2f) -> vec3f {
    let eased = along * along * (3.0 - 2.0 * along);
    let rows = mix(corners.xz, corners.yw, eased.x);
    let slope = vec2f(mix(corners.y - corners.x, corners.w - corners.z, eased.y), rows.y - rows.x);
    return vec3f(slope * 6.0 * along * (1.0 - along), mix(rows.x, rows.y, eased.y));
}

// Smooth noise from -0.5 to 0.5 in `z`, with its gradient in `xy`.
fn noise_2d(point: vec2f) -> vec3f {
    let corner = floor(point);
    return blend_corners(square_corners(dot(vec2u(vec2i(corner)), LATTICE.xy)) - 0.5, point - corner);
}

// Smooth noise from -0.5 to 0.5 in `w`, with its gradient in `xyz`.
fn noise_3d(point: vec3f) -> vec4f {
    let corner = floor(point);
    let along = point - corner;
    let key = dot(vec3u(vec3i(corner)), LATTICE);
    let near = blend_corners(square_corners(key), along.xy);
    let far = blend_corners(square_corners(key + LATTICE.z), along.xy);
    let blend = mix(near, far, along.z * along.z * (3.0 - 2.0 * along.z));
    return vec4f(blend.xy, (far.z - near.z) * 6.0 * along.z * (1.0 - along.z), blend.z - 0.5);
}

// A Voronoi facet: four random numbers of its own, and how far a place is from its border.
struct Facet { random: vec4f, margin: f32 }

fn facet_at(place: vec2f, layer: i32) -> Facet {
    let corner = floor(place - 0.5);
    let key = dot(vec3u(vec3i(vec2i(corner), layer)), LATTICE);
    // The sites keep to the middles of their squares, so that the nearest is one of these four.
    let xs = vec4f(0.16, 1.16, 0.16, 1.16) + 0.68 * square_corners(key) + (corner.x - place.x);
    let ys = vec4f(0.16, 0.16, 1.16, 1.16) + 0.68 * square_corners(key + 0x51ed270bu) + (corner.y - place.y);
    let reach = xs * xs + ys * ys;
    let least = min(min(reach.x, reach.y), min(reach.z, reach.w));
    let is_nearest = reach == vec4f(least);
    let others = select(reach, vec4f(9.0), is_nearest);
    let nearest = vec2i(i32(is_nearest.y | is_nearest.w), i32(is_nearest.z | is_nearest.w));
    let margin = (min(min(others.x, others.y), min(others.z, others.w)) - least) / 2.0;
    return Facet(random_at(vec3i(vec2i(corner) + nearest, layer)), margin);
}

// An offset from 0 to 1 that is spread evenly over every 3x3 pixels, so that a small blur hides it.
fn dither(pixel: vec2i) -> f32 {
    return fract(dot(vec2f(pixel), vec2f(5.0 / 9.0, 1.0 / 3.0 + 0.0021)) + 0.05);
}

// A pattern that is carried along would be stretched for ever, so two copies take turns, each starting
// afresh while it is faded out. These are their ages from -0.5 to 0.5, and the share of the second.
fn flow_phases(cycles: f32) -> vec3f {
    let ages = fract(cycles + vec2f(0.0, 0.5)) - 0.5;
    return vec3f(ages, 2.0 * abs(ages.x));
}
