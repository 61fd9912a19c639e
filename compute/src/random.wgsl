// Stateless randomness: the same inputs give the same bits on every GPU.

fn hash(value: u32) -> u32 {
    var x = (value ^ (value >> 16u)) * 0x21f0aaadu;
    x = (x ^ (x >> 15u)) * 0x735a2d97u;
    return x ^ (x >> 15u);
}

// Draws the next 32 coins from a stream that began with a hash.
fn draw(stream: ptr<function, u32>) -> u32 {
    *stream = *stream * 0x2c9277b5u + 0x9e3779b9u;
    let x = (*stream ^ (*stream >> 16u)) * 0x21f0aaadu;
    return x ^ (x >> 15u);
}

// Random bits for one place in the world. It is `random::hash_cell` in Rust.
fn hash_cell(cell: vec3i, salt: u32) -> u32 { return hash(hash(hash(u32(cell.y) ^ salt) ^ u32(cell.z)) ^ u32(cell.x)); }

// A rank for settling claims: never 0, and different for every number below 2^31.
fn ticket(number: u32, salt: u32) -> u32 { return (((number ^ salt) * 0x9e3779b1u) & 0x7fffffffu) + 1u; }
