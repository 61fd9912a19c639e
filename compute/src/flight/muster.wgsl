// From Rust: Roll, THREADS.

import package::flight::flyers::{FLYER_COUNT, GROUP_SIZE, flyer_capacity, flyer_in, flyers, flyers_word, unmark_aloft};

var<storage, read_write> flight_roll: Roll;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let asked = flyers_word(FLYER_COUNT);
    let count = min(asked, flyer_capacity());
    for (var slot = thread; slot < select(0u, count, asked > count); slot += THREADS) {
        let flyer = flyer_in(slot);
        if flyer.is_new { unmark_aloft(flyer.cell); }
    }
    storageBarrier();
    if thread == 0u {
        flight_roll = Roll(vec3u((count + GROUP_SIZE - 1u) / GROUP_SIZE, 1u, 1u), count | (u32(asked > count) << 31u));
        atomicStore(&flyers[FLYER_COUNT], 0u);
    }
}
