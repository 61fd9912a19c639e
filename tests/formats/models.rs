use std::collections::BTreeSet;
use std::io::Write;

use dot_vox::{Color, DotVoxData, Frame, Layer, Model, SceneNode, ShapeModel, Size, Voxel};
use glam::{IVec3, Mat3, UVec3, Vec3};
use zandbak::{OpenOptions, World};

use crate::common::{WorldExt, ball, cuboid, empty};
use crate::{Folder, assert_refused};

/// A shape that no turn or mirror leaves the same, in a model with odd and even sides.
const HOOK: [[u8; 3]; 5] = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [2, 1, 0], [0, 0, 3]];
const HOOK_SIZE: Size = Size { x: 3, y: 2, z: 5 };

fn dict(pairs: &[(&str, &str)]) -> dot_vox::Dict {
    pairs.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

pub fn transform(child: u32, frame: &[(&str, &str)]) -> SceneNode {
    let frames = vec![Frame::new(dict(frame))];
    SceneNode::Transform { attributes: dict(&[]), frames, child, layer_id: 0 }
}

pub fn group(children: &[u32]) -> SceneNode {
    SceneNode::Group { attributes: dict(&[]), children: children.into() }
}

pub fn shape() -> SceneNode {
    let models = vec![ShapeModel { model_id: 0, attributes: dict(&[]) }];
    SceneNode::Shape { attributes: dict(&[]), models }
}

fn data(scenes: Vec<SceneNode>) -> DotVoxData {
    let voxels = (0..).zip(HOOK).map(|(i, [x, y, z])| Voxel { x, y, z, i }).collect();
    DotVoxData {
        version: 150,
        index_map: Vec::new(),
        models: vec![Model { size: HOOK_SIZE, voxels }],
        palette: (0..=255).map(|at| Color { r: at, g: 255 - at, b: 40, a: 255 }).collect(),
        materials: Vec::new(),
        scenes,
        layers: vec![
            Layer { attributes: dict(&[]) },
            Layer { attributes: dict(&[("_hidden", "1")]) },
        ],
    }
}

fn bytes(data: &DotVoxData) -> Vec<u8> {
    let mut bytes = Vec::new();
    data.write_vox(&mut bytes).unwrap();
    bytes
}

/// A file of the hook, under these nodes.
pub fn vox(scenes: Vec<SceneNode>) -> Vec<u8> {
    bytes(&data(scenes))
}

fn filled(world: &World) -> BTreeSet<[u32; 3]> {
    let filled = world.cells.iter().filter(|&(_, code)| code != world.materials.empty());
    filled.map(|(cell, _)| cell.into()).collect()
}

#[test]
fn a_model_is_upright_unmirrored_and_in_its_own_colours() {
    let world = Folder::new().open("a.vox", vox(vec![])).unwrap();
    assert_eq!(world.cells.size(), UVec3::new(3, 4, 2));
    for (at, [x, y, z]) in (0..).zip(HOOK) {
        let code = world.cells.get(UVec3::new(x.into(), z.into(), 1 - u32::from(y)));
        assert_eq!(world.materials.color(code), [at, 255 - at, 40]);
    }
}

#[test]
fn every_rotation_and_mirror_lands_where_magicavoxel_puts_it() {
    let folder = Folder::new();
    let matrix =
        |byte| Mat3::from_cols_array_2d(&dot_vox::Rotation::from_byte(byte).to_cols_array_2d());
    let valid = (0..128_u8).filter(|byte| [1, 2, 4, 6, 8, 9].contains(&(byte & 15)));
    for byte in valid {
        let world = vox(vec![
            group(&[1, 3]),
            transform(2, &[("_r", "17"), ("_t", "20 -7 3")]),
            transform(3, &[("_r", &byte.to_string()), ("_t", "1 2 -9")]),
            shape(),
        ]);
        let centred =
            HOOK.map(|voxel| Vec3::from(voxel.map(f32::from)) + 0.5 - Vec3::new(1.0, 1.0, 2.0));
        let moved = centred.map(|voxel| {
            matrix(17) * (matrix(byte) * voxel + Vec3::new(1.0, 2.0, -9.0))
                + Vec3::new(20.0, -7.0, 3.0)
        });
        let cells = [centred, moved].concat().into_iter().map(|at| Vec3::new(at.x, at.z, -at.y));
        let cells: Vec<IVec3> = cells.map(|at| at.floor().as_ivec3()).collect();
        let low = cells.iter().copied().reduce(IVec3::min).unwrap();
        let expected = cells.iter().map(|cell| (cell - low).as_uvec3().into()).collect();
        assert_eq!(filled(&folder.open("a.vox", world).unwrap()), expected, "rotation {byte}");
    }
}

#[test]
fn hidden_nodes_hidden_layers_and_later_frames_do_not_show() {
    let far = || vec![Frame::new(dict(&[("_t", "50 0 0")]))];
    let frames =
        vec![Frame::new(dict(&[("_f", "9"), ("_t", "0 70 0")])), Frame::new(dict(&[("_f", "0")]))];
    let file = vox(vec![
        group(&[1, 2, 3, 4]),
        SceneNode::Transform {
            attributes: dict(&[("_hidden", "1")]),
            frames: far(),
            child: 4,
            layer_id: 0,
        },
        SceneNode::Transform { attributes: dict(&[]), frames: far(), child: 4, layer_id: 1 },
        SceneNode::Transform { attributes: dict(&[]), frames, child: 4, layer_id: 0 },
        shape(),
    ]);
    assert_eq!(Folder::new().open("a.vox", file).unwrap().count("paint"), 5);
}

#[test]
fn a_streamed_file_that_does_not_give_its_length_reads_whole() {
    for length in [0, 0x7f_ffff, u32::MAX] {
        let mut file = vox(vec![]);
        file[16..20].copy_from_slice(&length.to_le_bytes());
        assert_eq!(Folder::new().open("a.vox", file).unwrap().count("paint"), 5);
    }
}

/// A line of 255 voxels, from green to red.
pub fn rainbow() -> Vec<u8> {
    bytes(&rainbow_data())
}

fn rainbow_data() -> DotVoxData {
    let voxels = (0..255).map(|x| Voxel { x, y: 0, z: 0, i: x }).collect();
    DotVoxData { models: vec![Model { size: Size { x: 255, y: 1, z: 1 }, voxels }], ..data(vec![]) }
}

#[test]
fn models_with_over_255_colours_between_them_take_the_nearest() {
    let (folder, mut bluer) = (Folder::new(), rainbow_data());
    bluer.palette.iter_mut().for_each(|color| color.b += 1);
    folder.put("a.vox", rainbow());
    folder.put("b.vox", bytes(&bluer));
    let models = "[{ file = 'a.vox', at = [0, 0, 0] }, { file = 'b.vox', at = [0, 1, 0] }]";
    let world = folder.open("a.toml", format!("size = [255, 2, 1]\nmodel = {models}")).unwrap();
    for (cell, code) in world.cells.iter() {
        assert!(u32::from(world.materials.color(code)[0]).abs_diff(cell.x) <= 1);
    }
}

#[test]
fn an_export_warns_only_if_it_merges_colours() {
    let folder = Folder::new();
    let rainbow = folder.put("a.vox", rainbow());
    let mut world = World::open(rainbow, &OpenOptions::sized([255, 2, 1])).unwrap();
    let warnings = |world: &World| crate::warnings::warnings_of(|| folder.saved(world, "b.vox"));
    assert_eq!(warnings(&world), [""; 0]);
    world.fill("sand", cuboid([0, 1, 0], [1, 2, 1]));
    assert!(warnings(&world)[0].contains("1 of the colours of `paint` became the nearest"));
}

#[test]
fn a_scene_places_models_in_colour_as_one_material_or_by_palette() {
    let folder = Folder::new();
    folder.put("hook.vox", vox(vec![]));
    let scene = r##"size = [20, 8, 8]
        model = [
            { file = "hook.vox", at = [1, 2, 3], material = "Wood" },
            { file = "hook.vox", at = [8, 0, 0], palette = { 1 = "sand", "#04fb28" = "water" } },
            { file = "hook.vox", at = [-2, 0, 0], material = "ice" },
        ]"##;
    let world = folder.open("a.toml", scene).unwrap();
    assert_eq!(["wood", "paint", "ice"].map(|name| world.count(name)), [5, 3, 2]);
    assert!(world.places("wood").contains(&UVec3::new(1, 2, 4)));
    assert_eq!(
        (world.places("sand"), world.places("water")),
        (vec![[8, 0, 1].into()], vec![[8, 3, 1].into()])
    );
    assert_eq!(world.materials.color(world.cells.get([9, 0, 1].into())), [1, 254, 40]);
}

#[test]
fn a_size_centres_a_model_on_the_floor_or_is_refused() {
    let folder = Folder::new();
    let open = |size| World::open(folder.put("a.vox", vox(vec![])), &OpenOptions::sized(size));
    assert!(filled(&open([13, 9, 6]).unwrap()).contains(&[5, 0, 3]));
    assert_refused(open([13, 3, 6]).map_err(|error| error.to_string()), "it needs [3, 4, 2]");
}

#[test]
fn export_then_import_keeps_every_cell_in_its_place() {
    let folder = Folder::new();
    for size in [[301, 9, 7], [5, 259, 6], [8, 7, 515], [1, 1, 1]] {
        let mut world = empty(size);
        world.sprinkle("sand", cuboid([1, 2, 1], [600; 3]), 0.3).fill("water", ball([3; 3], 2.0));
        let back = folder.open("b.vox", folder.saved(&world, "a.vox")).unwrap();
        assert_eq!((back.cells.size(), filled(&back)), (world.cells.size(), filled(&world)));
        let again = folder.open("d.vox", folder.saved(&back, "c.vox")).unwrap();
        let colors = |world: &World| {
            world.cells.iter().map(|(_, code)| world.materials.color(code)).collect::<Vec<_>>()
        };
        assert_eq!(colors(&again), colors(&back));
    }
}

#[test]
fn a_world_of_more_voxels_than_can_be_read_back_is_not_exported() {
    let (folder, mut world) = (Folder::new(), empty([1; 3]));
    let wall = world.materials.base(world.id("wall")).unwrap().new_cell(0);
    world.cells = zandbak::Cells::filled([1024, 257, 1024].into(), wall);
    let message = format!("{:#}", world.save(folder.path("a.vox")).unwrap_err());
    assert!(message.contains("too many for a .vox"), "{message}");
}

#[test]
fn a_scene_graph_that_cannot_be_built_is_refused_with_its_cause() {
    let doubling = (1..40).map(|next| group(&[next, next])).chain([shape()]).collect();
    let mut stray = data(vec![]);
    stray.models[0].size.z = 3;
    for (file, cause) in [
        (vox(vec![transform(1, &[]), group(&[0])]), "has a cycle"),
        (vox(doubling), "scene graph is too large"),
        (
            vox(vec![group(&[1, 2]), transform(2, &[("_t", "2000000000 0 0")]), shape()]),
            "each side",
        ),
        (vox(vec![transform(1, &[("_r", "0")]), shape()]), "\"0\" is not a rotation"),
        (vox(vec![transform(7, &[])]), "has no node 7"),
        (bytes(&stray), "a voxel lies outside its model"),
        (b"VOX \x96\0\0\0PACK\0\0\0\0\0\0\0\0".to_vec(), "no MAIN chunk"),
    ] {
        assert_refused(Folder::new().open("a.vox", file), cause);
    }
}

#[test]
fn a_palettes_numbers_are_those_that_magicavoxel_shows() {
    let scene =
        "size = [8, 8, 8]\nmodel = [{ file = 'tests/data/imap.vox', palette = { 1 = 'wood' } }]";
    let counts = crate::scene(scene).counts();
    assert_eq!((counts["wood"], counts["paint"]), (2, 1));
}

#[test]
fn a_teardown_model_reads_as_the_plain_one() {
    let mut entries = [0; 30];
    for (entry, [x, y, z]) in (1..).zip(HOOK) {
        entries[usize::from(x + 3 * (y + 2 * z))] = entry;
    }
    let mut stream = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    stream.write_all(&entries).and_then(|()| stream.flush()).unwrap();
    let plain = vox(vec![]);
    let with = |size: [u32; 3], stream: &[u8]| {
        let at = plain.windows(4).position(|id| id == b"XYZI").unwrap();
        let words = [12 + stream.len() as u32, 0, size[0], size[1], size[2]].map(u32::to_le_bytes);
        let rest = &plain[at + 16 + 4 * HOOK.len()..];
        let mut file = [&plain[..at], b"TDCZ", words.as_flattened(), stream, rest].concat();
        let length = file.len() as u32 - 20;
        file[16..20].copy_from_slice(&length.to_le_bytes());
        Folder::new().open("a.vox", file)
    };
    let expected = Folder::new().open("a.vox", &plain).unwrap();
    assert_eq!(with([3, 2, 5], stream.get_ref()).unwrap().cells, expected.cells);
    assert_refused(
        with([3, 2, 6], stream.get_ref()),
        "Teardown model (TDCZ) in it cannot be unpacked",
    );
    assert_refused(with([3, 2, 1 << 30], &[]), "past 256 cells a side");
}

#[test]
fn glass_and_glow_come_in_and_go_out_again() {
    let (folder, mut data) = (Folder::new(), data(vec![]));
    let material = |id, pairs: &[_]| dot_vox::Material { id, properties: dict(pairs) };
    data.materials = vec![
        material(1, &[("_type", "_glass"), ("_trans", "0.95")]),
        material(2, &[("_type", "_emit"), ("_emit", "0.5"), ("_flux", "3")]),
        material(3, &[("_type", "_glass"), ("_weight", "0.6")]),
        material(4, &[("_type", "_diffuse"), ("_trans", "0.9"), ("_emit", "1")]),
    ];
    let look = |world: &World, cell: [u32; 3]| {
        let code = world.cells.get(cell.into());
        let traits = &world.materials.form(code).unwrap().traits;
        (world.materials.color(code)[0], traits.opacity, traits.glow)
    };
    let world = folder.open("a.vox", bytes(&data)).unwrap();
    folder.saved(&world, "base.zbk");
    let other = "base = 'base.zbk'\nmodel = [{ file = 'ice.vox', at = [0, 2, 0] }]";
    let mut ice = empty([2, 1, 1]);
    ice.fill("ice", cuboid([0; 3], [1; 3])).fill("lava", cuboid([1, 0, 0], [2, 1, 1]));
    folder.saved(&ice, "ice.vox");
    let both = folder.open("b.toml", other).unwrap();
    for world in [&world, &both, &folder.open("c.vox", folder.saved(&world, "b.vox")).unwrap()] {
        let looks = [[0, 0, 1], [1, 0, 1], [2, 0, 1], [2, 0, 0]].map(|cell| look(world, cell));
        assert_eq!(looks, [(0, 0.05, 0.0), (1, 1.0, 2.0), (2, 0.35, 0.0), (3, 1.0, 0.0)]);
    }
    assert_eq!((look(&both, [0, 2, 0]).1, look(&both, [1, 2, 0]).2), (0.35, 1.0));
}

#[test]
fn a_grid_keeps_its_materials_beside_a_model_of_255_colours_and_lights() {
    let (folder, mut data) = (Folder::new(), data(vec![]));
    let voxels = (0..255).map(|x| Voxel { x, y: 0, z: 0, i: x }).collect();
    data.models[0] = Model { size: Size { x: 255, y: 1, z: 1 }, voxels };
    data.materials = (1..250)
        .map(|id| dot_vox::Material { id, properties: dict(&[("_type", "_emit")]) })
        .collect();
    folder.put("a.vox", bytes(&data));
    folder.saved(empty([2; 3]).fill("leaves", cuboid([0; 3], [2; 3])), "a.npy");
    let world = folder
        .open("a.toml", "model = [{ file = 'a.npy', at = [0, 1, 0] }, { file = 'a.vox' }]")
        .unwrap();
    assert_eq!(world.count("leaves"), 8);
    assert!(
        (0..255)
            .all(|x| u32::from(world.materials.color(world.cells.get([x, 0, 0].into()))[0]) == x)
    );
}
