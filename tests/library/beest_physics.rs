//! How a beest moves, on ground that is given as a function. `herd.rs` has it on the live grid.

use glam::{DVec2, DVec3, IVec3, UVec3};
use zandbak::internal::beest::{
    Beest, BeestSpec, Footing, Ground, GroundBox, Linkage, Surroundings, advance,
};
use zandbak::internal::world::dunes;

const SIZE: UVec3 = UVec3::new(1024, 256, 256);
const FLOOR: u32 = 4;
const TICK: f64 = 1.0 / 60.0;

#[derive(Clone, Copy)]
struct Land<F>(F);

impl<F: Fn(UVec3) -> Footing> Ground for Land<F> {
    fn world_size(&self) -> UVec3 {
        SIZE
    }

    fn footing_inside(&self, cell: UVec3) -> Footing {
        self.0(cell)
    }
}

/// A solid floor, and `footing` wherever `is_there`.
fn floor_with(
    footing: Footing,
    is_there: impl Fn(UVec3) -> bool + Copy,
) -> Land<impl Fn(UVec3) -> Footing + Copy> {
    Land(move |cell: UVec3| match cell.y < FLOOR {
        true => Footing::Solid,
        false if is_there(cell) => footing,
        false => Footing::Open,
    })
}

fn floor() -> Land<impl Fn(UVec3) -> Footing + Copy> {
    floor_with(Footing::Open, |_| false)
}

fn usual() -> BeestSpec {
    BeestSpec::at(100.0, 128.0)
}

fn build(spec: &BeestSpec, ground: &impl Ground) -> Beest {
    let linkage = Linkage::load(&spec.linkage, "").expect("a built-in linkage");
    Beest::new(spec, linkage, ground).expect("a sound beest")
}

fn wind(speed: f64) -> Surroundings {
    Surroundings::earth(DVec3::X * speed)
}

/// Runs a beest, and returns how far it went.
fn run(beest: &mut Beest, ground: &impl Ground, wind_speed: f64, secs: f64) -> DVec3 {
    let start = beest.position();
    advance(std::slice::from_mut(beest), &[ground], &wind(wind_speed), secs);
    let moved = beest.position() - start;
    println!(
        "moved {moved:.3} in {:.2} turns, to a tilt of {:.1}° heading {:.1}",
        beest.crank_turns(),
        beest.tilt_deg(),
        beest.heading_deg()
    );
    moved
}

fn walk(spec: &BeestSpec, ground: &impl Ground, wind_speed: f64, secs: f64) -> (Beest, DVec3) {
    let mut beest = build(spec, ground);
    let moved = run(&mut beest, ground, wind_speed, secs);
    (beest, moved)
}

#[test]
fn it_stands_without_creeping_in_a_calm() {
    for walked_secs in [0.0, 3.0, 4.1] {
        let (mut beest, _) = walk(&usual(), &floor(), 6.0, walked_secs);
        run(&mut beest, &floor(), 0.0, 5.0);
        assert!(beest.is_at_rest() && beest.tilt_deg() < 1.0);
        assert!(run(&mut beest, &floor(), 0.0, 10.0).length() < 0.1);
    }
}

#[test]
fn it_walks_downwind_at_the_linkages_stride_and_faster_in_more_wind() {
    let mut slower = 100.0;
    for speed in [6.0, 8.0, 12.0, 18.0] {
        let (beest, moved) = walk(&usual(), &floor(), speed, 20.0);
        assert!(moved.x > slower && moved.z.abs() < 0.1 * moved.x && beest.tilt_deg() < 10.0);
        assert!((beest.stride() - 55.5).abs() < 0.1);
        assert!((moved.x / beest.crank_turns() / 55.5 - 1.0).abs() < 0.1);
        slower = moved.x;
    }
}

#[test]
fn it_walks_backwards_in_a_headwind_and_along_its_heading() {
    let (beest, moved) = walk(&BeestSpec::at(500.0, 128.0), &floor(), -6.0, 20.0);
    assert!(moved.x < -100.0 && beest.crank_turns() < -2.0);
    let motored = BeestSpec { heading: 90.0, motor: Some(0.25), ..usual() };
    let (beest, moved) = walk(&motored, &floor(), 0.0, 4.0);
    assert!((beest.crank_turns() - 1.0).abs() < 0.05 && moved.z < -48.0 && moved.x.abs() < 5.0);
}

#[test]
fn other_builds_walk_too() {
    let linkage = |name: &str| BeestSpec { linkage: name.into(), ..usual() };
    let legs = |legs| BeestSpec { legs, ..usual() };
    let scale = |scale| BeestSpec { scale, ..usual() };
    for spec in [
        linkage("klann"),
        linkage("chebyshev"),
        legs(6),
        legs(8),
        legs(24),
        scale(0.25),
        scale(2.0),
    ] {
        let (beest, moved) = walk(&spec, &floor(), 6.0, 10.0);
        assert!(moved.x > 40.0 && beest.tilt_deg() < 15.0, "{spec:?}");
    }
}

/// Walks it to `x`, and returns how long that took and how far it tilted on the way.
fn cross(beest: Beest, ground: &impl Ground, wind_speed: f64, x: f64) -> (f64, f64) {
    let (mut beests, mut secs, mut worst_tilt) = ([beest], 0.0, 0f64);
    while beests[0].position().x < x && secs < 120.0 {
        advance(&mut beests, &[ground], &wind(wind_speed), 0.1);
        (secs, worst_tilt) = (secs + 0.1, worst_tilt.max(beests[0].tilt_deg()));
    }
    (secs, worst_tilt)
}

#[test]
fn it_crosses_the_dunes_upright() {
    for seed in 0..10 {
        let tops = dunes::heights(SIZE, dunes::default_height(UVec3::splat(512)), seed, DVec2::X);
        let dunes =
            floor_with(Footing::Powder, |cell| cell.y < tops[(cell.z * SIZE.x + cell.x) as usize]);
        let (secs, worst_tilt) = cross(build(&usual(), &dunes), &dunes, 6.0, 500.0);
        println!("seed {seed}: {secs:.0} s, tilting {worst_tilt:.0}°");
        // A slip face alone tilts it by 34°.
        assert!(secs < 60.0 && worst_tilt < 45.0, "seed {seed}");
    }
}

#[test]
fn it_does_not_tread_in_one_place_astride_a_sharp_brink() {
    for skew in [0.0, 0.15, -0.4] {
        let dune = floor_with(Footing::Powder, move |cell| {
            let past_brink = f64::from(cell.x) - 250.0 + skew * (f64::from(cell.z) - 128.0);
            f64::from(cell.y) < 24.0 + (0.4 * past_brink).min(-0.67 * past_brink)
        });
        let (secs, worst_tilt) = cross(build(&usual(), &dune), &dune, 6.0, 330.0);
        assert!(
            secs < 30.0 && worst_tilt < 45.0,
            "{secs} s and {worst_tilt}° with a skew of {skew}"
        );
    }
}

#[test]
fn a_thin_wall_stops_it_for_good() {
    let walled = floor_with(Footing::Solid, |cell| cell.x == 200 && cell.y < 80);
    let (beest, _) = walk(&usual(), &walled, 8.0, 90.0);
    assert!((150.0..180.0).contains(&beest.position().x) && beest.tilt_deg() < 30.0);
}

#[test]
fn it_comes_to_rest_upright_at_the_side_of_the_world() {
    for (footing, wind_speed) in
        [(Footing::Solid, -6.0), (Footing::Powder, -6.0), (Footing::Powder, -12.0)]
    {
        let (beest, _) = walk(&usual(), &floor_with(footing, |cell| cell.y < 9), wind_speed, 20.0);
        assert!(beest.position().x < 46.0 && beest.is_at_rest() && beest.tilt_deg() < 5.0);
    }
}

#[test]
fn it_starts_and_walks_under_a_roof_and_wades_more_slowly() {
    let (_, in_the_open) = walk(&usual(), &floor(), 6.0, 10.0);
    let (beest, roofed) =
        walk(&usual(), &floor_with(Footing::Solid, |cell| cell.y == 80), 6.0, 10.0);
    assert!(beest.position().y < 40.0 && roofed == in_the_open);
    let (_, wading) = walk(&usual(), &floor_with(Footing::Liquid, |cell| cell.y < 16), 6.0, 10.0);
    assert!((0.3..0.9).contains(&(wading.x / in_the_open.x)));
}

#[test]
fn a_walking_beest_bumps_a_standing_one_and_never_passes_through() {
    let braked = BeestSpec { motor: Some(0.0), ..BeestSpec::at(220.0, 135.0) };
    let mut beests = [build(&usual(), &floor()), build(&braked, &floor())];
    let mut nearest = f64::INFINITY;
    for _ in 0..300 {
        advance(&mut beests, &[&floor(); 2], &wind(6.0), 0.1);
        nearest = nearest.min(beests[1].position().x - beests[0].position().x);
    }
    assert!((70.0..90.0).contains(&nearest), "{nearest}");
}

#[test]
fn a_bump_in_space_passes_momentum_on() {
    let aloft = |x| build(&BeestSpec { height: 100.0, ..BeestSpec::at(x, 128.0) }, &floor());
    let mut beests = [aloft(100.0), aloft(200.0)];
    beests[0].push(DVec3::X * 3.0);
    advance(&mut beests, &[&floor(); 2], &Surroundings::SPACE, 1.5);
    assert!((beests[0].velocity() + beests[1].velocity()).distance(DVec3::X * 3.0) < 1e-9);
    assert!(beests[1].velocity().x > 1.0);
}

/// Runs a beest in a calm, where its energy may only fall.
fn assert_only_loses_energy(beest: &mut Beest, ground: &impl Ground, step_secs: f64) {
    /// In joules: what it takes to lift the default beest a tenth of a cell.
    const ALLOWED: f64 = 1.1;
    let mut least = beest.energy(&wind(0.0));
    for _ in 0..(8.0 / step_secs) as usize {
        advance(std::slice::from_mut(beest), &[ground], &wind(0.0), step_secs);
        let energy = beest.energy(&wind(0.0));
        assert!(energy < least + ALLOWED, "{energy} J after {least} J");
        least = least.min(energy);
    }
    assert!(beest.position().y > f64::from(FLOOR) + 10.0);
}

#[test]
fn a_drop_or_a_throw_only_loses_energy_at_any_step() {
    for step_secs in [1.0 / 500.0, TICK, 1.0 / 15.0] {
        for throw in [DVec3::ZERO, DVec3::new(-12.0, -5.0, 3.0), DVec3::new(4.0, 0.0, 9.0)] {
            let mut beest = build(&BeestSpec { height: 100.0, heading: 20.0, ..usual() }, &floor());
            assert!(beest.position().y > 110.0);
            beest.push(throw);
            assert_only_loses_energy(&mut beest, &floor(), step_secs);
            assert!(beest.position().y < 45.0);
        }
    }
}

#[test]
fn burial_holds_it_still_and_it_can_be_lifted_out() {
    for (footing, depth) in
        [(Footing::Powder, 10), (Footing::Powder, 30), (Footing::Powder, 90), (Footing::Solid, 90)]
    {
        let (mut beest, _) = walk(&usual(), &floor(), 6.0, 2.0);
        let (buried, start) = (floor_with(footing, |cell| cell.y < depth), beest.position());
        assert_only_loses_energy(&mut beest, &buried, 1.0 / 15.0);
        assert!(beest.position().distance(start) < 1.0 && beest.is_at_rest());
        beest.right(&buried);
        assert!(run(&mut beest, &buried, 6.0, 5.0).x > 20.0);
    }
}

#[test]
fn a_gale_blows_it_to_the_worlds_edge_and_no_further() {
    for (direction, step_secs) in
        [(DVec3::X, TICK), (DVec3::NEG_X, 1.0 / 15.0), (DVec3::new(0.6, 0.0, 0.8), TICK)]
    {
        let gale = Surroundings::earth(direction * 40.0);
        let mut beests = [build(&BeestSpec::at(512.0, 128.0), &floor())];
        for _ in 0..(30.0 / step_secs) as usize {
            let before = beests[0].energy(&gale);
            advance(&mut beests, &[&floor()], &gale, step_secs);
            // All that this wind carries through a square metre.
            assert!(beests[0].energy(&gale) - before < 0.6 * 40f64.powi(3) * step_secs);
            let (position, world) = (beests[0].position(), SIZE.as_dvec3());
            assert!(position.min_element() > 10.0 && (world - position).min_element() > 10.0);
        }
        assert!((beests[0].position().x - 512.0).abs() > 400.0);
        assert_only_loses_energy(&mut beests[0], &floor(), step_secs);
        beests[0].right(&floor());
        assert!(beests[0].tilt_deg() < 1.0);
    }
}

#[test]
fn a_ray_hits_it_and_all_of_it_is_in_the_cells_that_it_samples() {
    let (beest, _) = walk(&BeestSpec { heading: 30.0, ..usual() }, &floor(), 6.0, 2.0);
    let eye = beest.position() + DVec3::Y * 200.0;
    assert!((140.0..180.0).contains(&beest.hit(eye, DVec3::NEG_Y).unwrap()));
    assert_eq!((beest.hit(eye, DVec3::Y), beest.hit(eye, DVec3::X)), (None, None));
    let [min, max] = beest.cells_within_reach(0.0, SIZE).map(|corner| corner.as_vec3());
    assert!(
        beest.pieces().iter().all(|piece| piece.to.cmpgt(min).all() && piece.to.cmplt(max).all())
    );
}

#[test]
fn a_patch_holds_the_same_cells_as_its_source() {
    let footings = [Footing::Open, Footing::Liquid, Footing::Powder, Footing::Solid, Footing::Open];
    let noise = Land(|cell: UVec3| footings[(cell.dot(cell * 7 + 3) % 5) as usize]);
    let copy = GroundBox::copy_of(&noise, UVec3::new(5, 0, 9), UVec3::new(45, 8, 20));
    for cell in (0..38 * 8 * 9).map(|i| IVec3::new(6 + i % 38, i / 38 % 8 - 1, 10 + i / 304)) {
        assert_eq!(copy.neighbourhood(cell), noise.neighbourhood(cell), "{cell}");
    }
}

#[test]
fn a_faulty_spec_is_refused_by_its_key() {
    let faults = [
        (BeestSpec { legs: 7, ..usual() }, "`legs`"),
        (BeestSpec { legs: u32::MAX - 1, ..usual() }, "`legs`"),
        (BeestSpec { scale: f64::NAN, ..usual() }, "`scale`"),
        (BeestSpec { scale: 30.0, ..usual() }, "`scale`"),
        (BeestSpec { motor: Some(1e9), ..usual() }, "`motor`"),
        (BeestSpec::at(-5.0, 10.0), "`at`"),
    ];
    for (spec, key) in faults {
        let error = Beest::new(&spec, Linkage::load("jansen", "").unwrap(), &floor()).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
}

#[test]
fn beests_that_start_in_each_other_walk_as_if_alone() {
    let (ground, places) =
        (floor(), [0.0, 3.0, 7.0].map(|by| BeestSpec::at(100.0 + by, 128.0 - by)));
    let mut pile = places.clone().map(|spec| build(&spec, &ground));
    advance(&mut pile, &[&ground; 3], &wind(6.0), 2.0);
    for (beest, spec) in pile.iter().zip(&places) {
        let (alone, _) = walk(spec, &ground, 6.0, 2.0);
        assert!(beest.position().distance(alone.position()) < 0.05, "{}", beest.position());
    }
}
