use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma, LumaA};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;
use zandbak::{OpenOptions, World};

use crate::Folder;
use crate::common::WorldExt;

/// Rises by one with each column and by two with each row, from 0 to 25.
fn ramp() -> GrayImage {
    GrayImage::from_fn(16, 6, |x, y| Luma([(x + 2 * y) as u8]))
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn ramp_of<T>(value: impl Fn(u8) -> T) -> Vec<T> {
    ramp().iter().copied().map(value).collect()
}

macro_rules! tiff {
    ($kind:ident, $samples:expr $(, $tag:ident = $value:expr)*) => {{
        let mut bytes = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
        #[allow(unused_mut, reason = "only some have tags")]
        let mut image = encoder.new_image::<colortype::$kind>(16, 6).unwrap();
        $(image.encoder().write_tag(Tag::$tag, $value).unwrap();)*
        image.write_data(&$samples).unwrap();
        bytes.into_inner()
    }};
}

pub fn float_tiff() -> Vec<u8> {
    tiff!(Gray32Float, ramp_of(|level| f32::from(level) * 0.125 - 1.5))
}

fn heights(name: &str, bytes: &[u8], size: [u32; 3]) -> Vec<Vec<u32>> {
    let folder = Folder::new();
    folder.put(name, bytes);
    let scene = format!("size = {size:?}\nterrain = {{ heightmap = '{name}', height = 26 }}");
    folder.open("a.toml", scene).unwrap().heights("sand")
}

#[test]
fn every_kind_of_image_gives_the_same_ground() {
    let narrow = ImageBuffer::<Luma<u16>, _>::from_raw(16, 6, ramp_of(|v| 300 + u16::from(v)));
    let gray = DynamicImage::from(ramp());
    let reversed: Vec<u16> = (0..768).map(|index| (255 - index % 256) * 257).collect();
    let with_a_hole = ramp_of(|level| if level == 1 { -32768 } else { i16::from(level) - 9 });
    let files = [
        ("gray.png", encoded(ramp(), ImageFormat::Png)),
        ("narrow16.PNG", encoded(narrow.unwrap(), ImageFormat::Png)),
        ("rgba16.png", encoded(gray.to_rgba16(), ImageFormat::Png)),
        ("alpha.png", encoded(gray.to_luma_alpha8(), ImageFormat::Png)),
        ("rgb.tiff", encoded(gray.to_rgb8(), ImageFormat::Tiff)),
        ("float.tif", float_tiff()),
        ("hole.tiff", tiff!(Gray32Float, ramp_of(|v| if v == 1 { f32::MIN } else { v.into() }))),
        ("double.tif", tiff!(Gray64Float, ramp_of(f64::from))),
        ("hole.tif", tiff!(GrayI16, with_a_hole, GdalNodata = "-32768")),
        (
            "palette.tif",
            tiff!(
                Gray8,
                ramp_of(|v| 255 - v),
                PhotometricInterpretation = 3_u16,
                ColorMap = &reversed[..]
            ),
        ),
    ];
    for (name, bytes) in files {
        let mut expected = ramp_of(|level| u32::from(level) + 1);
        expected[1] -= u32::from(name.starts_with("hole"));
        assert_eq!(heights(name, &bytes, [16, 30, 6]).concat(), expected, "{name}");
    }
    let lossy = heights("a.jpeg", &encoded(ramp(), ImageFormat::Jpeg), [16, 30, 6]).concat();
    assert!(
        lossy.iter().zip(ramp_of(u32::from)).all(|(height, level)| height.abs_diff(level + 1) <= 2)
    );
}

#[test]
fn a_small_image_is_resampled_smoothly() {
    let step = GrayImage::from_raw(2, 1, vec![0, 255]).unwrap();
    let row = heights("a.png", &encoded(step, ImageFormat::Png), [100, 30, 3]).remove(1);
    assert_eq!((row[0], row[99]), (1, 26));
    assert!(row.windows(2).all(|pair| (pair[0]..=pair[0] + 1).contains(&pair[1])), "{row:?}");
}

#[test]
fn a_constant_image_is_a_flat_plain() {
    let image = GrayImage::from_pixel(7, 5, Luma([200]));
    let world = Folder::new().open("a.png", encoded(image, ImageFormat::Png)).unwrap();
    assert_eq!(world.heights("sand"), vec![vec![1; 7]; 5]);
}

#[test]
fn a_heightmap_by_itself_has_columns_along_x_and_takes_a_size() {
    let folder = Folder::new();
    let path = folder.put("a.png", encoded(ramp(), ImageFormat::Png));
    let heights = World::open(path, &OpenOptions::sized([32, 20, 9])).unwrap().heights("sand");
    assert_eq!([heights[0][0], heights[0][31], heights[8][0], heights[8][31]], [1, 6, 5, 10]);
}

/// GDAL wrote these. Each is 32x18, with `1000 + x + z` in its western half and no data in the other.
#[test]
fn areas_with_no_data_lie_at_the_bottom_and_north_is_up() {
    let mut expected = vec![vec![1; 32]; 18];
    for (z, row) in (0..).zip(&mut expected) {
        (0..).zip(&mut row[..16]).for_each(|(x, height)| *height = 1 + x + z);
    }
    let files = std::fs::read_dir("tests/data/geotiff").unwrap().map(|file| file.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().unwrap() == "tif").collect();
    assert!(files.len() >= 10);
    for path in files {
        let scene =
            format!("size = [32, 40, 18]\nterrain = {{ heightmap = {path:?}, height = 33 }}");
        assert_eq!(crate::scene(&scene).heights("sand"), expected, "{path:?}");
    }
}

#[test]
fn a_transparent_area_does_not_flatten_the_rest_and_unused_alpha_hides_nothing() {
    let image = |is_clear: fn(u32, u32) -> bool| {
        let pixel = |x, y| match (x, y) {
            (1, 0) => LumaA([0, 0]),
            _ => LumaA([200 + ramp()[(x, y)][0], if is_clear(x, y) { 0 } else { 128 }]),
        };
        encoded(ImageBuffer::<LumaA<u8>, _>::from_fn(16, 6, pixel), ImageFormat::Png)
    };
    let mut expected = ramp_of(|level| u32::from(level) + 1);
    expected[1] = 1;
    assert_eq!(heights("a.png", &image(|_, _| false), [16, 30, 6]).concat(), expected);
    assert_eq!(heights("a.png", &image(|_, _| true), [16, 30, 6])[0][..2], [23, 1]);
}

#[test]
fn a_tiff_is_turned_as_a_viewer_turns_it() {
    for tag in 1..=8 {
        let mut turned = DynamicImage::from(ramp());
        turned.apply_orientation(Orientation::from_exif(tag).unwrap());
        let file = tiff!(Gray8, ramp_of(|level| level), Orientation = u16::from(tag));
        let expected: Vec<_> =
            turned.as_bytes().iter().map(|&level| u32::from(level) + 1).collect();
        assert_eq!(
            heights("a.tif", &file, [turned.width(), 30, turned.height()]).concat(),
            expected
        );
    }
}
