//! The swap pass. Reads the swaps that the spill proposed, and makes those that won both their cells.

use super::clock::CLOCK;
use super::spill::{SWAPS, Spill, Swap};
use crate::gpu::{RANDOM, WgslStruct, Workshop};
use crate::grid::WRITE_CELLS;
use crate::{Buffer, Commands, GpuError, Kernel, Part, Shader, WorkList, wgsl};

pub(super) const SHADER: Shader = Shader {
    label: "swap",
    parts: &[
        WRITE_CELLS,
        CLOCK,
        RANDOM,
        CLAIMS,
        Part::Struct(Swap::layout),
        Part::Generated(|| SWAPS.reader::<Swap>()),
        wgsl!("swap.wgsl"),
    ],
};

/// `claim` and `redeem`, at binding 10.
pub(super) const CLAIMS: Part = wgsl!("claims.wgsl");

/// The table of claims. Its size shapes the results, so it depends on nothing but the world's.
pub(super) fn claims(shop: &Workshop) -> Buffer {
    shop.gpu.storage::<u32>(
        "swap claims",
        (shop.grid.chunk_count() * 32).next_power_of_two().max(16_384),
    )
}

pub(super) struct SwapPass {
    swaps: WorkList,
    kernel: Kernel,
}

impl SwapPass {
    pub fn new(shop: &Workshop, spill: &Spill) -> Result<Self, GpuError> {
        let kernel = shop.kernel(
            &SHADER,
            "main",
            &[spill.swaps.binding(), ("claims", spill.claims.binding())],
        )?;
        Ok(Self { swaps: spill.swaps.clone(), kernel })
    }

    pub fn run(&self, commands: &mut Commands) {
        self.kernel.dispatch_over(commands, &self.swaps);
    }
}
