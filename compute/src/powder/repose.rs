//! The hops that give each powder its angle of repose.
//!
//! A pile is at rest once no grain can hop. Few hops between whole cells have just the slope that is
//! wanted, so each angle gets its own: the best in every 15° of the compass.

use glam::{DVec2, IVec3};

use crate::{Module, PassContext, wgsl};

pub(super) const MODULE: Module = wgsl!("repose.wgsl").with(|context, out| {
    out.code(hops_of(context));
});

/// No hop goes further along an axis, or further down. So none passes a whole chunk.
const LONGEST: i32 = 12;
const DEEPEST: i32 = 30;
/// A slope is in range of its hops from this length on.
const SHORTEST: f64 = 3.0;
/// A hop is as good as one whose slope is this much nearer, in radians, if it is a cell shorter,
/// or a degree nearer to the middle of its sector.
const COST_OF_LENGTH: f64 = 0.001;
const COST_OF_BEARING: f64 = 0.0005;
/// Piles end up a little under the slope of their hops: by this many cells of drop.
const OVERSHOOT: f64 = 0.05;

/// For each of the three sectors from an axis to a diagonal: cells ahead, cells down and cells aside.
fn long_hops(repose: f64) -> [IVec3; 3] {
    let (angle, slope) = (repose.to_radians(), libm::tan(repose.to_radians()));
    [7.5, 22.5, 37.5].map(|middle| {
        let runs = (1..=LONGEST).flat_map(|ahead| (0..=ahead).map(move |aside| (ahead, aside)));
        let costed = runs.filter_map(|(ahead, aside)| {
            let run = DVec2::new(ahead.into(), aside.into());
            let (length, stray) = (run.length(), libm::atan2(run.y, run.x).to_degrees() - middle);
            let drop = (slope * length + OVERSHOOT).round().max(1.0);
            let error = libm::atan2(drop - OVERSHOOT, length) - angle;
            let cost = error.abs() + COST_OF_LENGTH * length + COST_OF_BEARING * stray.abs();
            let fits = (SHORTEST..=LONGEST.into()).contains(&length) && drop <= DEEPEST.into();
            (fits && stray.abs() < 7.51).then_some((cost, IVec3::new(ahead, drop as i32, aside)))
        });
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(IVec3::ONE, |(_, hop)| hop)
    })
}

/// To the next cell along an axis, and along a diagonal. They smooth what the long ones leave.
fn short_hops(repose: f64) -> [IVec3; 2] {
    let slope = libm::tan(repose.to_radians());
    [0, 1].map(|aside| {
        let drop = slope * f64::from(1 + aside).sqrt() - OVERSHOOT;
        IVec3::new(1, drop.ceil() as i32, aside)
    })
}

/// WGSL for `fn hops_of(code: u32) -> vec4u`: for each sector and then for the short hops, a word
/// with two of them, the second mirrored.
fn hops_of(context: &PassContext) -> String {
    let palette = context.grid.palette();
    let states = context.states_in_palette().filter(|it| it.traits.slides());
    let cases = states.map(|state| {
        let (code, repose) = (palette.stored(state.codes.start), state.traits.repose);
        let [a, b, c] = long_hops(repose).map(|hop| [hop, hop * IVec3::new(1, 1, -1)]);
        let pack = |hop: IVec3| ((hop.x + 16) | (hop.z + 16) << 5 | hop.y << 10) as u32;
        let [a, b, c, d] = [a, b, c, short_hops(repose)].map(|[a, b]| pack(a) | pack(b) << 16);
        format!("    found = select(found, vec4u({a}u, {b}u, {c}u, {d}u), code >= {code}u);\n")
    });
    let cases: String = cases.collect();
    format!(
        "fn hops_of(code: u32) -> vec4u {{\n    var found = vec4u();\n{cases}    return found;\n}}"
    )
}

#[cfg(test)]
mod tests {
    use glam::Vec3Swizzles;

    use super::*;
    use crate::materials::Traits;

    #[test]
    fn every_angle_has_long_hops_within_two_degrees_of_it_and_no_short_hop_is_flatter() {
        let (least, most) = Traits::REPOSES.into_inner();
        for repose in (least as i32 * 4..=most as i32 * 4).map(|it| f64::from(it) / 4.0) {
            let angle = |hop: IVec3| f64::from(hop.y).atan2(hop.xz().as_dvec2().length());
            for hop in long_hops(repose) {
                assert!((angle(hop).to_degrees() - repose).abs() < 2.0, "{repose}°: {hop}");
            }
            for hop in short_hops(repose) {
                assert!(angle(hop).to_degrees() > repose - 2.0, "{repose}°: {hop}");
            }
        }
    }
}
