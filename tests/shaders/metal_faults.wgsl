// Both of the things that naga 29 writes wrongly for Metal, and the way round each.

struct Packed { corner: vec3i, bits: u32 }

var<storage, read_write> item: Packed;

@compute @workgroup_size(1)
fn main() {
    let value = item;
    item.corner = value.corner * 2;
    item.bits = firstLeadingBit(value.bits);

    let corner = value.corner;
    item.corner = corner * 2;
    item.bits = 31u - countLeadingZeros(value.bits);
}
