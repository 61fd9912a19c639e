//! Worlds for other programs. `scripts/read-back` tries them in those programs too.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3};
use gltf::Semantic;

use crate::common::{WorldExt, ball, cuboid, empty, jumble};
use crate::{Folder, assert_refused};

#[test]
fn a_glb_is_valid_and_covers_each_visible_face_once() {
    let (folder, world) = (Folder::new(), jumble([37, 19, 22], 5));
    let file = gltf::Gltf::from_slice(&folder.saved(&world, "a.glb")).unwrap();
    let mut found = BTreeSet::new();
    for part in file.meshes().flat_map(|mesh| mesh.primitives()) {
        let view = part.get(&Semantic::Positions).unwrap().view().unwrap();
        let bytes = &file.blob.as_ref().unwrap()[view.offset()..][..view.length()];
        for quad in bytemuck::pod_collect_to_vec::<_, Vec3>(bytes).chunks(4) {
            let [a, b, c] = [0, 1, 2].map(|at| (quad[at] * 20.0).round().as_ivec3());
            let normal = (b - a).cross(c - b).signum();
            let (low, size) = (a.min(c) - normal.max(IVec3::ZERO), (c - a).abs().max(IVec3::ONE));
            for at in 0..size.element_product() {
                let cell = low + IVec3::new(at, at / size.x, at / size.x / size.y) % size;
                assert!(found.insert((cell.to_array(), normal.to_array())));
            }
        }
    }
    let form_at = |cell: IVec3| {
        let is_inside = cell.min_element() >= 0 && cell.as_uvec3().cmplt(world.cells.size()).all();
        let code =
            if is_inside { world.cells.get(cell.as_uvec3()) } else { world.materials.empty() };
        world.materials.form(code).unwrap()
    };
    let mut expected = BTreeSet::new();
    for cell in world.cells.iter().map(|(cell, _)| cell.as_ivec3()) {
        for normal in IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let (own, other) = (form_at(cell), form_at(cell + normal));
            if own.traits.phase != zandbak::Phase::Gas
                && other.traits.is_see_through()
                && own.id != other.id
            {
                expected.insert((cell.to_array(), normal.to_array()));
            }
        }
    }
    assert!(found == expected, "{} faces, and {} expected", found.len(), expected.len());
    gltf::Gltf::from_slice(&folder.saved(&empty([3; 3]), "empty.glb")).unwrap();
}

#[test]
fn a_heightmap_holds_the_top_of_the_ground_in_sixteen_bits() {
    let (folder, mut world) = (Folder::new(), empty([21, 300, 9]));
    world.fill("water", cuboid([0; 3], [21, 40, 9])).fill("sand", ball([6, 291, 3], 8.0));
    let image = image::load_from_memory(&folder.saved(&world, "a.png")).unwrap();
    let heights =
        image.as_luma16().unwrap().iter().map(|&level| (u32::from(level) * 300 + 32_767) / 65_535);
    assert_eq!(Vec::from_iter(heights), world.heights("sand").concat());
}

#[test]
fn a_vti_is_only_written() {
    let folder = Folder::new();
    assert_refused(folder.open("b.vti", folder.saved(&empty([3; 3]), "a.vti")), "only written");
}
