// An item of the list of airborne cells.

// Its draw has a triangle for each, and then a puff of dust or mist for one in so many.
const CELLS_A_PUFF = 3u;

struct AirborneCell {
    cell: vec3i,
    code: u32,
    // How many of the four cells around it are loose too.
    neighbours: u32,
    // If not, it only falls, and its place is not known.
    is_flying: bool,
    // From its low corner.
    place: vec3f,
    // In cells a tick.
    velocity: vec3f,
}

// Ten bits a component, from -10.6 to 10.6.
const VECTOR_STEP = 1.0 / 48.0;

fn pack_vector(vector: vec3f) -> u32 {
    return dot(vec3u(clamp(round(vector / VECTOR_STEP) + 512.0, vec3f(0.0), vec3f(1023.0))), vec3u(1u, 1u << 10u, 1u << 20u));
}

fn unpack_vector(word: u32) -> vec3f { return (vec3f((vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) - 512.0) * VECTOR_STEP; }

fn pack_airborne(it: AirborneCell) -> vec4u {
    let cell = vec3u(it.cell);
    let place = pack_vector(it.place) | (u32(it.is_flying) << 31u);
    return vec4u(cell.x | (cell.z << 14u) | (it.neighbours << 28u), cell.y | (it.code << 14u), place, pack_vector(it.velocity));
}

fn unpack_airborne(words: vec4u) -> AirborneCell {
    let cell = vec3i(vec3u(words.xy, words.x >> 14u) & vec3u(0x3fffu));
    return AirborneCell(cell, words.y >> 14u, words.x >> 28u, words.z >> 31u != 0u, unpack_vector(words.z), unpack_vector(words.w));
}
