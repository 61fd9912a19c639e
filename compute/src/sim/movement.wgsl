// How cells move within a block. Every move is a swap, so none is ever made or lost.

import package::bits::rotate;
import package::random::{draw, hash};
import package::sim::half::{
    EVEN, Half, Mask, ODD, block_coins, blocks_with, kinds_of, mirror_x, mirror_z, outweighs, outweighs_aslant,
    swap_x, swap_z, trade,
};

struct Moved {
    low: Half,
    high: Half,
    // The blocks in which something moved, and those in which something could have.
    did: u32,
    could: u32,
}

fn coins(near: ptr<function, u32>, far: ptr<function, u32>, first_x: i32) -> Mask {
    return Mask(rotate(draw(near), u32(-first_x)), rotate(draw(far), u32(-first_x)));
}

// The cells of the upper rows from `origin` that may slide to a corner: 3/8 of them, since with all
// a heap is square. It repeats every 32 cells along x, which nobody can see.
fn gates_at(origin: vec3i) -> Mask {
    var near = hash(u32(origin.y * 16384 + origin.z));
    var far = hash(u32(origin.y * 16384 + origin.z + 1));
    let x = origin.x;
    return coins(&near, &far, x) & (coins(&near, &far, x) | coins(&near, &far, x));
}

// Gases wander sideways in the lower half, downwind more often than not.
fn drift(blocks: Moved, chances: vec4u, stream: ptr<function, u32>) -> Moved {
    let random = draw(stream);
    let lower = kinds_of(blocks.low);
    let gas = lower.gas;
    var loose = lower.drifts;

    let can_x = loose & mirror_x(gas & ~loose);
    let goes_x = can_x & Mask((rotate(chances.x, random) & EVEN) | (rotate(chances.y, random >> 5u) & ODD));
    let pairs_x = goes_x | mirror_x(goes_x);
    loose ^= pairs_x;

    let can_z = loose & mirror_z(gas & ~loose);
    let goes_z = can_z & Mask(rotate(chances.z, random >> 10u), rotate(chances.w, random >> 15u));
    let pairs_z = goes_z.x | goes_z.y;

    let low = swap_z(swap_x(blocks.low, pairs_x), pairs_z);
    return Moved(low, blocks.high, blocks_with(pairs_x | Mask(pairs_z)), blocks_with(can_x | can_z));
}

// Upper cells trade places with lighter lower ones: straight down if they can, or else, if they are fluid, aslant.
// What falls freely through a gas is left to the fall pass, and may slide once it has landed.
fn sink(blocks: Moved, falling: Mask, gates: Mask, stream: ptr<function, u32>) -> Moved {
    let high = blocks.high;
    let low = blocks.low;
    let upper = kinds_of(high);
    let lower = kinds_of(low);
    let aslant = outweighs_aslant(high, low);

    let top_heavy = upper.mobile & outweighs(high, low) & (lower.fluid | upper.fluid);
    let can_sink = top_heavy & ~falling & (upper.gas | ~lower.gas);

    // Liquid does not slide off liquid. A cliff of it would leave a cage of drops behind, and a lighter one would climb any current.
    let in_stack = ~upper.gas & lower.fluid & ~lower.gas;
    let held = upper.fluid & ~top_heavy & ~falling & ~in_stack;
    // A slide passes through the cell beside the slider, so it cannot cross a diagonal wall.
    let open = upper.fluid & ~top_heavy & lower.fluid;
    let to_corner = held & gates & (mirror_x(upper.fluid) | mirror_z(upper.fluid));
    let can_x = held & mirror_x(open) & aslant.in_x;
    let can_z = held & mirror_z(open) & aslant.in_z;
    let can_corner = to_corner & mirror_z(mirror_x(open)) & aslant.in_both;

    // Gases sink three times in four, and the rest, held back by liquid, one time in two.
    let order = draw(stream);
    let luck = draw(stream);
    let sinks = can_sink & (Mask(luck, ~luck) | (upper.gas & Mask(draw(stream))));

    // Each block takes one direction, at random among those that it has.
    let slides = ~blocks_with(sinks);
    let has_x = blocks_with(can_x);
    let has_z = blocks_with(can_z);
    let corner = slides & blocks_with(can_corner) & (block_coins(order & (luck >> 1u)) | ~(has_x | has_z));
    let along_x = slides & ~corner & has_x & (block_coins(order >> 1u) | ~has_z);
    let along_z = slides & ~corner & ~along_x & has_z;
    let sliders = (can_x & Mask(along_x)) | (can_z & Mask(along_z)) | (can_corner & Mask(corner));

    // Liquid is the flow's to move. It slides one time in sixteen, or a cliff of it would shed spray
    // and a jet would dribble.
    let hesitates = sliders & ~upper.gas & Mask(rotate(order, 8u) | rotate(order, 20u) | rotate(luck, 10u) | rotate(luck, 22u));
    let goes = sinks | (sliders & ~hesitates);

    // A slide is a fall onto the mirrored lower half.
    let in_x = Mask(along_x | corner);
    let in_z = along_z | corner;
    let under = swap_z(swap_x(low, in_x), in_z);
    let near = trade(under.near, high.near, goes.x);
    let far = trade(under.far, high.far, goes.y);
    return Moved(
        swap_x(swap_z(Half(near.first, far.first), in_z), in_x),
        Half(near.second, far.second),
        blocks.did | blocks_with(goes),
        blocks.could | blocks_with(can_sink | hesitates),
    );
}
