//! Coarse maps of the world, which let a pixel learn of its surroundings in a few lookups.
//!
//! They are redone where chunks have changed. Each is a function of the world alone, so a frame
//! does not depend on those before it.

pub(crate) mod airborne;
pub(crate) mod blasts;
pub(crate) mod dirty;
pub(crate) mod downsample;
pub(crate) mod gases;
pub(crate) mod ground;
pub(crate) mod lamps;
pub(crate) mod link;
pub(crate) mod lists;
pub(crate) mod mask_rows;
pub(crate) mod place;
pub(crate) mod pools;
pub(crate) mod rim;
pub(crate) mod stale;
mod volumes;

use glam::{IVec2, UVec2, UVec4, Vec3Swizzles};
use zandbak_compute::gpu::{ListShape, Output, Texture, Work};
use zandbak_compute::{Gpu, Grid, Module, PassContext, WorkList, wgsl};

use crate::pass::arguments;
use crate::textures::storage;

use volumes::probe_count;
pub(crate) use volumes::{gas_block, lamp_block};

pub(crate) const MODULES: &[Module] = &[
    wgsl!("read.wgsl").with(|_, out| {
        out.structure::<rim::Rim>().constant("STRETCHES", rim::STRETCHES as u32);
    }),
    wgsl!("read_gases.wgsl").with(|_, out| {
        out.list_reader::<u32>(lists::GASSY_CHUNKS);
    }),
    wgsl!("read_lamps.wgsl"),
    wgsl!("airborne_cell.wgsl"),
    wgsl!("coverage.wgsl"),
    wgsl!("places.wgsl"),
    wgsl!("read_pools.wgsl"),
    airborne::MODULE,
    blasts::MODULE,
    blasts::SHOWN,
    dirty::MODULE,
    downsample::MODULE,
    gases::MODULE,
    ground::MODULE,
    lamps::MODULE,
    link::MODULE,
    lists::MODULE,
    mask_rows::KINDS,
    mask_rows::MODULE,
    place::MODULE,
    place::PROBES,
    pools::MAPPER,
    pools::MODULE,
    rim::MODULE,
    stale::MODULE,
    volumes::MODULE,
];

const GROUP_SIZE: u32 = 64;
const FOR_EACH_CHUNK: Work<PassContext> =
    Work::Groups(|context| context.groups_for_chunks(1, GROUP_SIZE));

/// The maps that are filtered as they are read, by their names in WGSL.
pub(crate) fn textures(gpu: &Gpu, grid: &Grid) -> impl Iterator<Item = (&'static str, Texture)> {
    let size = grid.size().xz().min(UVec2::splat(gpu.device.limits().max_texture_dimension_2d));
    let flat = [ground::MAPS, pools::MAPS].concat().into_iter();
    let flat =
        flat.map(|(name, format)| (name, storage(gpu, &name.replace('_', " "), size, format)));
    flat.collect::<Vec<_>>().into_iter().chain(volumes::textures(gpu, grid))
}

/// A list of tiles, which are columns of chunks, and the flags that keep one from being listed twice.
fn tile_list(context: &PassContext, list: ListShape, flags: &'static str) -> [Output; 2] {
    let (gpu, tiles) = (&context.gpu, context.grid.chunks().xz().element_product() as usize);
    [
        Output::List(WorkList::new::<IVec2>(gpu, list, tiles)),
        Output::Scratch(flags, gpu.storage::<u32>(&flags.replace('_', " "), tiles)),
    ]
}

/// The arguments of two draws or dispatches, which a pass counts up.
fn draw_arguments(context: &PassContext, name: &'static str) -> Output {
    Output::Scratch(name, arguments::<UVec4>(&context.gpu, &name.replace('_', " "), 2))
}
