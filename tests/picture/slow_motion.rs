//! Pictures between two ticks.

use glam::DVec3;
use zandbak::{BeestSpec, Blast, Flow, Frame, Linkage, Sandbox, Source, View};

use crate::common::*;
use crate::{floored, view};

fn difference(a: &Frame, b: &Frame) -> u32 {
    a.color.iter().zip(b.color.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}

/// A lag of a whole tick is nearly the tick before, and one of half a tick is like neither.
fn assert_lags(what: &str, mut sandbox: Sandbox, ticks: u64) {
    let view = View { hour: Some(12.0), ..view([32.0, 26.0, 85.0], [32.0, 24.0, 0.0]) };
    sandbox.step(ticks).unwrap();
    let before = sandbox.render(&view).unwrap();
    sandbox.step(1).unwrap();
    let [after, halfway, back] =
        [0.0, 0.5, 1.0].map(|lag| sandbox.render(&View { lag, ..view.clone() }).unwrap());
    let whole = difference(&before, &after);
    let shares = [(&before, &back), (&before, &halfway), (&halfway, &after)]
        .map(|(a, b)| 100 * difference(a, b) / whole);
    assert!(
        shares[0] < 40 && shares[1..].iter().all(|it| (35..90).contains(it)),
        "{what}: {shares:?}"
    );
}

#[test]
fn what_flies_falls_bursts_and_walks_is_drawn_between_two_ticks() {
    let mut world = floored("wall");
    let gun = Source::new(Flow::Emit(world.id("sand")), ball([18, 24, 56], 0.0));
    let velocity = Some(DVec3::new(4.0, 1.5, -1.0));
    world.state.sources.push(Source { velocity, until: Some(1), ..gun });
    assert_lags("a thrown grain", start(world), 6);

    let mut world = floored("wall");
    world.fill("sand", cuboid([20, 46, 56], [44, 47, 57]));
    assert_lags("falling sand", start(world), 20);

    let mut blasted = start(floored("wall"));
    blasted.blast(&Blast { at: [32, 14, 32].into(), radius: 10.0 }).unwrap();
    assert_lags("a blast", blasted, 4);

    let mut world = floored("wall");
    let spec = BeestSpec { scale: 0.4, height: 22.0, ..BeestSpec::at(32.0, 32.0) };
    world.add_beest(&spec, Linkage::load("jansen", "").unwrap()).unwrap();
    assert_lags("a beest", start(world), 14);
}
