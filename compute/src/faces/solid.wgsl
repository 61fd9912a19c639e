// An opaque cell shows a face wherever its neighbour is not opaque, so the masks are enough.

const LAYER = SOLID;

@group(0) @binding(auto) var<storage, read> opaque_masks: array<u32>;

struct Sheet { own: u32, facing: u32, pitch: u32 }

fn first_mask(chunk: u32, side: u32, at: u32) -> u32 {
    return chunk * MASK_WORDS + select(0u, TURNED_MASKS, axis_of(side).x && is_mixed(chunk)) + first_word(side, at);
}

fn open(slice: Slice, beyond: u32) -> Sheet {
    let next = (slice.at + select(31u, 1u, faces_up_its_axis(slice.side))) & 31u;
    let facing = first_mask(select(slice.chunk, beyond, is_at_border(slice)), slice.side, next);
    return Sheet(first_mask(slice.chunk, slice.side, slice.at), facing, row_pitch(slice.side));
}

fn faces_in(sheet: Sheet, row: u32) -> u32 {
    return opaque_masks[sheet.own + row * sheet.pitch] & ~opaque_masks[sheet.facing + row * sheet.pitch];
}

@compute @workgroup_size(32, 6)
fn count_solid_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    count_quads(Slice(solid_to_count.items[group.x], thread.y, thread.x));
}

@compute @workgroup_size(32, 6)
fn write_solid_faces(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    write_quads(Slice(solid_to_write.items[group.x], thread.y, thread.x));
}
