//! Ten minutes of play in the demo, through the calls that the window makes, and then rewinding.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{DVec3, IVec3, UVec3};
use zandbak::internal::sandbox::timeline::{DEFAULT_BUDGET_BYTES, KEY_TICKS, Timeline};
use zandbak::{
    Action, Blast, Edit, Flow, HeatEdit, Heating, OpenOptions, Sandbox, Shape, Sky, Source,
    TICKS_PER_SEC, Wind, World,
};
use zandbak_compute::random::hash;

use crate::common::start;

const TEN_SECONDS: u64 = 10 * TICKS_PER_SEC as u64;
const TEN_MINUTES: u64 = 60 * TEN_SECONDS;
const DEMO_SIDE: u32 = 512;

struct Player {
    sandbox: Sandbox,
    timeline: Timeline,
    budget_bytes: usize,
    most_bytes: usize,
}

impl Player {
    /// As a frame does: it takes as many ticks as it is given, and none while a key frame is awaited.
    fn run_to(&mut self, tick: u64) -> Result<()> {
        while self.sandbox.tick() < tick {
            let left = tick - self.sandbox.tick();
            if self.timeline.try_step(&mut self.sandbox, left)? == 0 {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
            self.sandbox.gpu().wait()?;
            self.check_budget();
        }
        Ok(())
    }

    /// Goes to a tick, and gives how many ticks that cost, and the hash there.
    fn rewind_to(&mut self, tick: u64) -> Result<(u64, String)> {
        let cost = self.timeline.seek(&mut self.sandbox, tick)?;
        self.run_to(tick)?;
        self.check_budget();
        Ok((cost, self.sandbox.world()?.hash()?))
    }

    fn check_budget(&mut self) {
        self.most_bytes = self.most_bytes.max(self.timeline.bytes_held());
        assert!(self.most_bytes <= self.budget_bytes, "{} bytes", self.most_bytes);
    }

    /// What is done in a round, and for how many ticks its button is held.
    fn stroke(&self, round: u32) -> (Action, u64) {
        let (side, state) = (f64::from(self.sandbox.size().x), self.sandbox.state());
        let share = |salt: u32| f64::from(hash(round ^ (salt << 16)) % 1000) / 1000.0;
        let at =
            |height: f64| DVec3::new(0.2 + 0.6 * share(1), height, 0.2 + 0.6 * share(2)) * side;
        let ball = |height, radius: f64| Shape::Sphere {
            center: at(height),
            radius: (radius * side).max(2.0),
        };
        let id = |name| self.sandbox.materials().find(name).unwrap().id;
        let pour =
            |name| Action::Paint(Edit { density: 0.15, ..Edit::fill(ball(0.2, 0.015), id(name)) });
        let heat = |by| {
            Action::Heat(HeatEdit {
                shape: ball(0.06, 0.04),
                sweep: IVec3::ZERO,
                heating: Heating::By(by),
            })
        };
        let spout = Source::new(Flow::Emit(id("water")), ball(0.2, 0.0));
        match round % 14 {
            0 => (pour("sand"), 40),
            1 | 8 => (
                Action::Blast(Blast { at: at(0.06).as_ivec3(), radius: (0.04 * side).max(6.0) }),
                1,
            ),
            2 => (pour("water"), 30),
            3 => (heat(17.0), 50),
            4 => (Action::Paint(Edit::fill(ball(0.2, 0.02), id("wood"))), 1),
            5 => (Action::AddSource(Source { rate: Some(2.0), ..spout }), 1),
            6 => (pour("lava"), 10),
            7 => (Action::RemoveSource(0), 1),
            9 => (
                Action::Wind(Wind { velocity: DVec3::new(9.0 * share(3), 0.0, 2.0), ..state.wind }),
                1,
            ),
            10 => (Action::PushBeest(0, DVec3::new(-1.0, 1.0, -0.5)), 1),
            11 => (heat(-5.0), 30),
            12 => (Action::Sky(Sky { temperature: 10.0 * share(3), ..state.sky }), 1),
            _ => (Action::Paint(Edit::fill(ball(0.06, 0.03), id("air"))), 1),
        }
    }
}

/// Plays for `ticks`, and goes back to `samples` of them at random and to some of the last ten seconds.
fn play_and_rewind(side: u32, ticks: u64, budget_bytes: usize, samples: u32) -> Result<()> {
    let options = OpenOptions { size: Some(UVec3::splat(side)), ..OpenOptions::default() };
    let mut sandbox = start(World::open("demo", &options)?);
    let timeline = Timeline::new(&mut sandbox, budget_bytes)?;
    let mut player = Player { sandbox, timeline, budget_bytes, most_bytes: 0 };
    let recent = [1, 245, 541, TEN_SECONDS].map(|back| ticks - back);
    let any = Vec::from_iter((0..samples).map(|at| u64::from(hash(!at)) % ticks).chain([0]));

    let (mut hashes, mut round, mut press) = (BTreeMap::new(), 0, 20);
    for tick in 0..ticks {
        let (action, held) = player.stroke(round);
        let is_blast = matches!(action, Action::Blast(_));
        let Player { sandbox, timeline, .. } = &mut player;
        let mut note = |sandbox: &Sandbox| -> Result<()> {
            if recent.contains(&tick) || any.contains(&tick) {
                hashes.insert(tick, sandbox.world()?.hash()?);
            }
            Ok(())
        };
        note(sandbox)?;
        if tick == press {
            timeline.keep(sandbox)?;
        }
        if tick >= press {
            timeline.act(sandbox, action, tick > press)?;
            if !is_blast {
                note(sandbox)?;
            }
        }
        if tick + 1 == press + held {
            (round, press) = (round + 1, tick + 20 + u64::from(hash(round) % 200));
        }
        player.run_to(tick + 1)?;
    }
    println!("{ticks} ticks and {round} strokes held at most {} KiB", player.most_bytes >> 10);

    for (&tick, is_recent) in
        recent.iter().zip([true; 4]).chain(any.iter().zip(std::iter::repeat(false)))
    {
        let (cost, hash) = player.rewind_to(tick)?;
        println!(
            "tick {tick} cost {cost} ticks, with {} KiB held",
            player.timeline.bytes_held() >> 10
        );
        assert_eq!(hash, hashes[&tick], "at tick {tick}");
        assert!(!is_recent || cost <= KEY_TICKS);
    }
    assert!(player.most_bytes > budget_bytes * 3 / 4, "the history never filled up");
    Ok(())
}

/// `PLAY_TICKS` in the environment makes it shorter.
#[test]
#[ignore = "slow: hours on a software adapter"]
fn ten_minutes_of_the_demo_fit_the_budget_and_can_be_rewound() -> Result<()> {
    let ticks = std::env::var("PLAY_TICKS").map_or(Ok(TEN_MINUTES), |it| it.parse())?;
    play_and_rewind(DEMO_SIDE, ticks, DEFAULT_BUDGET_BYTES, 8)
}

/// What changes is near the ground, so the budget goes by the floor's area.
#[test]
#[ignore = "slow: ten minutes on a software adapter"]
fn so_do_ten_minutes_of_a_small_demo_in_a_small_budget() -> Result<()> {
    const SIDE: u32 = 64;
    play_and_rewind(SIDE, TEN_MINUTES, DEFAULT_BUDGET_BYTES / (DEMO_SIDE / SIDE).pow(2) as usize, 6)
}
