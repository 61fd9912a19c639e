@group(0) @binding(9) var<storage, read> fell: array<u32>;

// The four rows that sixteen blocks are made of.
struct Rows { low: Layer, high: Layer }

fn load_rows(at: vec4u) -> Rows {
    return Rows(Layer(load_row(at.x), load_row(at.y)), Layer(load_row(at.z), load_row(at.w)));
}

fn store_rows(at: vec4u, rows: Rows) {
    store_row(at.x, rows.low.near);
    store_row(at.y, rows.low.far);
    store_row(at.z, rows.high.near);
    store_row(at.w, rows.high.far);
}

// With a `shift` of 1, the last cell of `before` and all but the last of `row`. With 0, `row`.
fn borrow_planes(before: vec4u, row: vec4u, shift: u32) -> vec4u {
    return (row << vec4u(shift)) | ((before >> vec4u(31u)) & vec4u(shift));
}

fn borrow(before: Layer, layer: Layer, shift: u32) -> Layer {
    return Layer(
        Row(borrow_planes(before.near.low, layer.near.low, shift), borrow_planes(before.near.high, layer.near.high, shift)),
        Row(borrow_planes(before.far.low, layer.far.low, shift), borrow_planes(before.far.high, layer.far.high, shift)),
    );
}

// `layer`, but with the masked cells of `moved`, shifted left and then right.
fn give_back(layer: Layer, moved: Layer, left: u32, right: u32, mask: u32) -> Layer {
    let l = vec4u(left);
    let r = vec4u(right);
    let aligned = Layer(
        Row((moved.near.low << l) >> r, (moved.near.high << l) >> r),
        Row((moved.far.low << l) >> r, (moved.far.high << l) >> r),
    );
    return mix_layers(layer, aligned, Mask(mask));
}

@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let run = awake_runs.items[group.x];
    let line = vec3i(vec3u(0u, group.y * 4u + thread.y, thread.x));
    let corner = run.first * CHUNK_SIDE + line * 2 - vec3i(0, clock.offset.yz);
    if any(corner < vec3i(0)) { return; }

    let shift = u32(clock.offset.x);
    let chances = clock.drift;
    let salt = clock.salt;
    let footing = footing_at(corner + vec3i(-i32(shift), 1, 0));
    let next_chunk = vec4u(1024u);
    var at = vec4u(
        row_index(corner), row_index(corner + vec3i(0, 0, 1)),
        row_index(corner + vec3i(0, 1, 0)), row_index(corner + vec3i(0, 1, 1)),
    );

    // The rows before the run are this thread's too, since the chunk there is asleep.
    let outside = Layer(row_of(OUTSIDE), row_of(OUTSIDE));
    var before = Rows(outside, outside);
    var fell_before = Mask(0u);
    if shift != 0u && run.first.x > 0 {
        before = load_rows(at - next_chunk);
        fell_before = Mask(fell[at.z - next_chunk.x], fell[at.w - next_chunk.x]);
    }
    var before_changed = false;

    for (var x = 0; x < run.length; x++) {
        let rows = load_rows(at);
        let low = borrow(before.low, rows.low, shift);
        let high = borrow(before.high, rows.high, shift);
        let fell_here = Mask(fell[at.z], fell[at.w]);
        let falling = borrow_planes(fell_before.xyxy, fell_here.xyxy, shift).xy;
        fell_before = fell_here;
        let moved = move_cells(low, high, falling, footing, chances, hash(at.x ^ salt));

        let lent = select(0u, (moved.did & shift) << 31u, run.first.x + x > 0);
        if before_changed || lent != 0u {
            store_rows(at - next_chunk, Rows(
                give_back(before.low, moved.low, 31u, 0u, lent),
                give_back(before.high, moved.high, 31u, 0u, lent),
            ));
        }
        before = Rows(
            give_back(rows.low, moved.low, 0u, shift, ALL >> shift),
            give_back(rows.high, moved.high, 0u, shift, ALL >> shift),
        );
        before_changed = moved.did != 0u;

        let origin = corner + vec3i(x * CHUNK_SIDE - i32(shift), 0, 0);
        touch_rows(origin, origin + vec3i(0, 1, 1), moved.did);
        if moved.could != 0u && moved.did == 0u { keep_awake(at.w / next_chunk.x); }
        let reactive = may_react(low, high) & EVEN;
        if reactive != 0u { push_reactive_blocks(Blocks(origin, reactive)); }
        at += next_chunk;
    }
    if before_changed { store_rows(at - next_chunk, before); }
}
