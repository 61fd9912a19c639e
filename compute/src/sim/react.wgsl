@group(0) @binding(6) var<storage, read> reactions: array<u32>;
@group(0) @binding(7) var<storage, read> outcomes: array<Outcome>;

// A block's codes, a byte each: the lower layer, then the upper. Cell n is at (n & 1, n >> 2, n >> 1 & 1).
alias Block = vec2u;

fn code_of(block: Block, cell: u32) -> u32 { return (select(block.x, block.y, cell >= 4u) >> (cell % 4u * 8u)) & 255u; }

fn place_of(cell: u32) -> vec3i { return vec3i(vec3u(cell & 1u, cell >> 2u, (cell >> 1u) & 1u)); }

// Both codes of block `x / 2` in a row, as two bytes.
fn pair_in(row: Row, x: u32) -> u32 {
    let low = (row.low >> vec4u(x)) & vec4u(3u);
    let high = (row.high >> vec4u(x)) & vec4u(3u);
    let nibbles = low | (high << vec4u(4u));
    let bits = ((nibbles | (nibbles << vec4u(7u))) & vec4u(0x1111u)) << vec4u(0u, 1u, 2u, 3u);
    return bits.x | bits.y | bits.z | bits.w;
}

// The 32 cells from `origin` along x, which may start one before a row.
fn cells_from(origin: vec3i) -> Row {
    let row = load_row(row_index(origin + vec3i(1, 0, 0)));
    if clock.offset.x == 0 { return row; }
    return neighbours_before(row_at(origin), row);
}

// Events 0 to 11 are the block's touching pairs, along x, z and y. Events 12 to 19 are its cells alone.
const EVENTS = 20u;

struct Event { first: u32, second: u32, section: u32 }

fn event_at(index: u32) -> Event {
    if index >= 12u { return Event(index - 12u, index - 12u, ALONE); }
    let step = 1u << (index / 4u);
    let low_bits = index & 3u & (step - 1u);
    let first = low_bits | (((index & 3u) ^ low_bits) << 1u);
    return Event(first, first + step, select(BESIDE, STACKED, step == 4u));
}

fn entry_for(block: Block, event: Event) -> u32 {
    let first = select(code_of(block, event.first), 0u, event.section == ALONE);
    return reactions[event.section + first * 256u + code_of(block, event.second)];
}

fn roll(random: u32, event: u32) -> u32 { return hash(random + event); }

// Bit 0 is set if the event could happen, and bit `1 + event` if it does.
fn try_event(block: Block, random: u32, event: u32) -> u32 {
    let entry = entry_for(block, event_at(event));
    let happens = (roll(random, event) >> 16u) <= (entry >> 16u);
    return select(0u, 1u | (u32(happens) << (event + 1u)), entry != 0u);
}

fn try_four(block: Block, random: u32, event: u32) -> u32 {
    return try_event(block, random, event) | try_event(block, random, event + 1u)
        | try_event(block, random, event + 2u) | try_event(block, random, event + 3u);
}

fn product(old_code: u32, rule: u32, random: u32) -> u32 {
    let shade = select(0u, random & 3u, (rule & TAKES_SHADE) != 0u);
    return select((rule & 255u) + shade, old_code, rule == UNCHANGED);
}

// Carries out the events in `lucky`, unless an earlier one took one of their cells.
fn react(corner: vec3i, block: Block, random: u32, lucky: u32) {
    var taken = 0u;
    for (var left = lucky; left != 0u; left &= left - 1u) {
        let index = firstTrailingBit(left);
        let event = event_at(index);
        let cells = (1u << event.first) | (1u << event.second);
        if (taken & cells) != 0u { continue; }
        taken |= cells;

        let dice = roll(random, index);
        var at = entry_for(block, event) & 0xffffu;
        while outcomes[at].last_roll < (dice >> 16u) { at++; }
        let first = code_of(block, event.first);
        let second = code_of(block, event.second);
        change_cell(corner + place_of(event.first), first, product(first, outcomes[at].first, dice));
        change_cell(corner + place_of(event.second), second, product(second, outcomes[at].second, dice >> 2u));
    }
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= reactive_blocks.count { return; }
    let blocks = reactive_blocks.items[thread.x];
    let origin = blocks.origin;
    let low_near = cells_from(origin);
    let low_far = cells_from(origin + vec3i(0, 0, 1));
    let high_near = cells_from(origin + vec3i(0, 1, 0));
    let high_far = cells_from(origin + vec3i(0, 1, 1));
    let salt = hash(row_index(origin + 1) ^ ~clock.salt);

    var could = false;
    var did = 0u;
    for (var left = blocks.mask; left != 0u; left &= left - 1u) {
        let x = firstTrailingBit(left);
        let block = Block(
            pair_in(low_near, x) | (pair_in(low_far, x) << 16u),
            pair_in(high_near, x) | (pair_in(high_far, x) << 16u),
        );
        let random = salt + x * EVENTS;
        let tried = try_four(block, random, 0u) | try_four(block, random, 4u) | try_four(block, random, 8u)
            | try_four(block, random, 12u) | try_four(block, random, 16u);
        react(origin + vec3i(i32(x), 0, 0), block, random, tried >> 1u);
        could = could || tried != 0u;
        did |= select(0u, 3u << x, tried > 1u);
    }
    touch_rows(origin, origin + vec3i(0, 1, 1), did);
    if could && did == 0u { keep_awake(chunk_index(chunk_of(origin + 1))); }
}
