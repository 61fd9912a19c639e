//! The records of the passes that deal cells within each body.

use crate::{Module, wgsl, wgsl_struct};

pub(super) const MODULE: Module = wgsl!("bodies.wgsl").with(|_, out| {
    out.structure::<Bid>();
});

/// The words of a `Node` and of a `Body`, which are atomic and so are declared in WGSL.
pub(super) type Node = [u32; 3];
pub(super) type Body = [u32; 18];

wgsl_struct! {
    /// What a stratum asks of its body.
    pub(super) struct Bid {
        body: u32,
        /// How far its smooth level is over its cells, in fixed point.
        want: i32,
        /// The fewest and the most cells that it can gain.
        range: u32,
        /// The cells that it asks for, and then those that it is dealt.
        cells: i32,
        /// Its reluctance to give way, over random bits, over by how many cells it would. 0 if it cannot.
        key: u32,
        /// The stratum that entered its bin before it.
        earlier: u32,
    }
}
