//! Files that are cut, corrupt, misnamed or hostile.

use image::{GrayImage, ImageFormat, Luma};
use xxhash_rust::xxh3::xxh3_64;
use zandbak::internal::formats::{FORMATS, zbk};
use zandbak::{OpenOptions, World};
use zandbak_compute::random::{hash, salt};

use crate::elevation::{asc, r16};
use crate::grids::npy;
use crate::heightmaps::{encoded, float_tiff};
use crate::mesh_files::{every_format, sphere};
use crate::models::{group, shape, transform, vox};
use crate::{Folder, assert_refused, scene};

const SCENE: &str = "size = [9, 8, 7]\nterrain = { height = 3 }\nwind.velocity = [1, 0, 2]\n\
    [[fill]]\nmaterial = 'wood'\ncone = { base = [4, 1, 3], height = 5, radius = 3.5 }\nrough = 1\nhollow = 1\n\
    [[group]]\nscatter = { count = 2, min = [0, 0], max = [9, 7] }\nvary = 0.5\n\
    fill = [{ material = 'ice', box = { min = [-1, 0, -1], max = [2, 3, 2] }, taper = [1, 0] }]\n\
    [[source]]\nmaterial = 'water'\nat = [4, 6, 3]\nradius = 1\nrate = 2\n";

/// A good file of each format but scenes.
fn samples(folder: &Folder) -> Vec<(&'static str, Vec<u8>)> {
    let noise = GrayImage::from_fn(24, 24, |x, y| Luma([hash(x * 24 + y) as u8]));
    let graph = vec![
        transform(1, &[]),
        group(&[2, 3]),
        transform(3, &[("_t", "4 5 6"), ("_r", "17")]),
        shape(),
    ];
    let mut samples = vec![
        ("zbk", folder.saved(&scene(SCENE), "sample.zbk")),
        ("npy", folder.saved(&scene(SCENE), "sample.npy")),
        ("vox", vox(graph)),
        ("png", encoded(noise.clone(), ImageFormat::Png)),
        ("jpg", encoded(noise, ImageFormat::Jpeg)),
        ("tif", float_tiff()),
        ("r16", r16()),
        ("hgt", r16()),
        ("asc", asc("cellsize 2")),
        ("glb", folder.saved(&scene(SCENE), "sample.glb")),
    ];
    samples.extend(every_format(&sphere(3)));
    for format in FORMATS.iter().skip(1).filter(|format| format.is_readable()) {
        assert!(
            samples.iter().any(|(of, _)| *of == format.extensions[0]),
            "{} needs a sample",
            format.name
        );
    }
    samples
}

/// A save of this text and these cells, with a correct checksum.
pub fn sealed(contents: &[u8]) -> Vec<u8> {
    let payload = zstd::encode_all(contents, 1).unwrap();
    let numbers = [payload.len() as u64, xxh3_64(&payload)].map(u64::to_le_bytes);
    [&b"ZANDBAK\0"[..], &zbk::VERSION.to_le_bytes(), numbers.as_flattened(), &payload].concat()
}

pub fn unsealed(save: &[u8]) -> Vec<u8> {
    zstd::decode_all(&save[28..]).unwrap()
}

#[test]
fn an_empty_truncated_or_misnamed_file_of_each_format_names_the_cause() {
    let folder = Folder::new();
    assert_refused(folder.open("a.toml", ""), "a.toml: the file is empty");
    for (extension, good) in samples(&folder) {
        let name = format!("a.{extension}");
        folder.open(&name, &good).unwrap();
        assert_refused(folder.open(&name, ""), &format!("{name}: the file is empty"));
        let is_bare = ["r16", "hgt"].contains(&extension);
        assert_refused(
            folder.open(&name, SCENE),
            if is_bare { "not a square" } else { "it is not a" },
        );
        // An OBJ has no end that could be missed.
        for length in
            [3, 20, good.len() / 2, good.len() - 20].into_iter().filter(|_| extension != "obj")
        {
            assert_refused(folder.open(&name, &good[..length]), "truncated");
        }
        if is_bare || ["asc", "obj", "stl", "gltf"].contains(&extension) {
            continue;
        }
        for wrong in ["toml", "zbk", "npy", "vox", "png", "jpg", "tif", "glb", "stl", "r16", "dat"]
        {
            if wrong != extension {
                assert_refused(
                    folder.open(&format!("a.{wrong}"), &good),
                    &format!("name it .{extension}"),
                );
            }
        }
    }
}

#[test]
fn any_changed_bit_of_a_save_is_noticed() {
    let folder = Folder::new();
    let good = folder.saved(&scene(SCENE), "a.zbk");
    for at in (0..40).chain((40..good.len()).step_by(37)) {
        let mut bad = good.clone();
        bad[at] ^= 1 << (at % 8);
        assert!(folder.open("a.zbk", bad).is_err(), "byte {at}");
    }
}

#[test]
fn a_header_that_claims_a_huge_size_is_refused() {
    let folder = Folder::new();
    let save = unsealed(&folder.saved(&scene(SCENE), "a.zbk"));
    let resized = |size: &str| sealed(&[b"{\"size\":", size.as_bytes(), &save[15..]].concat());
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    let mut model = vox(vec![]);
    model[32..44].fill(0x7f);
    for (name, file, cause) in [
        ("a.zbk", resized("[9000,9000,9000]"), "too large"),
        ("a.zbk", resized("[1024,1024,1024]"), "too few cells"),
        ("a.npy", npy("|u1", false, "(100000, 100000, 100000)", &[0; 9]), "too large"),
        ("a.png", png, "too large"),
        ("a.png", encoded(GrayImage::new(1_000_000, 1), ImageFormat::Png), "pixels a side"),
        ("a.vox", model, "too large"),
        (
            "a.toml",
            b"size = [9000, 9000, 9000]".into(),
            "line 1: a world of 9000x9000x9000 cells is too large",
        ),
    ] {
        assert_refused(folder.open(name, file), cause);
    }
}

/// Changes a few bytes, most often near the start, where the structure is.
fn mutated(good: &[u8], case: u64, alphabet: &[u8]) -> Vec<u8> {
    let mut draws = (0..).map(|draw| hash(salt(case, draw)) as usize);
    let mut below = |limit: usize| draws.next().unwrap() % limit;
    let mut bytes = good.to_vec();
    for _ in 0..=below(3) {
        let at = if below(2) == 0 { below(bytes.len().min(250)) } else { below(bytes.len()) };
        match below(8) {
            0 => bytes.insert(at, alphabet[below(alphabet.len())]),
            1 => drop(bytes.remove(at)),
            2 | 3 => bytes[at] ^= 1 << below(8),
            _ => bytes[at] = alphabet[below(alphabet.len())],
        }
    }
    bytes
}

#[test]
fn no_mutation_of_any_format_panics() {
    const BINARY: &[u8] = b"\0\x01\x02\x03\x08\x10\x7f\x80\xff9";
    const TEXT: &[u8] = b"0123456789-.e";
    let cases = std::env::var("ZANDBAK_CASES").map_or(250, |cases| cases.parse().unwrap());
    let folder = Folder::new();
    let samples = samples(&folder);
    let (save, mut opened) = (unsealed(&samples[0].1), 0);
    let gltf = crate::mesh_files::gltf(&sphere(2)).to_string();
    for case in 0..cases {
        let binary =
            samples.iter().map(|(extension, good)| (*extension, mutated(good, case, BINARY)));
        let text = [
            ("toml", mutated(SCENE.as_bytes(), case, TEXT)),
            ("gltf", mutated(gltf.as_bytes(), case, TEXT)),
            ("zbk", sealed(&mutated(&save, case, TEXT))),
        ];
        for (extension, bytes) in binary.chain(text) {
            let name = format!("mutant.{extension}");
            // A mesh fills whatever world it is given.
            let is_mesh = ["obj", "stl", "gltf", "glb"].contains(&extension);
            let options =
                if is_mesh { OpenOptions::sized([12; 3]) } else { OpenOptions::default() };
            match World::open(folder.put(&name, bytes), &options)
                .map_err(|error| format!("{error:#}"))
            {
                Ok(_) => opened += 1,
                Err(message) => assert!(message.contains(&name), "case {case}: {message}"),
            }
        }
    }
    assert!(opened > cases / 2, "the mutants never get past the headers");
}
