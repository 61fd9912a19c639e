//! `zandbak check`: whether this adapter gives the results that the program was released with.

mod results;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use image::RgbImage;
use zandbak::internal::formats::scene::BuiltIn;
use zandbak::internal::golden::diff::DEFAULT_TOLERANCE;
use zandbak::internal::golden::diff::images::FrameDiff;
use zandbak::{Gpu, OpenOptions, RULES_VERSION, Sandbox, View, World};

use super::{Outcome, print};
use results::{Divergence, Hashes, Results};

const SIDE: u32 = 96;
/// When hashes are taken. Tick 0 tells a world that was built wrongly from one that ran wrongly.
const TICKS: [u64; 7] = [0, 1, 10, 30, 60, 100, 150];
/// It has solids, water, lava and smoke in view.
const DRAWN_WORLD: &str = "volcano";
const FRAME: [u32; 2] = [256, 144];
const TIMED_FRAMES: u32 = 2;

const EXAMPLES: &str = "\
Examples:
  zandbak check                    Verify the adapter that Zandbak would use
  WGPU_BACKEND=gl zandbak check    Verify another";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// Check only this built-in world
    #[arg(conflicts_with = "save", ignore_case = true, value_parser = built_in_names())]
    world: Option<String>,
    /// Write this adapter's hashes and frame to a folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

impl Check {
    pub(super) fn execute(self) -> Result<Outcome> {
        let gpu = Gpu::new()?;
        self.save.as_deref().map(Results::make_folder).transpose()?;
        print(describe(&gpu))?;
        let (released, mut got) = (Results::released()?, Results::default());
        let mut mismatches = Vec::new();
        let is_wanted =
            |name: &&str| self.world.as_ref().is_none_or(|world| world.eq_ignore_ascii_case(name));
        for name in built_in_names().into_iter().filter(is_wanted) {
            let (mut sandbox, hashes, tick_ms) = run(&gpu, name).context(name)?;
            let divergence = released.divergence(name, &hashes);
            print(row(name, divergence.is_none(), tick_ms, "a tick"))?;
            mismatches.extend(divergence.map(|divergence| explain(name, &divergence)));
            got.hashes.insert(name.into(), hashes);

            if name == DRAWN_WORLD {
                let frame_ms;
                (got.frame, frame_ms) = draw(&mut sandbox).context("the frame")?;
                let errors = FrameDiff::of_colors(&released.frame, &got.frame)?;
                let is_same = errors.score <= DEFAULT_TOLERANCE;
                let unit = format!("a frame of 1280x720; score {:.3}", errors.score);
                print(row("its frame", is_same, frame_ms, &unit))?;
                mismatches.extend((!is_same).then(|| {
                    format!("The frame of {name} differs: {errors}, over {DEFAULT_TOLERANCE}.")
                }));
            }
        }
        if self.world.is_none() {
            let fingerprint = got.fingerprint();
            print(format!("\nRules version {RULES_VERSION} has the fingerprint `{fingerprint}`."))?;
        }
        self.save.map(|folder| got.save(&folder)).transpose()?;
        if mismatches.is_empty() {
            print("PASSED: this adapter gives the released results.")?;
            return Ok(Outcome::Success);
        }
        print(format!("FAILED:\n{}", mismatches.join("\n")))?;
        Ok(Outcome::Failure)
    }
}

fn built_in_names() -> Vec<&'static str> {
    BuiltIn::ALL.iter().map(|world| world.name).collect()
}

/// What a bug report must say of the machine.
fn describe(gpu: &Gpu) -> String {
    use std::env::consts::{ARCH, OS};
    let wgpu::AdapterInfo { device_type, driver, driver_info, .. } = gpu.adapter.get_info();
    let (version, name, tuning) = (env!("CARGO_PKG_VERSION"), gpu.name(), gpu.tuning());
    let shaders = gpu.shader_checkout().map_or("built in".into(), |at| at.display().to_string());
    format!(
        "Zandbak {version} on {OS} {ARCH}\n\
         adapter  {name}, {device_type:?}\n\
         driver   {driver} {driver_info}\n\
         shaders  {shaders}, tuned for a {tuning:?}\n\
         worlds   {SIDE}x{SIDE}x{SIDE}\n"
    )
}

fn row(name: &str, is_same: bool, millis: f64, unit: &str) -> String {
    format!("{name:10} {:9} {millis:9.3} ms {unit}", if is_same { "same" } else { "DIFFERENT" })
}

fn explain(name: &str, Divergence { last_same, tick, got, released }: &Divergence) -> String {
    let when = match last_same {
        Some(before) => format!("after tick {before}. At tick {tick} its hash is"),
        None => "as it is built. Its hash is".into(),
    };
    format!(
        "{name} differs {when} {got}, not {released}. To see the cells:\n  \
         zandbak run {name} --size {SIDE}x{SIDE}x{SIDE} --ticks {tick} --dump {name}"
    )
}

/// The world at its last tick, its hashes on the way, and the milliseconds that a tick took.
fn run(gpu: &Gpu, name: &str) -> Result<(Sandbox, Hashes, f64)> {
    let mut sandbox = Sandbox::new(gpu, World::open(name, &OpenOptions::sized([SIDE; 3]))?)?;
    let (mut hashes, mut tick_ms) = (Hashes::new(), 0.0);
    for tick in TICKS {
        // Only the last stretch's time is kept, since drivers compile during the first.
        let ticks = tick - sandbox.tick();
        tick_ms = millis_on(gpu, || sandbox.step(ticks))? / ticks as f64;
        hashes.insert(tick, sandbox.world()?.hash()?);
    }
    Ok((sandbox, hashes, tick_ms))
}

/// The frame to compare, and the milliseconds that one of the default size takes.
fn draw(sandbox: &mut Sandbox) -> Result<(RgbImage, f64)> {
    let frame = sandbox.render(&View::sized(FRAME[0], FRAME[1]))?.color;
    let gpu = sandbox.gpu().clone();
    let mut time = |frames| {
        millis_on(&gpu, || (0..frames).try_for_each(|_| sandbox.draw_offscreen(&View::default())))
    };
    // The first frame of a size makes its targets.
    time(1)?;
    Ok((frame, time(TIMED_FRAMES)? / f64::from(TIMED_FRAMES)))
}

fn millis_on(gpu: &Gpu, work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    gpu.wait()?;
    Ok(start.elapsed().as_secs_f64() * 1e3)
}
