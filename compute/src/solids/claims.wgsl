// Moving bodies compete for bricks of 8³ cells, and their bailing for columns. The highest ticket stays,
// whatever the order. Places far apart share a slot, which only puts a move off.

struct Claims { bricks: array<atomic<u32>, 8192>, columns: array<atomic<u32>, 8192> }

var<storage, read_write> solid_claims: Claims;

fn brick_slot(cell: vec3i) -> u32 { return dot(vec3u(cell >> vec3u(3u)) & vec3u(31u, 7u, 31u), vec3u(1u, 1024u, 32u)); }

fn column_slot(column: vec2i) -> u32 { return u32((column.x & 127) + (column.y & 63) * 128); }
