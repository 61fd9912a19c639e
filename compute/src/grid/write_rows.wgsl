@group(0) @binding(auto) var<storage, read_write> cells: array<StoredRow>;

fn load_row(index: u32) -> Row { return unpack_row(cells[index]); }

// Follow it with `touch`.
fn store_row(index: u32, row: Row) { cells[index] = pack_row(row); }
