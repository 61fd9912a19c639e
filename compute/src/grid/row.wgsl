// Thirty-two cells at a time. A row has a word for each bit of their stored codes, and how many that
// is depends on the world, so only what is here looks inside one. A mask has a bit for each cell of a
// row, with bit 0 at the lowest x.
//
// From Rust: Row, OUTSIDE, EMPTY, SHADE_PLANES, CLASS_PLANES, row_of, row_from, mix_rows, either_row, flipped,
// shifted_up, shifted_down, code_in, differs, class_differs, class_bits_set, class_bits_clear, heavier.
//
//   row_of(code)                    32 cells of that code
//   code_in(row, x)                 the code of cell x, from 0 to 31
//   mix_rows(kept, taken, mask)     `kept`, but with the masked cells of `taken`
//   either_row(kept, taken, takes)  the whole of one or the other
//   flipped(row, flips, mask)       each masked cell's code XOR that of `flips`
//   shifted_up(row, by)             each cell moved towards +x, with zeros behind it; `shifted_down` towards -x
//   differs(a, b)                   where the codes differ; `class_differs` leaves shades out
//   heavier(a, b)                   where `a` has the higher class: the most significant plane that differs decides
//   class_bits_set(row, mask)       the bits that are set in some masked cell's class; `class_bits_clear` those not

import package::bits::flag;

const ALL = 0xffffffffu;

// The classes that move are numbered by weight.
fn class_of(code: u32) -> u32 { return code >> SHADE_PLANES; }

fn same_class(a: Row, b: Row) -> u32 { return ~class_differs(a, b); }

// Each cell's neighbour at x - 1, given the row `before` this one.
fn neighbours_before(before: Row, row: Row) -> Row { return flipped(shifted_up(row, 1u), shifted_down(before, 31u), ALL); }

// Each cell's neighbour at x + 1, given the row `after` this one.
fn neighbours_after(row: Row, after: Row) -> Row { return flipped(shifted_down(row, 1u), shifted_up(after, 31u), ALL); }

// What the masked cells' classes are like, in a word that can be ORed with others.
fn class_summary(row: Row, mask: u32) -> u32 {
    return class_bits_set(row, mask) | (class_bits_clear(row, mask) << CLASS_PLANES);
}

// Whether a summary is of more than one class: some bit is set in one, and clear in another.
fn is_of_several_classes(summary: u32) -> bool { return (summary & (summary >> CLASS_PLANES)) != 0u; }
