//! How far apart a map's pixels are on the ground, in the units of its heights.

use std::f64::consts::PI;

use glam::DVec2;

/// The Earth's, as the maps of the web take it.
const RADIUS_METRES: f64 = 6_378_137.0;

/// A step in longitude and in latitude, in metres.
pub fn of_degrees(step: DVec2, latitude: f64) -> DVec2 {
    step * DVec2::new(libm::cos(latitude.to_radians()), 1.0) * RADIUS_METRES * PI / 180.0
}

/// A step in Web Mercator, whose metres are true only at the equator.
pub fn of_mercator(step: DVec2, northing: f64) -> DVec2 {
    step / libm::cosh(northing / RADIUS_METRES)
}
