// The upper or lower half of sixteen blocks along x. Cells 2n and 2n + 1 of both rows are block n's.

struct Layer { near: Row, far: Row }

// A bit for each cell of a layer: the near row's, then the far row's.
alias Mask = vec2u;

const EVEN = 0x55555555u;
const ODD = 0xaaaaaaaau;

fn mirror_x(mask: Mask) -> Mask { return ((mask >> Mask(1u)) & Mask(EVEN)) | ((mask << Mask(1u)) & Mask(ODD)); }
fn mirror_z(mask: Mask) -> Mask { return mask.yx; }

// Both columns of every block that has either set.
fn whole_blocks(columns: u32) -> u32 { return ((columns | (columns >> 1u)) & EVEN) * 3u; }
fn blocks_with(mask: Mask) -> u32 { return whole_blocks(mask.x | mask.y); }

// One coin for each block, from the even bits of `random`.
fn block_coins(random: u32) -> u32 { return (random & EVEN) * 3u; }

fn swap_planes_x(planes: vec4u, pairs: u32) -> vec4u {
    let flips = (planes ^ (planes >> vec4u(1u))) & vec4u(pairs & EVEN);
    return planes ^ flips ^ (flips << vec4u(1u));
}

// Swaps each pair of cells along x whose even cell is masked.
fn swap_x(layer: Layer, pairs: Mask) -> Layer {
    return Layer(
        Row(swap_planes_x(layer.near.low, pairs.x), swap_planes_x(layer.near.high, pairs.x)),
        Row(swap_planes_x(layer.far.low, pairs.y), swap_planes_x(layer.far.high, pairs.y)),
    );
}

fn swap_z(layer: Layer, pairs: u32) -> Layer {
    return Layer(mix_rows(layer.near, layer.far, pairs), mix_rows(layer.far, layer.near, pairs));
}

fn mix_layers(kept: Layer, taken: Layer, mask: Mask) -> Layer {
    return Layer(mix_rows(kept.near, taken.near, mask.x), mix_rows(kept.far, taken.far, mask.y));
}

fn outweighs(a: Layer, b: Layer) -> Mask { return Mask(heavier(a.near, b.near), heavier(a.far, b.far)); }
fn gases(layer: Layer) -> Mask { return Mask(is_gas(layer.near), is_gas(layer.far)); }
fn fluids(layer: Layer) -> Mask { return Mask(is_fluid(layer.near), is_fluid(layer.far)); }
fn movers(layer: Layer) -> Mask { return Mask(is_mobile(layer.near), is_mobile(layer.far)); }
fn drifters(layer: Layer) -> Mask { return Mask(drifts(layer.near), drifts(layer.far)); }
fn steep_powders(layer: Layer) -> Mask { return Mask(is_steep(layer.near), is_steep(layer.far)); }
fn stacking_powders(layer: Layer) -> Mask { return Mask(stacks(layer.near), stacks(layer.far)); }
