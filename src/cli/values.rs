//! Parsers for the values of options.

use std::ops::RangeInclusive;
use std::str::FromStr;

use zandbak::glam::{UVec2, UVec3, Vec3};

/// WebGPU's default limit on a texture's side.
const MAX_PIXELS_A_SIDE: u32 = 8192;

pub fn size(text: &str) -> Result<UVec3, String> {
    numbers(text)
        .map(UVec3::from_array)
        .ok_or("write three whole numbers, as in 256x128x256".into())
}

pub fn resolution(text: &str) -> Result<UVec2, String> {
    let sides = numbers(text).ok_or("write two whole numbers, as in 1280x720")?;
    let is_drawable = sides.iter().all(|side| (1..=MAX_PIXELS_A_SIDE).contains(side));
    is_drawable.then(|| sides.into()).ok_or(format!("each side must be 1 to {MAX_PIXELS_A_SIDE}"))
}

pub fn point(text: &str) -> Result<Vec3, String> {
    let point = numbers(text).map(Vec3::from_array);
    let is_near = |point: &Vec3| point.abs().cmple(Vec3::splat(1e6)).all();
    point.filter(is_near).ok_or("write three numbers up to a million, as in 300,150,-40".into())
}

pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or(format!("write a number from {} to {}", range.start(), range.end()))
    }
}

fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let parts = text.trim_matches(['[', ']']).split(['x', 'X', '×', ',']);
    parts.map(|part| part.trim().parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}
