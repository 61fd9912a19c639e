@group(0) @binding(auto) var<storage, read> cells: array<StoredRow>;

fn load_row(index: u32) -> Row { return unpack_row(cells[index]); }
