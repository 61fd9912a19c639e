@group(0) @binding(1) var<storage, read> cells: array<Row>;

fn load_row(index: u32) -> Row { return cells[index]; }
