//! The records of the passes that deal cells within each body.

use glam::IVec4;

use super::strata::StratumState;
use crate::{Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("bodies.wgsl").with(|_, out| {
    out.structure::<Bid>().structure::<Body>().constant("FEW_BIDDERS", FEW_BIDDERS);
});

/// A body with no more bidders than this has one bin.
pub(super) const FEW_BIDDERS: u32 = 32;

/// For the passes that use `bodies`. Those take the place of a state that the substeps have done with.
pub(super) const BODIES: &[(&str, &str)] = &[("bodies", "next_state")];
const _: () = assert!(size_of::<Body>() == size_of::<StratumState>());

/// The words of a `Node`, which are atomic and so are declared in WGSL.
pub(super) type Node = [u32; 3];

wgsl_struct! {
    /// Sums and maxima over a body, all zero at first.
    pub(super) struct Body {
        surplus: i32,
        /// How many could give a cell more than they ask to, and how many could take one more.
        givers: u32,
        takers: u32,
        flags: u32,
        /// Its first bin, the one in which the surplus runs out, and how much is left for that one.
        /// Until the auction, `cut` is what its jets take, and `left` is what pumps supply.
        first_bin: u32,
        cut: u32,
        left: u32,
        /// Of those under no pressure: their highest head, how many, and their `extra` in coarse units.
        surface: i32,
        open: i32,
        extra: i32,
        /// The highest head of all, and how far the lowest is under `NO_HEAD`.
        highest: i32,
        lowest: i32,
        /// The greatest `x` and `z` of its strata, and how far the least are under `LONGEST_SIDE`.
        bounds: IVec4,
    }
}

wgsl_struct! {
    /// What a stratum asks of its body.
    pub(super) struct Bid {
        body: u32,
        /// How far its smooth level is over its cells, in fixed point.
        want: i32,
        /// The fewest and the most cells that it can gain.
        range: u32,
        /// The cells that it asks for.
        cells: i32,
        /// Its reluctance to give way, over random bits, over by how many cells it would. 0 if it cannot.
        key: u32,
        /// The stratum that entered its bin before it.
        earlier: u32,
        /// Bits that depend only on its place and its cells.
        random: u32,
        /// Its own cells, with every bit flipped if it is `ENCLOSED`.
        attachment: i32,
    }
}
