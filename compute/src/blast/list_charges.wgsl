// From Rust: charged_bins, reserve_charged_bins.

import package::blast::bins::BIN_THREADS;
import package::blast::charge::{CHARGED_COUNT, STRONGEST, STRUCK_COUNT, charged_bin, charges};
import package::flight::launch::note_room;

const THREADS = 128u;

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let count = atomicLoad(&charges[CHARGED_COUNT]);
    for (var slot = thread; slot < count; slot += THREADS) {
        charged_bins.items[reserve_charged_bins(BIN_THREADS) / BIN_THREADS] = charged_bin(slot);
    }
    storageBarrier();
    if thread == 0u {
        atomicStore(&charges[CHARGED_COUNT], 0u);
        atomicStore(&charges[STRONGEST], 0u);
        atomicStore(&charges[STRUCK_COUNT], 0u);
        note_room();
    }
}
