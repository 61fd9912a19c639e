//! Coarse maps of the world, which let a pixel learn of its surroundings in a few lookups.
//!
//! They are redone where chunks have changed. Each is a function of the cells alone, so a frame
//! does not depend on those before it.

pub(crate) mod dirty;
pub(crate) mod downsample;
pub(crate) mod gases;
pub(crate) mod ground;
pub(crate) mod lamps;
pub(crate) mod link;
pub(crate) mod lists;
pub(crate) mod place;
pub(crate) mod rim;
mod volumes;

use zandbak_compute::gpu::{Texture, Work};
use zandbak_compute::{Gpu, Grid, Module, PassContext, wgsl};

use volumes::probe_count;
pub(crate) use volumes::{gas_block, lamp_block};

pub(crate) const MODULES: &[Module] = &[
    wgsl!("read.wgsl"),
    wgsl!("read_gases.wgsl").with(|_, out| {
        out.list_reader::<u32>(lists::GASSY_CHUNKS);
    }),
    wgsl!("read_lamps.wgsl"),
    dirty::MODULE,
    downsample::MODULE,
    gases::MODULE,
    ground::MODULE,
    lamps::MODULE,
    link::MODULE,
    lists::MODULE,
    place::MODULE,
    place::PROBES,
    rim::EDGE,
    rim::MODULE,
    volumes::MODULE,
];

const GROUP_SIZE: u32 = 64;
const FOR_EACH_CHUNK: Work<PassContext> =
    Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE));

/// The maps that are filtered as they are read, by their names in WGSL.
pub(crate) fn textures(gpu: &Gpu, grid: &Grid) -> impl Iterator<Item = (&'static str, Texture)> {
    ground::textures(gpu, grid).into_iter().chain(volumes::textures(gpu, grid))
}
