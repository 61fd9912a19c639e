//! Thirty-two cells as bit planes: the transposition on the host, and the WGSL for each plane count.

use glam::UVec4;

use super::palette::{MOST_PLANES, NARROW_PLANES, Palette, SHADE_PLANES};
use crate::gpu::Declarations;
use crate::materials::CodeSet;
use crate::{Module, wgsl, wgsl_struct};

/// Bit `x` of plane `n` is bit `n` of cell `x`'s stored code. Planes that a grid lacks are zero.
pub(crate) type Planes = [u32; MOST_PLANES as usize];

wgsl_struct! {
    /// A row's first eight planes. A wide grid has the rest in a second buffer, so that the largest
    /// world that an adapter can bind is the same for every width.
    pub(super) struct NarrowRow {
        low: UVec4,
        high: UVec4,
    }
}

/// The planes of these stored codes.
#[inline]
pub(crate) fn planes_of(stored: &[u16; 32], palette: &Palette) -> Planes {
    // Cell 8a + b goes to byte a of word b, where `transpose` wants it.
    let of_byte = |byte: usize| {
        transpose(std::array::from_fn(|b| {
            u32::from_le_bytes(std::array::from_fn(|a| stored[8 * a + b].to_le_bytes()[byte]))
        }))
    };
    let high = if palette.is_wide() { of_byte(1) } else { [0; 8] };
    let bytes = [of_byte(0), high];
    std::array::from_fn(|plane| bytes[plane / 8][plane % 8])
}

/// The stored codes in these planes.
#[inline]
pub(super) fn stored_in(planes: &Planes, palette: &Palette) -> [u16; 32] {
    let of_byte = |byte: usize| {
        transpose(std::array::from_fn(|bit| planes.get(8 * byte + bit).copied().unwrap_or(0)))
    };
    let high = if palette.is_wide() { of_byte(1) } else { [0; 8] };
    let bytes = [of_byte(0), high];
    std::array::from_fn(|x| {
        u16::from_le_bytes(bytes.map(|words| words[x % 8].to_le_bytes()[x / 8]))
    })
}

/// Transposes four 8x8 bit matrices at once: one in each byte of the words.
#[inline]
fn transpose(mut words: [u32; 8]) -> [u32; 8] {
    for (distance, mask) in [(1, 0x5555_5555), (2, 0x3333_3333), (4, 0x0f0f_0f0f)] {
        words = std::array::from_fn(|at| {
            let (own, other) = (words[at], words[at ^ distance]);
            if at & distance == 0 {
                own & mask | (other & mask) << distance
            } else {
                own & !mask | (other & !mask) >> distance
            }
        });
    }
    words
}

/// The functions that give a row, each as what it does to plane `#`. `row.wgsl` says what they mean.
const ROW_FUNCTIONS: &[(&str, &str)] = &[
    ("row_of(code: u32)", "0u - ((code >> #u) & 1u)"),
    ("mix_rows(kept: Row, taken: Row, mask: u32)", "kept.p# ^ ((kept.p# ^ taken.p#) & mask)"),
    ("either_row(kept: Row, taken: Row, takes: bool)", "select(kept.p#, taken.p#, takes)"),
    ("flipped(row: Row, flips: Row, mask: u32)", "row.p# ^ (flips.p# & mask)"),
    ("shifted_up(row: Row, by: u32)", "row.p# << by"),
    ("shifted_down(row: Row, by: u32)", "row.p# >> by"),
];

pub(super) const MODULE: Module = wgsl!("row.wgsl").with(|context, out| {
    let palette = context.grid.palette();
    let each = |from: u32, template: &str, between: &str| {
        let planes = from..palette.planes();
        planes.map(|at| template.replace('#', &at.to_string())).collect::<Vec<_>>().join(between)
    };
    out.constant("OUTSIDE", palette.outside())
        .constant("EMPTY", palette.stored(context.materials.empty()))
        .constant("SHADE_PLANES", SHADE_PLANES)
        .constant("CLASS_PLANES", palette.class_planes())
        .code(format!("struct Row {{ {} }}", each(0, "p#: u32", ", ")));
    for (signature, plane) in ROW_FUNCTIONS {
        out.code(format!("fn {signature} -> Row {{ return Row({}); }}", each(0, plane, ", ")));
    }
    // With an alias for the array, naga 29 would give it a type of its own, and write invalid SPIR-V.
    let planes = each(0, "planes[#]", ", ");
    out.code(format!(
        "fn row_from(planes: array<u32, {MOST_PLANES}>) -> Row {{ return Row({planes}); }}"
    ));
    // Those that give a word: the union of what they find in each plane, or in each of the class.
    for (signature, from, plane) in [
        ("code_in(row: Row, x: u32)", 0, "(((row.p# >> x) & 1u) << #u)"),
        ("differs(a: Row, b: Row)", 0, "(a.p# ^ b.p#)"),
        ("class_differs(a: Row, b: Row)", SHADE_PLANES, "(a.p# ^ b.p#)"),
        (
            "class_bits_set(row: Row, mask: u32)",
            SHADE_PLANES,
            "flag(row.p# & mask, class_of(1u << #u))",
        ),
        (
            "class_bits_clear(row: Row, mask: u32)",
            SHADE_PLANES,
            "flag(~row.p# & mask, class_of(1u << #u))",
        ),
    ] {
        out.code(format!("fn {signature} -> u32 {{ return {}; }}", each(from, plane, " | ")));
    }
    let rounds = each(SHADE_PLANES, "wins ^= (wins ^ a.p#) & (a.p# ^ b.p#);", " ");
    out.code(format!(
        "fn heavier(a: Row, b: Row) -> u32 {{ var wins = 0u; {rounds} return wins; }}"
    ));
});

/// `load_row`, `store_row` and `flip_row`, which gather a row from its two buffers and scatter it again.
pub(super) fn declare_access(palette: &Palette, out: &mut Declarations) {
    let extra = palette.planes() - NARROW_PLANES;
    let (mut loads, mut stores) = (String::new(), String::new());
    let mut flips = String::from_iter((0..NARROW_PLANES / 2).map(|at| {
        format!(" flip_pair(index, {at}u, vec2u(flips.p{}, flips.p{}));", 2 * at, 2 * at + 1)
    }));
    for at in 0..extra {
        loads += &format!(", load_extra(index, {at}u)");
        stores += &format!(" store_extra(index, {at}u, row.p{});", NARROW_PLANES + at);
        flips += &format!(" flip_extra(index, {at}u, flips.p{});", NARROW_PLANES + at);
    }
    out.constant("NARROW_PLANES", NARROW_PLANES).constant("EXTRA_PLANES", extra).code(format!(
        "fn load_row(index: u32) -> Row {{
    let it = load_narrow(index);
    return Row(it.low.x, it.low.y, it.low.z, it.low.w, it.high.x, it.high.y, it.high.z, it.high.w{loads});
}}
@if(writes_rows) fn store_row(index: u32, row: Row) {{
    store_narrow(index, Octet(vec4u(row.p0, row.p1, row.p2, row.p3), vec4u(row.p4, row.p5, row.p6, row.p7)));{stores}
}}
@if(writes_cells) fn flip_row(index: u32, flips: Row) {{{flips} }}"
    ));
}

const NONE: &str = "0u";
const EVERY: &str = "0xffffffffu";

impl Palette {
    /// A WGSL expression for the mask of the cells of the variable `row` that are among `codes`.
    pub(crate) fn mask(&self, row: &str, codes: CodeSet) -> String {
        let is_among = |code: Option<_>| code.map(|code| codes.contains(code));
        let mut truth: Vec<_> = self.by_stored_code().map(is_among).collect();
        truth[self.outside() as usize] = Some(false);
        split(row, &truth)
    }

    /// A mask that takes at most `most_reads` of a plane, for a filter: it may hold more than
    /// `codes`, by telling fewer neighbouring classes apart.
    pub(crate) fn rough_mask(&self, row: &str, codes: CodeSet, most_reads: usize) -> String {
        let by_stored: Vec<_> = self.by_stored_code().collect();
        let ignoring = |planes: u32| {
            let is_hit = |run: &&[Option<_>]| run.iter().flatten().any(|&it| codes.contains(it));
            let runs = by_stored.chunks(1 << planes).filter(is_hit);
            self.mask(row, runs.flatten().flatten().copied().collect())
        };
        let mut masks = (0..=self.planes()).map(ignoring);
        masks.find(|mask| mask.matches(row).count() <= most_reads).unwrap_or(EVERY.into())
    }
}

/// Splits a truth table on its top bit, unless its halves agree wherever both matter.
fn split(row: &str, truth: &[Option<bool>]) -> String {
    if !truth.contains(&Some(true)) {
        return NONE.into();
    }
    if !truth.contains(&Some(false)) {
        return EVERY.into();
    }
    let (clear, set) = truth.split_at(truth.len() / 2);
    let halves = || clear.iter().zip(set);
    if halves().all(|(a, b)| a.zip(*b).is_none_or(|(a, b)| a == b)) {
        return split(row, &halves().map(|(a, b)| a.or(*b)).collect::<Vec<_>>());
    }
    let plane = format!("{row}.p{}", clear.len().ilog2());
    match (split(row, clear).as_str(), split(row, set).as_str()) {
        (NONE, EVERY) => plane,
        (EVERY, NONE) => format!("~{plane}"),
        (NONE, set) => format!("({plane} & {set})"),
        (clear, NONE) => format!("(~{plane} & {clear})"),
        (EVERY, set) => format!("(~{plane} | {set})"),
        (clear, EVERY) => format!("({plane} | {clear})"),
        (clear, set) => format!("((~{plane} & {clear}) | ({plane} & {set}))"),
    }
}
