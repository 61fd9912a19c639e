//! Surveys' files of heights, and terrain that is true to them.

use std::io::Cursor;

use glam::UVec3;
use image::{ImageFormat, Rgb, RgbImage};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;
use zandbak::internal::formats::Outputs;
use zandbak::internal::text::Inputs;
use zandbak::{OpenOptions, World};

use crate::common::WorldExt;
use crate::grids::npy;
use crate::heightmaps::encoded;
use crate::{Folder, assert_refused};

/// Heights in metres, by row: 600 from the lowest to the highest, and like no turn or mirror of itself.
const METRES: [[u16; 3]; 3] = [[100, 400, 700], [200, 300, 500], [100, 100, 600]];
const CELLS: [[u32; 3]; 3] = [[1, 4, 7], [2, 3, 5], [1, 1, 6]];

fn numbers<const N: usize>(bytes: impl Fn(u16) -> [u8; N]) -> Vec<u8> {
    METRES.as_flattened().iter().flat_map(|&metres| bytes(metres)).collect()
}

pub fn r16() -> Vec<u8> {
    numbers(u16::to_le_bytes).repeat(9)
}

pub fn asc(keys: &str) -> Vec<u8> {
    let rows = METRES.map(|row| row.map(|metres| format!("{metres}.000")).join(" "));
    format!("NCOLS 3\r\nnrows  3\r\n{keys}\r\n {}\r\n", rows.join("\r\n")).into()
}

fn tile(number: impl Fn(u32) -> u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let [_, color @ ..] = number(METRES[y as usize][x as usize].into()).to_be_bytes();
        Rgb(color)
    };
    encoded(RgbImage::from_fn(3, 3, pixel), ImageFormat::Png)
}

fn geotiff(step: f64, north: f64, keys: &[[u16; 2]]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<colortype::Gray16>(3, 3).unwrap();
    let entries = keys.iter().flat_map(|&[key, value]| [key, 0, 1, value]);
    let directory = Vec::from_iter([1, 1, 0, keys.len() as u16].into_iter().chain(entries));
    image.encoder().write_tag(Tag::GeoKeyDirectoryTag, &directory[..]).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[step, step, 0.0][..]).unwrap();
    image
        .encoder()
        .write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 9.0, north, 0.0][..])
        .unwrap();
    image.write_data(METRES.as_flattened()).unwrap();
    file.into_inner()
}

/// A TIFF of one strip, compressed as GDAL's `COMPRESS=ZSTD` does.
fn zstd_tiff() -> Vec<u8> {
    let strip = zstd::encode_all(&numbers(u16::to_le_bytes)[..], 1).unwrap();
    let tags = [
        (256, 3),
        (257, 3),
        (258, 16),
        (259, 50_000),
        (262, 1),
        (273, 110),
        (278, 3),
        (279, strip.len() as u32),
    ];
    let entry = |(tag, value): (u32, u32)| [tag | 4 << 16, 1, value].map(u32::to_le_bytes).concat();
    [&b"II*\0\x08\0\0\0\x08\0"[..], &tags.map(entry).concat(), &[0; 4], &strip].concat()
}

fn terrain(name: &str, file: &[u8], keys: &str) -> Result<World, String> {
    let folder = Folder::new();
    folder.put(name, file);
    folder.open(
        "a.toml",
        format!("terrain.heightmap = '{name}'\n{}", keys.replace("; ", "\nterrain.")),
    )
}

#[test]
fn every_format_of_elevation_gives_the_same_ground() {
    let floats = |order: fn(f32) -> [u8; 4]| numbers(|metres| order(f32::from(metres) - 500.5));
    let by_column = (0..9).flat_map(|at| i64::from(METRES[at % 3][at / 3]).to_le_bytes());
    let mut with_void = numbers(u16::to_be_bytes);
    with_void[..2].copy_from_slice(&i16::MIN.to_be_bytes());
    let no_data = String::from_utf8(asc("NODATA_value -1")).unwrap().replacen("100.000", "-1", 1);
    for (name, file, keys) in [
        ("a.r16", numbers(u16::to_le_bytes), ""),
        ("a.RAW", floats(f32::to_be_bytes), "; sample = 'f32'; byte_order = 'big'"),
        ("a.hgt", with_void, ""),
        ("a.asc", no_data.replace('.', ",").into(), ""),
        ("a.npy", npy("<f4", false, "(3, 3)", &floats(f32::to_le_bytes)), ""),
        ("a.npy", npy("<i8", true, "(3, 3)", &Vec::from_iter(by_column)), ""),
        ("a.tif", zstd_tiff(), ""),
        ("a.png", tile(|metres| (metres + 10_000) * 10), "; encoding = 'terrain-rgb'"),
        ("a.png", tile(|metres| (metres + 32_768 - 300) * 256), "; encoding = 'Terrarium'"),
    ] {
        let world = terrain(name, &file, &format!("size = [3, 9, 3]; height = 7{keys}")).unwrap();
        assert_eq!(world.heights("sand"), CELLS, "{name}{keys}");
    }
    let wide =
        terrain("a.raw", &numbers(u16::to_le_bytes)[..12], "; columns = 3; height = 7").unwrap();
    assert_eq!(wide.heights("sand"), CELLS[..2]);
}

#[test]
fn a_terrain_keeps_its_proportions_where_its_scale_is_known() {
    // At 60° a degree of longitude is half of one of latitude.
    let degrees = 200.0 / 111_319.5;
    let (square, narrow) = ([3, 7, 3], [3, 7, 6]);
    for (name, file, keys, [x, y, z]) in [
        ("a.asc", asc("cellsize 100"), "", square),
        ("a.asc", asc(&format!("xllcorner 9\nyllcorner 60\ncellsize {degrees}")), "", narrow),
        ("a.tif", geotiff(100.0, 5e6, &[[1024, 1]]), "", square),
        ("a.tif", geotiff(100.0 / 0.3048, 5e6, &[[3076, 9002], [4099, 9001]]), "", square),
        ("a.tif", geotiff(200.0, 8.4e6, &[[3072, 3857]]), "", square),
        ("a.tif", geotiff(degrees, -60.0, &[[1024, 2]]), "", narrow),
        (
            "a.png",
            tile(|metres| (metres + 10_000) * 10),
            "; encoding = 'terrain-rgb'; spacing = 100",
            square,
        ),
    ] {
        let world =
            terrain(name, &file, &format!("size = [3, 9, 12]; exaggeration = 1{keys}")).unwrap();
        let (low, high) = world
            .places("sand")
            .into_iter()
            .fold((UVec3::MAX, UVec3::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        assert_eq!(high + 1 - low, UVec3::new(x, y, z), "{name}");
    }
    // Three samples span 167 km from north to south, and half of that from west to east.
    let tile = terrain(
        "s60e009.HGT",
        &numbers(u16::to_be_bytes),
        "size = [60, 40, 60]; exaggeration = 100",
    );
    let heights = tile.unwrap().heights("sand");
    assert_eq!((heights[0].iter().filter(|&&top| top > 0).count(), heights[0][44]), (30, 23));
}

#[test]
fn a_terrain_is_a_layer_of_one_material_over_another() {
    let world = terrain("a.asc", &asc(""), "; height = 7; under = 'stone'; depth = 2").unwrap();
    assert_eq!(world.heights("sand"), CELLS);
    assert_eq!(world.heights("stone"), CELLS.map(|row| row.map(|top| top.saturating_sub(2))));
}

#[test]
fn elevation_that_is_broken_or_needs_a_key_says_so() {
    for (name, file, keys, cause) in [
        ("a.r16", vec![1; 24], "", "24 bytes are not a square of 16-bit numbers"),
        ("a.r16", vec![1; 24], "; columns = 5", "not rows of 5"),
        ("a.r16", r16(), "; exaggeration = 1", "needs `spacing`"),
        ("a.r16", r16(), "; encoding = 'terrarium'", "for a PNG or a TIFF"),
        ("a.asc", asc("cellsize 1"), "size = [3, 9, 3]; exaggeration = 1", "601 cells high"),
        ("a.asc", asc("cellsize 1"), "; exaggeration = 1; height = 3", "leave `height` out"),
        ("a.asc", asc(""), "; columns = 3", "are for .r16 and .raw"),
        ("a.asc", asc("5 x"), "", "line 3 holds x"),
        ("a.asc", asc("5"), "", "past the 9 heights"),
        ("a.asc", "ncols 60000\nnrows 60000\n1".into(), "", "too large"),
        ("a.npy", npy("<c8", false, "(1, 1)", &[0; 8]), "", "has dtype <c8"),
        ("a.npy", npy("|u1", false, "(1, 1, 1)", &[0]), "", "has two dimensions"),
    ] {
        assert_refused(terrain(name, &file, keys), cause);
    }
}

#[test]
fn a_mask_is_a_model_and_no_save_replaces_it_or_a_heightmap() {
    let folder = Folder::new();
    let mask = folder.put("mask.npy", npy("|b1", false, "(2, 1, 3)", &[0, 0, 0, 0, 0, 1]));
    let world =
        folder.open("a.toml", "model = [{ file = 'mask.npy', material = 'wood' }]").unwrap();
    assert_eq!(world.places("wood"), [UVec3::new(1, 0, 2)]);
    let heights = folder.put("dem.npy", npy("|u1", false, "(1, 2)", &[3, 4]));
    for (path, material) in [(mask, "paint"), (heights, "sand")] {
        let mut inputs = Inputs::default();
        assert!(inputs.open_world(&path, &OpenOptions::default()).unwrap().count(material) > 0);
        assert!(Outputs::sparing(&inputs).save(&path).is_err());
    }
}
