// An opaque cell shows a face wherever its neighbour is not opaque, so the masks are enough.

import package::faces::candidates::is_mixed;
import package::faces::masks::{MASK_WORDS, TRANSPOSED_MASKS, opaque_masks};
import package::faces::mesh::SOLID;
import package::faces::sides::{axis_of, faces_up_its_axis};
import package::faces::slice::{Slice, first_word, is_at_border, row_pitch};

const LAYER = SOLID;

struct Sheet { own: u32, facing: u32, pitch: u32 }

fn first_mask(chunk: u32, side: u32, at: u32) -> u32 {
    return chunk * MASK_WORDS + select(0u, TRANSPOSED_MASKS, axis_of(side).x && is_mixed(chunk)) + first_word(side, at);
}

fn open(slice: Slice, beyond: u32) -> Sheet {
    let next = (slice.at + select(31u, 1u, faces_up_its_axis(slice.side))) & 31u;
    let facing = first_mask(select(slice.chunk, beyond, is_at_border(slice)), slice.side, next);
    return Sheet(first_mask(slice.chunk, slice.side, slice.at), facing, row_pitch(slice.side));
}

fn faces_in(sheet: Sheet, row: u32) -> u32 {
    return opaque_masks[sheet.own + row * sheet.pitch] & ~opaque_masks[sheet.facing + row * sheet.pitch];
}
