//! Meshes as cells.

use std::f64::consts::PI;

use glam::{UVec3, Vec3};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;
use zandbak::internal::text::Inputs;
use zandbak::{Edits, OpenOptions, World};
use zandbak_compute::random::hash;

use crate::common::{WorldExt, ball, empty, run};
use crate::heightmaps::encoded;
use crate::mesh_files::*;
use crate::{Folder, assert_refused};

const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n\
    f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

/// A scene of one model, in a world that fits it.
fn model(extension: &str, file: impl AsRef<[u8]>, keys: &str) -> Result<World, String> {
    let folder = Folder::new();
    folder.put(&format!("m.{extension}"), file);
    folder.open("a.toml", format!("[[model]]\nfile = 'm.{extension}'\n{keys}"))
}

fn volume(triangles: &Triangles, height: u32) -> f64 {
    model("obj", obj(triangles), &format!("height = {height}")).unwrap().count("paint") as f64
}

#[track_caller]
fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() < share, "{found} is not near {expected}");
}

fn color_at(world: &World, cell: [u32; 3]) -> [u8; 3] {
    world.materials.color(world.cells.get(cell.into()))
}

#[test]
fn a_sphere_fills_its_volume_in_each_format() {
    for (extension, file) in every_format(&slanted(&sphere(64))) {
        for height in [16, 45, 70] {
            let world = model(extension, &file, &format!("height = {height}")).unwrap();
            assert_eq!(world.cells.size().y, height);
            assert_near(world.count("paint") as f64, PI / 6.0 * f64::from(height).powi(3), 0.03);
        }
    }
}

#[test]
fn a_mesh_is_upright_and_unmirrored_and_a_box_is_exact() {
    let [x, y, z] = [Vec3::X * 4.0, Vec3::Y * 2.0, Vec3::Z * 3.0];
    let corner = vec![[x, y, z], [Vec3::ZERO, y, x], [Vec3::ZERO, z, y], [Vec3::ZERO, x, z]];
    for (extension, file) in every_format(&corner) {
        let world = model(extension, file, "height = 20").unwrap();
        assert_eq!(world.cells.size(), UVec3::new(40, 20, 30));
        let ends = [[36, 0, 0], [0, 17, 0], [0, 0, 27]].map(UVec3::from);
        assert!(ends.iter().all(|end| world.places("paint").contains(end)), "{extension}");
    }
    let lying = model("obj", obj(&corner), "height = 30\nup = 'Z'").unwrap();
    assert_eq!(
        lying.cells,
        model("stl", binary_stl(&moved(&corner, |p| Vec3::new(p.x, p.z, -p.y)), 0), "height = 30")
            .unwrap()
            .cells
    );
    for side in [1, 2, 63, 65] {
        let world = model("obj", CUBE, &format!("height = {side}\nmaterial = 'wood'")).unwrap();
        assert_eq!(world.counts(), [("wood".into(), u64::pow(side, 3))].into());
    }
    let alone = World::open(Folder::new().put("a.obj", CUBE), &OpenOptions::sized([30, 9, 20]));
    assert_eq!(alone.unwrap().places("paint")[0], UVec3::new(10, 0, 5));
}

#[test]
fn holes_flipped_faces_and_doubled_faces_leave_the_volume_as_it_is() {
    let flipped = |[a, b, c]: [Vec3; 3]| [b, a, c];
    for whole in [slanted(&sphere(32)), slanted(&torus())] {
        let expected = volume(&whole, 40);
        for seed in 0..3 {
            let draws = || whole.iter().zip(seed << 16..).map(|(&face, at)| (face, hash(at) % 100));
            let flips = || {
                draws().map(|(face, draw)| (if draw % 2 == 0 { flipped(face) } else { face }, draw))
            };
            assert_near(volume(&flips().map(|(face, _)| face).collect(), 40), expected, 0.002);
            let holed = flips().filter(|(_, draw)| *draw >= 4).map(|(face, _)| face);
            assert_near(volume(&holed.collect(), 40), expected, 0.02);
        }
        let doubled = whole.iter().flat_map(|&face| [face, flipped(face)]);
        assert_near(volume(&doubled.collect(), 40), expected, 0.002);
    }
}

#[test]
fn overlapping_parts_join_a_cavity_stays_and_a_sheet_shows() {
    let (one, full) = (sphere(64), PI / 6.0 * 40.0_f64.powi(3));
    let beside = moved(&one, |point| point + Vec3::new(0.6, 0.0, 0.8));
    assert_near(volume(&[&one[..], &beside].concat(), 40), full * 27.0 / 16.0, 0.01);
    let inside_out = moved(&one, |point| point * -0.7);
    assert_near(volume(&[&one[..], &inside_out].concat(), 40), full * (1.0 - 0.343), 0.015);
    let floor =
        Folder::new().open("a.obj", "v 0 0 0\nv 2 0 0\nv 2 0 1\nv 0 0 1\nf 1 2 3 4").unwrap();
    assert_eq!((floor.cells.size(), floor.count("paint")), ([128, 1, 64].into(), 128 * 64));
}

#[test]
fn a_shell_holds_water_with_small_holes_too_and_a_bowl_stays_open() {
    let whole = slanted(&sphere(24));
    let holed: Triangles =
        whole.iter().zip(0..).filter(|(_, at)| at % 97 != 0).map(|(face, _)| *face).collect();
    for (triangles, height) in [(&whole, 29), (&holed, 30), (&bowl(32, 0.5), 14)] {
        let keys = format!("at = [2, 4, 2]\nheight = {height}\nhollow = 1\ninside = 'water'");
        let world = model("stl", binary_stl(triangles, 0), &keys).unwrap();
        let water = world.places("water");
        assert!(water.len() as u64 > world.count("paint"));
        assert!(run(world, 60).places("water") == water);
    }
    let bowl = model("obj", obj(&bowl(32, 0.5)), "height = 20\nhollow = 3").unwrap();
    assert!((3..=4).contains(&bowl.heights("paint")[20][20]));
}

#[test]
fn an_obj_as_programs_write_it_gives_the_cells_of_a_clean_one() {
    let clean = model("obj", CUBE, "height = 5").unwrap().cells;
    for untidy in [
        format!("\u{feff}{}", CUBE.replace('\n', " # note\r\n").replace(' ', "\t")).into_bytes(),
        [b"# caf\xe9\nvn nan\no\ng\nusemtl\nl 1 2\n", CUBE.as_bytes()].concat(),
        CUBE.replace("f 1 4 3 2", "vt 0\nf 1/1/9 4/1/9 \\\n3/1/9 2/1/9").into(),
    ] {
        assert_eq!(model("obj", untidy, "height = 5").unwrap().cells, clean);
    }
    let ell = "v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6";
    assert_eq!(Folder::new().open("a.obj", ell).unwrap().count("paint"), 3 * 64 * 64);
}

#[test]
fn colours_come_from_vertices_facets_materials_and_textures() {
    let by_height = CUBE.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", _, y, _] => format!("{line} {} 0 255 255\n", if y == "1" { 255 } else { 0 }),
        _ => format!("{line}\n"),
    });
    let world = model("obj", String::from_iter(by_height), "height = 10").unwrap();
    assert_eq!(
        [[5, 0, 5], [5, 9, 5]].map(|cell| color_at(&world, cell)),
        [[0, 0, 255], [255, 0, 255]]
    );
    assert!(color_at(&world, [5, 4, 5])[0].abs_diff(115) < 3);
    let world = model("stl", binary_stl(&sphere(8), 0x8000 | 31 << 10), "height = 9").unwrap();
    assert_eq!(color_at(&world, [4; 3]), [255, 0, 0]);

    let folder = Folder::new();
    let photo = RgbImage::from_fn(64, 64, |x, y| {
        Rgb([4 * x as u8, 4 * y as u8, hash(x ^ y << 8) as u8 / 8])
    });
    folder.put("my photo.png", encoded(photo, ImageFormat::Png));
    folder.put(
        "a.mtl",
        "newmtl Mat #1\nKd 0\nKs 1\nmap_Kd my photo.png\nnewmtl pane\nKd 0 1 0\nd 0.3",
    );
    let pane = "v 0 0 1\nv 1 0 1\nv 0 1 1\nusemtl pane\nf 5 6 7";
    let wall = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl Mat #1\nf 1/1 2/2 3/3 4/4";
    let world = folder.open("a.obj", format!("mtllib a.mtl\n{wall}\n{pane}")).unwrap();
    for (x, y) in [(3, 5), (120, 9), (60, 125)] {
        let [red, green, _] = color_at(&world, [x, y, 0]).map(u32::from);
        assert!(
            red.abs_diff(2 * x) < 24 && green.abs_diff(254 - 2 * y) < 24,
            "{x} {y}: {red} {green}"
        );
    }
    let glass = world.materials.form(world.cells.get([9, 9, 127].into())).unwrap();
    assert_eq!((color_at(&world, [9, 9, 127]), glass.traits.opacity), ([0, 255, 0], 0.35));
}

#[test]
fn a_glb_export_comes_back_with_its_cells_colours_glass_and_glow() {
    let (folder, mut world) = (Folder::new(), empty([31, 9, 9]));
    for (material, x) in [("wood", 4), ("ice", 15), ("lava", 26)] {
        world.fill(material, ball([x, 4, 4], 4.0));
    }
    let back = model("glb", folder.saved(&world, "a.glb"), "height = 9").unwrap();
    for ((cell, before), after) in world.cells.iter().zip(back.cells.codes()) {
        let [a, b] = [(&world, before), (&back, *after)]
            .map(|(of, code)| &of.materials.form(code).unwrap().traits);
        assert_eq!((a.opacity, a.glow), (b.opacity, b.glow), "{cell}");
    }
    let [red, _, blue] = color_at(&back, [26, 4, 4]);
    assert!(red > 200 && blue < 90);
}

#[test]
fn a_gltf_scene_places_its_instances_and_poses_its_skins() {
    let mut root = gltf(&sphere(24));
    root["nodes"] = json!([
        { "children": [1, 2], "scale": [1, 2, 1], "rotation": [0, 0.5_f32.sqrt(), 0, 0.5_f32.sqrt()] },
        { "mesh": 0 },
        { "mesh": 0, "translation": [4, 0, 0] },
        { "mesh": 0, "translation": [0, 99, 0] },
    ]);
    assert_eq!(
        model("gltf", root.to_string(), "height = 20").unwrap().cells.size(),
        [10, 20, 30].into()
    );

    // Every vertex follows joint 0 with a weight of 1, and the node's own transform is ignored.
    let (mut root, count) = (gltf(&sphere(8)), 8 * 8 * 6);
    root["nodes"] = json!([{ "mesh": 0, "skin": 0, "scale": [9, 1, 1] }, { "scale": [1, 1, 3] }]);
    (root["scenes"][0]["nodes"], root["skins"]) = (json!([0, 1]), json!([{ "joints": [1] }]));
    root["meshes"][0]["primitives"][0]["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 });
    let mut push = |list: &str, item| root[list].as_array_mut().unwrap().push(item);
    push(
        "buffers",
        json!({ "byteLength": 4 * count, "uri": data_uri(&[255, 0, 0, 0].repeat(count)) }),
    );
    push("bufferViews", json!({ "buffer": 1, "byteLength": 4 * count }));
    push("accessors", json!({ "componentType": 5121, "type": "VEC4", "count": count }));
    push(
        "accessors",
        json!({ "bufferView": 1, "componentType": 5121, "normalized": true, "type": "VEC4", "count": count }),
    );
    assert_eq!(
        model("gltf", root.to_string(), "height = 8").unwrap().cells.size(),
        [8, 8, 24].into()
    );
}

#[test]
fn a_mesh_reads_nothing_outside_its_own_folder() {
    let (folder, triangles) = (Folder::new(), sphere(4));
    std::fs::create_dir_all(folder.path("in/sub")).unwrap();
    let outside = folder.put("data.bin", bytemuck::cast_slice(&triangles));
    folder.put("in/sub/my data.bin", bytemuck::cast_slice(&triangles));
    let with = |list: &str, uri: &str| {
        let mut root = gltf(&triangles);
        root["meshes"][0]["primitives"][0]["material"] = 0.into();
        root["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
        (root["textures"], root["images"]) =
            (json!([{ "source": 0 }]), json!([{ "uri": "none.png" }]));
        root[list][0]["uri"] = uri.into();
        folder.open("in/a.gltf", root.to_string())
    };
    with("buffers", "sub/../sub/my%20data.bin").unwrap();
    let (absolute, url) = (outside.to_str().unwrap(), format!("file://{}", outside.display()));
    let mut escapes =
        vec!["../data.bin", "sub/%2e%2e/..%2Fdata.bin", "..\\data.bin", absolute, &url];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("in/link.bin")).unwrap();
        escapes.push("link.bin");
    }
    for uri in escapes {
        assert_refused(with("buffers", uri), "outside its own folder");
        assert_refused(with("images", uri), "outside its own folder");
    }
    folder.put("red.mtl", "newmtl red\nKd 1 0 0");
    let mut inputs = Inputs::default();
    let world =
        inputs.track(|| folder.open("in/a.obj", format!("mtllib ../red.mtl\nusemtl red\n{CUBE}")));
    assert_eq!(color_at(&world.unwrap(), [0; 3]), [184; 3]);
    assert!(inputs.take_warnings()[0].contains("outside its own folder"));
}

#[test]
fn a_mesh_that_is_broken_or_too_large_is_refused_with_its_cause() {
    let changed = |pointer: &str, value| {
        let mut root = gltf(&sphere(4));
        (root["extensionsRequired"], root["nodes"][0]["children"]) = (json!([]), json!([]));
        *root.pointer_mut(pointer).unwrap() = value;
        root.to_string().into_bytes()
    };
    let mut claim = binary_stl(&sphere(4), 0);
    claim[80..84].fill(0xff);
    let layers = format!("{CUBE}{}", "f 1 2 3 4\n".repeat(3000));
    let unbacked = json!({ "componentType": 5126, "type": "VEC3", "count": 1_u64 << 50 });
    for (extension, file, keys, cause) in [
        ("obj", "v 0 0 0\n\nv 1 zero 0".into(), "", "line 3 has a position parse error"),
        ("obj", "v 0 0 0\nf 1 2 3".into(), "", "index out of bounds"),
        ("obj", "v 0 0 0".into(), "", "it has no triangles"),
        ("obj", CUBE.replace("1 1 1", "1 nan 1").into(), "", "it has a vertex at"),
        ("obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3".into(), "height = 9", "it is flat"),
        ("obj", CUBE.into(), "height = 9000", "too large"),
        ("obj", CUBE.into(), "inside = 'water'", "`inside` needs `hollow`"),
        ("obj", layers.into(), "", "its triangles cover"),
        ("stl", claim, "", "it claims 4294967295 triangles, and holds 32"),
        ("stl", "solid\nfacet\nvertex 0 0 0\nendfacet".into(), "", "line 4 ends a facet of 1"),
        ("gltf", changed("/accessors/0", unbacked), "", "too large"),
        ("gltf", changed("/accessors/0/count", json!(999)), "", "999 are claimed"),
        ("gltf", changed("/nodes/0/children", json!([0])), "", "in a cycle"),
        ("gltf", changed("/nodes/0/mesh", json!(7)), "", "it has no mesh 7"),
        ("gltf", changed("/buffers/0/uri", json!("gone.bin")), "", "gone.bin"),
        (
            "gltf",
            changed("/extensionsRequired", json!(["KHR_draco_mesh_compression"])),
            "",
            "draco",
        ),
        ("vox", crate::models::vox(vec![]), "height = 9", "are for meshes"),
    ] {
        assert_refused(model(extension, file, keys), cause);
    }
}

#[test]
fn a_mesh_is_a_stamp_and_takes_a_models_keys_from_the_command_line() {
    let (folder, mut world) = (Folder::new(), empty([20, 9, 9]));
    let red = folder.put("red.stl", binary_stl(&sphere(16), 0x8000 | 31 << 10));
    let stamp =
        |keys| format!("[[edit]]\ntick = 0\nstamp = {{ file = 'red.stl', height = 9, {keys} }}\n");
    let path =
        folder.put("e.toml", stamp("at = [0, 0, 0]") + &stamp("at = [10, 0, 0], material = 'ice'"));
    let edits = Edits::read_for(&path, &mut world, &OpenOptions::default()).unwrap();
    let mut sandbox = crate::common::start(world);
    edits.apply_due(&mut sandbox).unwrap();
    let world = sandbox.world().unwrap();
    assert_eq!((color_at(&world, [4; 3]), world.count("ice")), ([255, 0, 0], world.count("paint")));

    let set = ["model.height=9", "model.material=ice"].map(String::from).into();
    let alone = World::open(red, &OpenOptions { set, ..OpenOptions::default() }).unwrap();
    assert_eq!((alone.cells.size().y, alone.count("ice")), (9, world.count("ice")));
}
