//! A log of a run: a row of measurements at some of its ticks, as CSV or JSON Lines.
//!
//! The GPU keeps the counts up to date, so a row reads back a few kilobytes, and no tick waits for it.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use zandbak_compute::census::{Census, Counts};
use zandbak_compute::{Activity, Awake};

use super::atomic::{PendingFile, cannot_write};
use super::extension;
use crate::{BeestStats, Sandbox};

/// The extensions of CSV, and of JSON Lines.
pub const EXTENSIONS: &[&str] = &["csv", "jsonl", "ndjson"];

type Measure<T, V> = (&'static str, fn(&T) -> V);

/// The columns that come before the materials.
const MEASURES: &[Measure<Row, u64>] = &[
    ("tick", |row| row.tick),
    ("awake_chunks", |row| row.awake_chunks.into()),
    ("flying", |row| row.flying.into()),
];

const BEEST_MEASURES: &[Measure<BeestStats, f64>] = &[
    ("x", |beest| beest.position[0]),
    ("y", |beest| beest.position[1]),
    ("z", |beest| beest.position[2]),
    ("tilt_deg", |beest| beest.tilt_deg),
    ("heading_deg", |beest| beest.heading_deg),
    ("crank_turns", |beest| beest.crank_turns),
];

/// What was measured at one tick.
struct Row {
    tick: u64,
    awake_chunks: u32,
    flying: u32,
    /// By public id.
    counts: BTreeMap<u8, u64>,
    beests: Vec<BeestStats>,
}

/// A row whose numbers are on their way back from the GPU.
struct Pending {
    tick: u64,
    /// The chunks that are awake whatever they hold.
    kept_awake: u32,
    activity: Activity,
    counts: Counts,
    beests: Vec<BeestStats>,
}

enum Layout {
    Csv { most_beests: usize },
    JsonLines,
}

/// A log that is being written. It replaces its file only when it is finished.
pub struct Log {
    path: PathBuf,
    file: PendingFile,
    out: BufWriter<File>,
    layout: Layout,
    /// Each one's id and name, in order of ids.
    materials: Vec<(u8, String)>,
    census: Census,
    pending: VecDeque<Pending>,
}

impl Log {
    /// Fails unless the path is named for one of the formats.
    pub fn check_path(path: &Path) -> Result<()> {
        if !EXTENSIONS.contains(&extension(path).as_str()) {
            bail!("{}: a log is a .csv or a .jsonl", cannot_write(path));
        }
        Ok(())
    }

    /// Starts a log of a sandbox. A CSV gets columns for `most_beests`.
    pub fn create(path: &Path, sandbox: &Sandbox, most_beests: usize) -> Result<Self> {
        Self::check_path(path)?;
        let all = &sandbox.materials().set().materials;
        let mut materials: Vec<_> = all.iter().map(|of| (of.id, of.name.clone())).collect();
        materials.sort();
        let file = PendingFile::create(path)?;
        let mut log = Self {
            path: path.into(),
            out: BufWriter::new(file.file().try_clone()?),
            file,
            layout: Layout::JsonLines,
            materials,
            census: Census::new(sandbox.gpu(), sandbox.grid(), sandbox.materials())?,
            pending: VecDeque::new(),
        };
        if extension(path) == "csv" {
            log.layout = Layout::Csv { most_beests };
            log.write_line(&log.header(most_beests))?;
        }
        Ok(log)
    }

    /// Adds a row for the sandbox as it is now.
    pub fn add(&mut self, sandbox: &Sandbox) -> Result<()> {
        const MOST_PENDING: usize = 16;
        if !self.census.is_of(sandbox.grid()) {
            self.census = Census::new(sandbox.gpu(), sandbox.grid(), sandbox.materials())?;
        }
        let mut commands = sandbox.gpu().commands("log");
        let counts = self.census.count(&mut commands);
        commands.submit()?;
        self.pending.push_back(Pending {
            tick: sandbox.tick(),
            kept_awake: sandbox.chunks_kept_awake(),
            activity: sandbox.activity()?,
            counts,
            beests: sandbox.beests().iter().map(BeestStats::from).collect(),
        });
        self.write_all_but(MOST_PENDING)
    }

    /// Writes the last rows, and moves the file into place.
    pub fn finish(mut self) -> Result<()> {
        // The rows before a lost device are still worth having.
        let written = self.write_all_but(0);
        self.out.flush().with_context(|| cannot_write(&self.path))?;
        drop(self.out);
        self.file.commit().and(written)
    }

    fn write_all_but(&mut self, newest: usize) -> Result<()> {
        while self.pending.len() > newest
            && let Some(Pending { tick, kept_awake, activity, counts, beests }) =
                self.pending.pop_front()
        {
            let Awake { chunks, flying, .. } = activity.take()?;
            let awake_chunks = chunks.max(kept_awake);
            let row = Row { tick, awake_chunks, flying, counts: counts.take()?, beests };
            let line = match self.layout {
                Layout::Csv { most_beests } => self.csv(&row, most_beests),
                Layout::JsonLines => self.json(&row)?,
            };
            self.write_line(&line)?;
        }
        Ok(())
    }

    fn write_line(&mut self, line: &str) -> Result<()> {
        writeln!(self.out, "{line}").with_context(|| cannot_write(&self.path))
    }

    fn counts(&self, row: &Row) -> impl Iterator<Item = (&str, u64)> {
        self.materials.iter().map(|(id, name)| (&**name, row.counts.get(id).copied().unwrap_or(0)))
    }

    /// A material's name is a plain word that starts with a letter, so it needs no quotes, and a
    /// spreadsheet cannot take it for a formula.
    fn header(&self, most_beests: usize) -> String {
        let measures = MEASURES.iter().map(|(name, _)| name.to_string());
        let of_beest = |at| BEEST_MEASURES.iter().map(move |(name, _)| format!("beest{at}_{name}"));
        let mut columns: Vec<_> = measures.chain((0..most_beests).flat_map(of_beest)).collect();
        let distinct = |(_, name): &(u8, String)| match columns.contains(name) {
            true => format!("counts.{name}"),
            false => name.clone(),
        };
        let materials: Vec<_> = self.materials.iter().map(distinct).collect();
        columns.splice(MEASURES.len()..MEASURES.len(), materials);
        columns.join(",")
    }

    fn csv(&self, row: &Row, most_beests: usize) -> String {
        let measures = MEASURES.iter().map(|(_, measure)| measure(row));
        let numbers = measures.chain(self.counts(row).map(|(_, count)| count));
        let beests = (0..most_beests).map(|at| row.beests.get(at)).flat_map(|beest| {
            let text =
                move |(_, measure): &Measure<_, f64>| beest.map(|of| measure(of).to_string());
            BEEST_MEASURES.iter().map(text).map(Option::unwrap_or_default)
        });
        numbers.map(|number| number.to_string()).chain(beests).collect::<Vec<_>>().join(",")
    }

    fn json(&self, row: &Row) -> Result<String> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            measures: BTreeMap<&'a str, u64>,
            counts: BTreeMap<&'a str, u64>,
            beests: &'a [BeestStats],
        }
        let measures = MEASURES.iter().map(|(name, measure)| (*name, measure(row))).collect();
        let counts = self.counts(row).collect();
        Ok(serde_json::to_string(&Line { measures, counts, beests: &row.beests })?)
    }
}
