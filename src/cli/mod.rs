//! The command line. Standard output holds results only; everything else goes to standard error.

mod bench;
mod check;
mod diff;
mod linkage;
mod lists;
mod play;
mod run;
mod values;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};
use zandbak::glam::UVec3;
use zandbak::internal::text::Inputs;
use zandbak::{Gpu, OpenOptions};

const EXAMPLES: &str = "\
Examples:
  zandbak                                     Open the demo
  zandbak castle.vox                          Open a model, a heightmap, a scene or a save
  zandbak run dam --ticks 300 --png dam.png   Simulate and draw, with no window
  zandbak worlds spout > mine.toml            Start a scene of your own
  zandbak diff golden actual                  Compare two dumps

Exit status: 0 for success, 1 for a difference or a world that did not rest, 2 for an error.";

/// A 3D falling-sand sandbox whose cells live on the GPU
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Simulate a world and write the results, with no window
    Run(Box<run::Run>),
    /// Compare two dump folders, grids, saves or images
    Diff(diff::Diff),
    /// List the materials
    Materials(lists::Materials),
    /// List the built-in worlds, or print one's scene
    Worlds(lists::Worlds),
    /// List the GPUs, with the largest world that each can hold
    Adapters,
    /// Verify that this GPU gives the released results, and print a report
    Check(check::Check),
    /// Trace, swing or draw a beest's leg
    #[command(subcommand)]
    Linkage(linkage::LinkageCommand),
    /// Time the product beside its yardsticks, or time one world
    Bench(bench::Benchmark),
    /// Print a shell's completions
    #[command(after_help = "Example:\n  source <(zandbak completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// How a command that had no error ended.
#[derive(Clone, Copy)]
enum Outcome {
    Success,
    /// A difference, or a world that did not rest.
    Failure,
    /// A signal stopped it, for which shells report this status.
    Interrupted(u8),
}

impl Outcome {
    fn status(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => 1,
            Self::Interrupted(status) => status,
        }
    }
}

/// The options of every command that opens a world.
#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "World")]
struct WorldOptions {
    /// The world's size, for a built-in world, a scene, a heightmap or a model
    #[arg(long, value_name = "XxYxZ", value_parser = values::size)]
    size: Option<UVec3>,
    /// The random seed; the same world, seed and ticks give the same bytes on every GPU
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add materials and reactions, or replace them by name (may be repeated)
    #[arg(long, value_name = "FILE")]
    materials: Vec<PathBuf>,
    /// Override a key of the scene, as in 'wind.velocity=[9,0,0]' or source.0.rate=5 (may be repeated)
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl WorldOptions {
    fn on(&self, gpu: Option<&Gpu>) -> OpenOptions {
        let Self { size, seed, materials, set } = self.clone();
        OpenOptions { size, seed, materials, set, gpu: gpu.cloned() }
    }
}

pub fn main() -> ExitCode {
    const ERROR: u8 = 2;
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => cli.play.execute(),
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Diff(diff)) => diff.execute(),
        Some(Command::Materials(materials)) => materials.execute(),
        Some(Command::Worlds(worlds)) => worlds.execute(),
        Some(Command::Adapters) => lists::adapters(),
        Some(Command::Check(check)) => check.execute(),
        Some(Command::Linkage(linkage)) => linkage.execute(),
        Some(Command::Bench(bench)) => bench.execute(),
        Some(Command::Completions { shell }) => completions(shell),
    };
    ExitCode::from(outcome.map(Outcome::status).unwrap_or_else(|error| {
        note(format_args!("error: {error:#}"));
        ERROR
    }))
}

fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "zandbak", &mut script);
    print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Outcome::Success)
}

/// Prints a result and a newline. A reader that has seen enough, as `head` does, is no error.
fn print(result: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{result}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => anyhow::Context::context(written, "cannot write to standard output"),
    }
}

/// Runs `read` and shows its warnings, which may explain its error too.
fn with_warnings<T>(inputs: &mut Inputs, read: impl FnOnce(&mut Inputs) -> T) -> T {
    let result = read(inputs);
    inputs.take_warnings().iter().for_each(|warning| note(format_args!("warning: {warning}")));
    result
}

/// Tells the user something that is not a result. Unlike `eprintln!`, it cannot panic.
fn note(message: impl Display) {
    writeln!(io::stderr().lock(), "{message}").ok();
}
