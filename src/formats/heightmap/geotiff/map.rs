//! The scale of the map that a GeoTIFF is placed on.

use glam::{DVec2, UVec2};
use tiff::tags::Tag;

use super::Decoder;
use crate::formats::heightmap::spacing;

/// Keys of the GeoKey directory, and EPSG's codes for their values.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const PROJECTION: u16 = 3072;
const WEB_MERCATOR: u16 = 3857;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_UNIT: u16 = 4099;
const FEET: [u16; 2] = [9002, 9003];

/// The distance between its stored columns and between its rows, in the units of its heights.
pub fn spacing(decoder: &mut Decoder, size: UVec2) -> Option<DVec2> {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |wanted: u16| {
        let mut entries = directory.as_chunks().0.iter().skip(1);
        entries.find_map(|&[key, place, _, value]| (key == wanted && place == 0).then_some(value))
    };
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    let [matrix, scale, ties] =
        [Tag::ModelTransformationTag, Tag::ModelPixelScaleTag, Tag::ModelTiepointTag]
            .map(&mut numbers);
    // A step along a row and one down a column, each east and north, and the north of the first pixel.
    let (steps, north) = match (&matrix[..], &scale[..], &ties[..]) {
        (&[a, b, _, _, c, d, _, north, ..], ..) => ([[a, c], [b, d]], north),
        (_, &[east, south, ..], &[_, row, _, _, north, ..]) => {
            ([[east, 0.0], [0.0, -south]], north + row * south)
        }
        (_, &[east, south, ..], _) => ([[east, 0.0], [0.0, -south]], 0.0),
        _ => return None,
    };
    let middle = north + DVec2::new(steps[0][1], steps[1][1]).dot(size.as_dvec2() / 2.0);
    let metres_in =
        |unit: Option<u16>| if unit.is_some_and(|of| FEET.contains(&of)) { 0.3048 } else { 1.0 };
    let in_metres = |step: DVec2| match (key(MODEL_TYPE), key(PROJECTION)) {
        (Some(GEOGRAPHIC), _) => spacing::of_degrees(step, middle),
        (_, Some(WEB_MERCATOR)) => spacing::of_mercator(step, middle),
        _ => step * metres_in(key(LINEAR_UNIT)),
    };
    let lengths = steps.map(|step| in_metres(step.into()).length());
    Some(DVec2::from(lengths) / metres_in(key(VERTICAL_UNIT).or(key(LINEAR_UNIT))))
}
