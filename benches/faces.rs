//! The face pass beside `binary-greedy-meshing`, from cells to quads, in CPU time.
//!
//! On a software adapter the process's CPU time includes the GPU's work, so the two compare.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use binary_greedy_meshing::{Mesher, compute_opaque_mask};
use cpu_time::ProcessTime;
use glam::{DVec2, IVec3, UVec3};
use zandbak::internal::world::{dunes, materials};
use zandbak::{Edit, Gpu, Shape, World};
use zandbak_compute::Grid;
use zandbak_compute::faces::{FaceOptions, Faces};

/// The peer's usual chunk, which is 64 wide with its padding.
const PEER_SIDE: usize = 62;
type Peer = Mesher<PEER_SIDE>;

const ROUNDS: usize = 15;

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    println!("{}\n", gpu.name());
    println!("| world | quads | CPU ms | wall ms | peer's quads | peer's CPU ms | ratio |");
    println!("|---|---|---|---|---|---|---|");
    compare(&gpu, "dunes", &terrain(UVec3::new(512, 128, 512))?)?;
    compare(&gpu, "dunes", &terrain(UVec3::splat(512))?)?;
    compare(&gpu, "50% noise", &noise(UVec3::splat(256))?)
}

fn terrain(size: UVec3) -> Result<World> {
    let mut world = World::empty(size, materials::built_in()?)?;
    let sand = world.materials.base(sand_id(&world)?).context("there is no sand")?.new_cell(0);
    let heights = dunes::heights(size, dunes::default_height(size), 1, DVec2::X);
    for (at, height) in (0..).zip(heights) {
        (0..height).for_each(|y| world.cells.set(UVec3::new(at % size.x, y, at / size.x), sand));
    }
    Ok(world)
}

fn noise(size: UVec3) -> Result<World> {
    let mut world = World::empty(size, materials::built_in()?)?;
    let all = Shape::Box { min: IVec3::ZERO, max: size.as_ivec3() };
    world.paint(&Edit { density: 0.5, ..Edit::fill(all, sand_id(&world)?) }, 1);
    Ok(world)
}

fn sand_id(world: &World) -> Result<u8> {
    Ok(world.materials.find("sand").map_err(anyhow::Error::msg)?.id)
}

/// The two take turns, and each is given its best round.
fn compare(gpu: &Gpu, name: &str, world: &World) -> Result<()> {
    let grid = Grid::new(gpu, &world.cells, &world.materials)?;
    // With room for every quad, since the peer writes them all.
    let options = FaceOptions { pool_quads: Some(30 << 20), ..Default::default() };
    let faces = Faces::new(gpu, &grid, &world.materials, options)?;
    let chunks = padded_chunks(world);
    let (mut peer, mut peer_quads) = (Peer::new(), 0);
    let [mut cpu_ms, mut wall_ms, mut peer_ms] = [f64::MAX; 3];
    for _ in 0..ROUNDS {
        grid.mark_all_dirty();
        let (cpu, wall) = (ProcessTime::now(), Instant::now());
        let mut commands = gpu.commands("mesh everything");
        faces.update(&mut commands);
        commands.submit()?.wait()?;
        cpu_ms = cpu_ms.min(cpu.elapsed().as_secs_f64() * 1e3);
        wall_ms = wall_ms.min(wall.elapsed().as_secs_f64() * 1e3);

        let cpu = ProcessTime::now();
        peer_quads = chunks.iter().map(|chunk| mesh_with_peer(&mut peer, chunk)).sum();
        peer_ms = peer_ms.min(cpu.elapsed().as_secs_f64() * 1e3);
    }
    let draws = faces.dump_draws()?;
    anyhow::ensure!(draws.iter().all(|draw| draw[9] == 0), "some chunks were held coarser");
    let quads: u32 = draws.iter().map(|draw| draw[1]).sum();
    let (UVec3 { x, y, z }, ratio) = (world.cells.size(), peer_ms / cpu_ms);
    println!(
        "| {name}, {x}x{y}x{z} | {quads} | {cpu_ms:.1} | {wall_ms:.1} | {peer_quads} | {peer_ms:.1} | {ratio:.1}x |"
    );
    Ok(())
}

fn mesh_with_peer(peer: &mut Peer, chunk: &[u16]) -> usize {
    static NONE_CLEAR: [u64; Peer::CS_P2] = [0; _];
    peer.clear();
    peer.fast_mesh(chunk, &compute_opaque_mask::<PEER_SIDE>(chunk, &BTreeSet::new()), &NONE_CLEAR);
    black_box(&peer.quads).iter().map(Vec::len).sum()
}

/// The world's public ids in the peer's own layout. This is not timed.
fn padded_chunks(world: &World) -> Vec<Vec<u16>> {
    let (size, ids) = (world.cells.size(), world.materials.ids());
    let boxed = |sides: UVec3| {
        let place =
            move |at| UVec3::new(at / sides.z % sides.x, at / sides.z / sides.x, at % sides.z);
        (0..sides.element_product()).map(place)
    };
    let chunk = |chunk: UVec3| {
        let cells = boxed(UVec3::splat(Peer::CS_P as u32))
            .map(|at| (chunk * PEER_SIDE as u32 + at).wrapping_sub(UVec3::ONE));
        let id = |cell| u16::from(ids[usize::from(world.cells.get(cell))]);
        cells.map(|cell| if cell.cmplt(size).all() { id(cell) } else { 0 }).collect()
    };
    boxed(size.map(|side| side.div_ceil(PEER_SIDE as u32))).map(chunk).collect()
}
