//! Dunes, drifts, and what the wind blows along.

use glam::{DVec2, DVec3, Vec3Swizzles};
use zandbak::{Flow, Source, Wind};

use super::*;

const MINUTE: u64 = 3_600;

fn blow(world: &mut World, velocity: DVec2) {
    world.state.wind = Wind::steady(DVec3::new(velocity.x, 0.0, velocity.y));
}

fn cone(world: &mut World, at: DVec2, height: f64) {
    let base = DVec3::new(at.x, 0.0, at.y);
    world.fill("sand", Shape::Cone { base, height, radius: height * 1.5, top_radius: 0.0 });
}

/// The largest connected heap of sand: each column, and its height.
struct Dune(Vec<(DVec2, f64)>);

impl Dune {
    fn largest_in(world: &World) -> Self {
        let mut heights = world.heights("sand");
        let heaps = world.places("sand").into_iter().map(|grain| {
            let (mut columns, mut front) = (Vec::new(), vec![grain.xz().as_ivec2()]);
            while let Some(at) = front.pop() {
                let row = heights.get_mut(at.y as usize);
                let height =
                    row.and_then(|row| row.get_mut(at.x as usize)).map_or(0, std::mem::take);
                if height > 0 {
                    columns.push((at.as_dvec2(), f64::from(height)));
                    front.extend(
                        [[1, 0], [-1, 0], [0, 1], [0, -1]].map(|by| at + glam::IVec2::from(by)),
                    );
                }
            }
            Self(columns)
        });
        heaps.max_by_key(|heap| heap.volume() as u64).unwrap()
    }

    fn volume(&self) -> f64 {
        self.0.iter().map(|column| column.1).sum()
    }

    fn middle(&self) -> DVec2 {
        self.0.iter().map(|&(at, height)| at * height).sum::<DVec2>() / self.volume()
    }

    /// How far downwind it is at least so high, first and last, in a band beside its middle.
    fn extent(&self, downwind: DVec2, aside: std::ops::Range<f64>, height: f64) -> (f64, f64) {
        let middle = self.middle();
        let band = self
            .0
            .iter()
            .filter(|it| it.1 >= height && aside.contains(&downwind.perp_dot(it.0 - middle)));
        band.map(|it| downwind.dot(it.0))
            .fold((f64::MAX, f64::MIN), |(a, b), at| (a.min(at), b.max(at)))
    }

    fn assert_is_barchan(&self, downwind: DVec2) {
        let high = (self.0.iter().map(|it| it.1).fold(0.0, f64::max) * 0.8).floor();
        let [foot, top] = [2.0, high].map(|height| self.extent(downwind, -2.0..2.0, height));
        let [stoss, lee] =
            [top.0 - foot.0, foot.1 - top.1].map(|run| (high - 2.0).atan2(run).to_degrees());
        let horns =
            [-99.0..-8.0, 8.0..99.0].map(|side| self.extent(downwind, side, 2.0).1 - foot.1);
        println!(
            "{} cells at {}: stoss {stoss:.0}°, lee {lee:.0}°, horns {horns:.0?}",
            self.volume(),
            self.middle()
        );
        assert!(stoss < 24.0 && (28.0..40.0).contains(&lee), "stoss {stoss}°, lee {lee}°");
        assert!(horns.iter().all(|&horn| horn > 6.0), "horns of {horns:?}");
        assert!((0.75..1.33).contains(&(horns[0] / horns[1])), "horns of {horns:?}");
    }
}

/// How far a cone goes in so many ticks of 16 m/s, and what it becomes.
fn travel(size: [u32; 3], at: DVec2, height: f64, downwind: DVec2, ticks: u64) -> (f64, Dune) {
    let mut world = empty(size);
    cone(&mut world, at, height);
    blow(&mut world, downwind * 16.0);
    let grains = world.count("sand");
    let world = run(world, ticks);
    let dune = Dune::largest_in(&world);
    assert_eq!(world.count("sand"), grains);
    assert!(dune.volume() > grains as f64 / 2.0, "it kept {} of {grains}", dune.volume());
    ((dune.middle() - at).dot(downwind), dune)
}

#[test]
fn a_cone_becomes_a_barchan_in_a_slanting_wind() {
    let downwind = DVec2::new(-0.6, -0.8);
    let (gone, dune) = travel([128, 24, 128], DVec2::new(92.0, 96.0), 20.0, downwind, 1_200);
    assert!(gone > 20.0, "it went {gone}");
    dune.assert_is_barchan(downwind);
}

#[test]
#[ignore = "slow: minutes of wind"]
fn barchans_travel_along_an_axis_or_a_diagonal_and_small_ones_go_faster() {
    let ways = [
        ([288, 32, 160], DVec2::new(45.0, 80.0), DVec2::X),
        ([224, 32, 224], DVec2::splat(45.0), DVec2::ONE.normalize()),
    ];
    for (size, at, downwind) in ways {
        let (gone, dune) = travel(size, at, 26.0, downwind, MINUTE);
        let (small_gone, _) = travel(size, at, 18.0, downwind, MINUTE);
        println!("along {downwind} it went {gone:.0}, and a small one {small_gone:.0}");
        assert!(gone > 40.0 && small_gone > gone * 1.1);
        dune.assert_is_barchan(downwind);
    }
}

#[test]
#[ignore = "slow: a minute of wind"]
fn a_level_bed_grows_ridges_across_the_wind() {
    let mut world = empty([128, 32, 160]);
    world.fill("sand", cuboid([0; 3], [128, 12, 160]));
    blow(&mut world, DVec2::Y * 16.0);
    let heights = run(world, MINUTE).heights("sand");
    let roughness = |dx: usize, dz: usize| {
        let columns = (0..150).flat_map(|z| (0..118).map(move |x| (x, z)));
        columns
            .map(|(x, z)| f64::from(heights[z][x].abs_diff(heights[z + dz][x + dx])))
            .sum::<f64>()
            / 17_700.0
    };
    let (along, across) = (roughness(0, 10), roughness(10, 0));
    assert!(along > 1.5 && along > 2.0 * across, "{along} along the wind, and {across} across");
}

#[test]
fn a_thin_post_shelters_only_the_ground_close_behind_it() {
    let mut world = empty([128, 32, 24]);
    world
        .fill("sand", cuboid([40, 0, 4], [80, 1, 20]))
        .fill("wall", cuboid([8, 0, 10], [11, 30, 13]));
    // It takes up whatever blows off.
    world.fill("water", cuboid([101, 0, 0], [127, 1, 24]));
    world
        .fill("wall", cuboid([100, 0, 0], [101, 1, 24]))
        .fill("wall", cuboid([127, 0, 0], [128, 1, 24]));
    blow(&mut world, DVec2::X * 16.0);
    let in_line = |cell: UVec3| (40..60).contains(&cell.x) && (10..13).contains(&cell.z);
    let left = count_in(&run(world, 600), "sand", in_line);
    assert!(left < 15.0, "{left} of 60");
}

#[test]
fn sand_drifts_behind_a_fence_comes_round_again_and_fills_a_print_but_covered_ground_holds() {
    // Lanes along the wind, between walls.
    let mut world = empty([96, 32, 100]);
    for lane in 1..5 {
        world.fill("wall", cuboid([0, 0, 20 * lane - 1], [96, 32, 20 * lane + 1]));
    }
    let bed =
        |lane: i32, from: i32, to: i32| cuboid([from, 0, 20 * lane + 1], [to, 4, 20 * lane + 19]);
    world.fill("sand", bed(0, 0, 40)).fill("wall", cuboid([50, 0, 0], [51, 5, 20]));
    world.fill("sand", bed(1, 70, 96));
    world.fill("sand", bed(2, 0, 96)).fill("air", cuboid([48, 3, 48], [51, 4, 51]));
    world.fill("wet_sand", bed(3, 0, 20)).fill("packed_sand", bed(3, 30, 50));
    world.fill("sand", bed(4, 20, 70)).fill("grass", cuboid([10, 5, 81], [80, 6, 100]));
    let mut world = run(world, 60);
    let planted = |world: &World| {
        count_in(world, "sand", |cell| cell.z > 80 && (20..70).contains(&cell.x) && cell.y < 4)
    };
    let (before, grains) = (world.clone(), world.count("sand"));
    blow(&mut world, DVec2::X * 16.0);
    let world = run(world, 900);

    assert_eq!(world.count("sand"), grains);
    let in_lee = count_in(&world, "sand", |cell| cell.z < 20 && (51..66).contains(&cell.x));
    assert!(in_lee > 150.0, "{in_lee} grains behind the fence");
    let come_round = count_in(&world, "sand", |cell| (20..40).contains(&cell.z) && cell.x < 60);
    assert!(come_round > 800.0, "{come_round} grains came round");
    let heights = world.heights("sand");
    assert!(heights[49][49] >= heights[44][49].min(heights[54][49]), "the print is still there");
    assert!(["wet_sand", "packed_sand"].iter().all(|it| world.places(it) == before.places(it)));
    assert!(
        planted(&world) > 0.95 * planted(&before),
        "{} of {}",
        planted(&world),
        planted(&before)
    );
}

#[test]
fn sand_sleeps_in_a_breeze_under_a_roof_and_with_no_speedup() {
    let mut world = empty([64, 32, 64]);
    cone(&mut world, DVec2::splat(32.0), 10.0);
    let world = settle(world, 300);
    let gale = Wind::steady(DVec3::X * 30.0);
    let breeze = Wind { gusts: 0.5, ..Wind::steady(DVec3::X * 8.0) };
    for (wind, has_roof) in [(breeze, false), (Wind { speedup: 0.0, ..gale }, false), (gale, true)]
    {
        let mut world = world.clone();
        world.state.wind = wind;
        if has_roof {
            world.fill("wall", cuboid([0, 20, 0], [64, 21, 64]));
        }
        assert!(settle(world.clone(), 100).cells == world.cells, "{wind:?}");
    }
    let mut sandbox = start(world);
    sandbox.state_mut().wind = gale;
    assert!(!sandbox.step_until_rest(100).unwrap());
    sandbox.state_mut().wind = breeze;
    assert!(sandbox.step_until_rest(400).unwrap());
}

#[test]
fn snow_smoke_and_spray_go_further_the_faster_the_wind() {
    let mut world = empty([256, 48, 32]);
    world.sprinkle("snow", ball([12, 40, 5], 4.0), 0.3).sprinkle(
        "smoke",
        ball([12, 8, 16], 4.0),
        0.5,
    );
    let spout = Source::new(Flow::Emit(world.id("water")), ball([12, 10, 27], 1.0));
    world.state.sources.push(Source { velocity: Some(DVec3::Y * 5.0), until: Some(3), ..spout });
    let gone = [0.0, 3.0, 8.0, 16.0, 24.0].map(|speed| {
        let mut world = world.clone();
        blow(&mut world, DVec2::X * speed);
        let world = run(world, 28);
        ["snow", "smoke", "water"].map(|material| {
            let cells = world.places(material);
            cells.iter().map(|cell| f64::from(cell.x) - 12.0).sum::<f64>() / cells.len() as f64
        })
    });
    for pair in gone.windows(2) {
        assert!((0..3).all(|at| pair[1][at] > pair[0][at] + 0.5), "{gone:?}");
    }
    assert!(gone[4].iter().all(|&cells| cells > 25.0), "{gone:?}");
}

#[test]
fn neither_sleep_nor_a_save_changes_a_gale() {
    let mut world = toy("gale");
    world.state.wind.velocity = DVec3::new(14.0, 0.0, -15.0);
    world.fill("smoke", ball([30, 40, 60], 5.0));
    let mut insomniac = start(world.clone());
    insomniac.forbid_shortcuts();
    insomniac.step(120).unwrap();
    assert_eq!(run(run(world, 61), 59).hash().unwrap(), insomniac.stats().unwrap().hash);
}
