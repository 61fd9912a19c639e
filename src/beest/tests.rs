//! Conservation in free flight, which needs the nodes' masses to be checked from outside.

use glam::{DVec3, UVec3};

use super::*;

struct Void;

impl Ground for Void {
    fn world_size(&self) -> UVec3 {
        UVec3::splat(100_000)
    }

    fn footing_inside(&self, _: UVec3) -> Footing {
        Footing::Open
    }
}

/// Momentum, angular momentum and energy, summed over the nodes with velocities taken from where
/// they are an instant before and after. None of the mass matrix comes into the sums.
fn totals(beest: &Beest) -> (DVec3, DVec3, f64) {
    const INSTANT: f64 = 1e-5;
    let anatomy = &beest.body.anatomy;
    let (motion, speeds) = (beest.state.motion, beest.state.motion.speeds(&beest.body.inertia));
    let [before, after] = [-INSTANT, INSTANT].map(|secs| {
        let mut moved = beest.clone();
        moved.state.motion.position = motion.velocity * secs;
        moved.state.motion.world_from_body *= DQuat::from_scaled_axis(speeds.truncate() * secs);
        moved.state.motion.crank += speeds.w * secs;
        Posed::new(&moved)
    });
    let flywheel = 0.5 * anatomy.flywheel * speeds.w * speeds.w;
    anatomy.nodes.iter().fold(
        (DVec3::ZERO, DVec3::ZERO, flywheel),
        |(linear, angular, energy), node| {
            let (from, to) = (before.node(node).at, after.node(node).at);
            let velocity = (to - from) / (2.0 * INSTANT);
            let momentum = velocity * node.kg;
            (
                linear + momentum,
                angular + from.midpoint(to).cross(momentum),
                energy + 0.5 * momentum.dot(velocity),
            )
        },
    )
}

#[test]
fn free_flight_keeps_momentum_angular_momentum_and_energy() {
    for linkage in Linkage::built_in_names() {
        let spec =
            BeestSpec { bearing_friction: 0.0, height: 5000.0, ..BeestSpec::at(5000.0, 5000.0) };
        let mut beests = [Beest::new(&spec, Linkage::load(linkage, "").unwrap(), &Void).unwrap()];
        let momenta = beests[0].body.inertia.matrix(0.0).value * glam::dvec4(0.4, -0.7, 0.5, 8.0);
        let motion = &mut beests[0].state.motion;
        motion.velocity = DVec3::new(3.0, 1.0, -2.0);
        (motion.angular_momentum, motion.crank_momentum) = (momenta.truncate(), momenta.w);

        let (linear, angular, energy) = totals(&beests[0]);
        let mut drift = DVec3::ZERO;
        for _ in 0..60 {
            advance(&mut beests, &[&Void], &Surroundings::SPACE, 1.0);
            let now = totals(&beests[0]);
            let errors = [now.0.distance(linear), now.1.distance(angular), (now.2 - energy).abs()];
            drift = drift
                .max(DVec3::from(errors) / DVec3::new(linear.length(), angular.length(), energy));
        }
        println!("{linkage}: drifts of {drift:?} after {:.1} turns", beests[0].crank_turns());
        assert!(drift.max_element() < 0.001, "{linkage} drifts by {drift}");
        assert!(beests[0].crank_turns().abs() > 30.0);
    }
}
