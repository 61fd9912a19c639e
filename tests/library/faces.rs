//! The face pass: its quads are exactly the visible faces, however the pool got to hold them.

use crate::common::visible::Visible;
use crate::common::*;
use glam::UVec3;
use zandbak::{Edit, Gpu, Sandbox};
use zandbak_compute::Grid;
use zandbak_compute::faces::{DumpError, FaceOptions, Faces, Mesh};

fn faces_of(sandbox: &Sandbox, options: FaceOptions) -> Faces {
    let faces = Faces::new(gpu(), sandbox.grid(), sandbox.materials(), options).unwrap();
    update(&faces);
    faces
}

fn pool_of(quads: u32) -> FaceOptions {
    FaceOptions { pool_quads: Some(quads), ..Default::default() }
}

/// Returns how many chunks were remeshed.
fn update(faces: &Faces) -> u32 {
    let mut commands = gpu().commands("update faces");
    faces.update(&mut commands);
    let remeshed = faces.remeshed(&mut commands);
    commands.submit().unwrap();
    remeshed.take().unwrap()[0]
}

fn held_coarser(faces: &Faces) -> usize {
    let meshes: Vec<Mesh> = gpu().read(&faces.meshes).unwrap();
    meshes.iter().filter(|mesh| mesh.is_held_coarser()).count()
}

fn assert_exact(faces: &Faces, sandbox: &Sandbox) {
    Visible::new(&sandbox.world().unwrap()).assert_covered_by(faces.dump_quads().unwrap());
}

#[test]
fn quads_are_exactly_the_visible_faces_as_worlds_of_odd_sizes_run() {
    for (seed, size) in (0..).zip([[1, 1, 1], [1, 9, 1], [32, 32, 32], [97, 33, 70], [33, 130, 31]])
    {
        let mut sandbox = start(jumble(size, seed));
        let faces = faces_of(&sandbox, FaceOptions::default());
        assert_exact(&faces, &sandbox);
        for ticks in [1, 2, 9] {
            sandbox.step(ticks).unwrap();
            update(&faces);
        }
        assert_exact(&faces, &sandbox);
    }
}

#[test]
fn digging_at_a_chunk_border_bares_the_buried_chunk_beside_it() {
    let mut world = empty([96; 3]);
    world.fill("wall", cuboid([0; 3], [96; 3]));
    let mut sandbox = start(world);
    let faces = faces_of(&sandbox, FaceOptions::default());
    assert_eq!(faces.dump_quads().unwrap().len(), 6 * 9);
    for at in [[31, 40, 40], [64, 41, 40], [40, 31, 42], [43, 64, 40], [40, 44, 31], [45, 40, 64]] {
        sandbox.edit(&Edit::fill(ball(at, 0.0), 0)).unwrap();
        update(&faces);
    }
    assert_exact(&faces, &sandbox);
}

#[test]
fn a_sea_shows_faces_to_air_bubbles_and_other_clear_materials_across_chunk_borders() {
    let mut world = empty([96; 3]);
    world.fill("water", cuboid([0; 3], [96, 70, 96]));
    world.fill("glass", cuboid([64, 0, 0], [96, 32, 32]));
    let mut sandbox = start(world);
    let faces = faces_of(&sandbox, FaceOptions::default());
    assert_exact(&faces, &sandbox);
    for (material, at) in [("air", [31, 40, 40]), ("ice", [40, 31, 70]), ("oil", [8, 8, 64])] {
        let id = sandbox.materials().find(material).unwrap().id;
        sandbox.edit(&Edit::fill(ball(at, 0.0), id)).unwrap();
        update(&faces);
    }
    assert_exact(&faces, &sandbox);
}

#[test]
fn dumps_are_the_same_on_opengl() {
    let gl = wgpu::InstanceDescriptor::new_without_display_handle();
    let gl = wgpu::InstanceDescriptor { backends: wgpu::Backends::GL, ..gl };
    let world = jumble([70, 40, 33], 4);
    let dumps = [gpu(), &Gpu::best_of(&[wgpu::Instance::new(gl)]).unwrap()].map(|gpu| {
        let grid = Grid::new(gpu, &world.cells, &world.materials).unwrap();
        let faces = Faces::new(gpu, &grid, &world.materials, pool_of(20_000)).unwrap();
        let mut commands = gpu.commands("update faces");
        faces.update(&mut commands);
        commands.submit().unwrap();
        (faces.dump_quads().unwrap(), faces.dump_draws().unwrap())
    });
    assert!(dumps[0] == dumps[1]);
}

#[test]
fn a_stroke_remeshes_only_the_chunks_that_it_touches_or_borders() {
    let mut sandbox = start(empty([128; 3]));
    let faces = faces_of(&sandbox, FaceOptions::default());
    assert_eq!(update(&faces), 0);
    let wall = sandbox.materials().find("wall").unwrap().id;
    let strokes = [
        (ball([48; 3], 8.0), 1),
        (cuboid([60, 40, 40], [64, 44, 44]), 2),
        (cuboid([20, 80, 80], [70, 84, 84]), 3),
    ];
    for (shape, chunks) in strokes {
        sandbox.edit(&Edit::fill(shape, wall)).unwrap();
        assert_eq!(update(&faces), chunks, "{shape:?}");
        let ages: Vec<u32> = gpu().read(&faces.ages).unwrap();
        assert_eq!(ages.iter().filter(|&&age| age == 0).count(), chunks as usize);
    }
}

#[test]
fn a_flat_floor_of_several_materials_is_at_most_1500_quads() {
    let mut world = empty([512, 8, 512]);
    let floor = cuboid([0; 3], [512, 3, 512]);
    world.fill("stone", floor).sprinkle("sand", floor, 0.5);
    let quads = faces_of(&start(world), FaceOptions::default()).dump_quads().unwrap();
    assert_eq!(quads.len(), 2 * 16 * 16 + 4 * 16);
}

#[test]
fn without_merging_each_face_is_a_quad() {
    let sandbox = start(jumble([40, 20, 35], 1));
    let faces = faces_of(&sandbox, FaceOptions { merges: false, ..Default::default() });
    assert!(faces.dump_quads().unwrap().iter().all(|quad| quad[3..6] == [1; 3]));
    assert_exact(&faces, &sandbox);
}

#[test]
fn a_small_pool_loses_no_face_and_holds_the_same_whatever_came_before() {
    let mut sandbox = start(empty([96, 40, 64]));
    let faces = faces_of(&sandbox, pool_of(30_000));
    let wall = sandbox.materials().find("wall").unwrap().id;
    let mut coarser = Vec::new();
    // Meshes grow a little at a time until they no longer fit, and are then dug away.
    for step in 0..24 {
        let (material, density) = if step < 18 { (wall, 0.004) } else { (0, 0.9) };
        let shape = cuboid([step % 18, 0, 0], [96, 40, 64]);
        sandbox.edit(&Edit { density, ..Edit::fill(shape, material) }).unwrap();
        sandbox.step(1).unwrap();
        update(&faces);
        coarser.push(held_coarser(&faces));
        if step % 4 == 1 {
            assert_exact(&faces, &sandbox);
            let fresh = faces_of(&start(sandbox.world().unwrap()), pool_of(30_000));
            assert_eq!(faces.dump_draws().unwrap(), fresh.dump_draws().unwrap());
            assert_eq!(faces.dump_quads().unwrap(), fresh.dump_quads().unwrap());
        }
    }
    assert!(coarser[0] == 0 && coarser[17] > 0 && coarser[23] == 0, "{coarser:?}");
}

#[test]
fn a_pool_with_no_room_at_all_still_dumps_every_face() {
    let sandbox = start(jumble([70, 40, 33], 2));
    let faces = faces_of(&sandbox, pool_of(0));
    assert!(held_coarser(&faces) > 0);
    assert_exact(&faces, &sandbox);
}

#[test]
fn draws_count_every_quad_once_and_leave_no_gap() {
    let faces = faces_of(&start(jumble([70, 40, 33], 3)), FaceOptions::default());
    let mut next = 0;
    for [_, count, _, first, ..] in faces.dump_draws().unwrap() {
        assert_eq!(first, next);
        next += count;
    }
    assert_eq!(next as usize, faces.dump_quads().unwrap().len());
}

#[test]
fn a_dump_of_too_many_quads_is_refused_with_their_count() {
    let size = UVec3::new(192, 160, 192);
    let faces = faces_of(&start(checkerboard(size.into())), FaceOptions::default());
    let refusal = faces.dump_quads().unwrap_err();
    assert!(matches!(refusal, DumpError::TooMany(n) if n == 3 * u64::from(size.element_product())));
}
