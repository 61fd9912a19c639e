//! Parsers for the values of options.

use std::ops::RangeInclusive;
use std::str::FromStr;

use zandbak::glam::{UVec2, UVec3, Vec3};

pub fn size(text: &str) -> Result<UVec3, String> {
    numbers(text)
        .map(UVec3::from_array)
        .ok_or("write three whole numbers, as in 256x128x256".into())
}

pub fn resolution(text: &str) -> Result<UVec2, String> {
    numbers(text).map(UVec2::from_array).ok_or("write two whole numbers, as in 1280x720".into())
}

pub fn point(text: &str) -> Result<Vec3, String> {
    numbers(text).map(Vec3::from_array).ok_or("write three numbers, as in 300,150,-40".into())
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
