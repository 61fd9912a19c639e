//! Refuses a linkage whose parts make no sense, or whose crank cannot complete a turn.

use std::f64::consts::TAU;

use anyhow::{Result, bail, ensure};

use super::place::{NO_SLACK, Placement, Point, place_all};
use super::plan::{MAX_JOINTS, set_of};
use super::{Bar, Definition};

/// The range of lengths within which squares of squares are safe.
const LENGTHS: std::ops::RangeInclusive<f64> = 1e-9..=1e9;
/// Angles at which a turn is checked.
const CHECKS: usize = 1440;
/// How far a bar may be from its length, as a share of it, if it is spare or at a change point.
pub(super) const BAR_TOLERANCE: f64 = 1e-5;

/// Checks each joint and bar, and the crank, by itself.
pub(super) fn check_parts(Definition { joints, bars, centre, tip, .. }: &Definition) -> Result<()> {
    ensure!(
        joints.len() <= MAX_JOINTS,
        "a linkage has at most {MAX_JOINTS} joints, not {}",
        joints.len()
    );
    let mut named = bars.iter().flat_map(|bar| &bar.joints).chain([centre, tip]);
    ensure!(named.all(|joint| *joint < joints.len()), "a bar or the crank has no such joint");
    for joint in joints {
        let is_near = joint.at.length() <= *LENGTHS.end();
        ensure!(is_near, "`{}` is not within {:e} of the origin", joint.name, LENGTHS.end());
    }
    for (index, bar) in bars.iter().enumerate() {
        let ([a, b], length) = (bar.joints.map(|joint| &joints[joint].name), bar.length);
        ensure!(a != b, "a bar joins `{a}` to itself");
        ensure!(LENGTHS.contains(&length), "the bar from `{a}` to `{b}` cannot be {length} long");
        let repeats = bars[..index].iter().any(|other| set_of(other.joints) == set_of(bar.joints));
        ensure!(!repeats, "there are two bars from `{a}` to `{b}`");
    }
    ensure!(joints[*centre].fixed, "the crank's centre, `{}`, must be fixed", joints[*centre].name);
    ensure!(!joints[*tip].fixed, "the crank's tip, `{}`, must not be fixed", joints[*tip].name);
    Ok(())
}

/// Turns the crank once, looking for a joint that jams and for a spare bar that does not fit.
pub(super) fn check_turn(definition: &Definition, placements: &[Placement]) -> Result<()> {
    let name = |joint: usize| &definition.joints[joint].name;
    let mut points = vec![Point::default(); definition.joints.len()];
    let step = TAU / CHECKS as f64;
    for angle in (0..CHECKS).map(|check| check as f64 * step) {
        let slack = place_all(placements, angle, &mut points).amount;
        for &Bar { joints: [a, b], length } in &definition.bars {
            let distance = points[a].at().distance(points[b].at());
            ensure!(
                slack.re <= NO_SLACK || (distance / length - 1.0).abs() < BAR_TOLERANCE,
                "there are too many bars: at {:.2}°, `{}` and `{}` are {distance:.4} apart, not {length}",
                angle.to_degrees(),
                name(a),
                name(b),
            );
        }
        // A jam narrower than a step hides where the slack is least.
        let ahead = if slack.v2 > 0.0 { (-slack.v1 / slack.v2).clamp(0.0, step) } else { step };
        let mut jam_at = |angle: f64| {
            let slack = place_all(placements, angle, &mut points);
            (slack.amount.re <= NO_SLACK).then_some(slack.joint)
        };
        let suspects = [angle, angle + ahead, angle + step];
        if let Some((mut jammed, joint)) =
            suspects.into_iter().find_map(|at| Some((at, jam_at(at)?)))
        {
            let mut free = angle;
            for _ in 0..30 {
                let middle = 0.5 * (free + jammed);
                *(if jam_at(middle).is_some() { &mut jammed } else { &mut free }) = middle;
            }
            bail!(
                "`{}` jams at {:.2}°, turning counter-clockwise",
                name(joint),
                jammed.to_degrees()
            );
        }
    }
    Ok(())
}
