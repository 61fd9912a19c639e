// The same bytes as four wide words. lavapipe checks and moves every word of a load by itself, lane
// by lane, so half as many words take little more than half the time.

alias StoredRow = vec4<u64>;

fn unpack_row(stored: StoredRow) -> Row {
    let even = vec4u(stored);
    let odd = vec4u(stored >> vec4u(32u));
    return Row(vec4u(even.x, odd.x, even.y, odd.y), vec4u(even.z, odd.z, even.w, odd.w));
}

fn pack_row(row: Row) -> StoredRow {
    let even = vec4u(row.low.xz, row.high.xz);
    let odd = vec4u(row.low.yw, row.high.yw);
    return StoredRow(even) | (StoredRow(odd) << vec4u(32u));
}
