//! What a comparison found, for people and as JSON.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::grids::GridDiff;
use super::images::FrameDiff;

/// The result of a comparison.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    /// For two series of dumps, the first tick at which they differ.
    pub first_tick: Option<u64>,
    /// Whatever fails the comparison.
    pub differences: Vec<Finding>,
    /// Frames that are within the tolerance, with their scores, and dated copies.
    pub tolerated: Vec<Finding>,
    /// For two suites, how each case went.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Case>,
}

/// One named dump or series of a suite.
#[derive(Clone, Debug, Serialize)]
pub struct Case {
    /// Its folder, within the suite.
    pub name: String,
    /// Whether it counts as the same in both.
    pub same: bool,
    /// For a series, the first tick at which it differs.
    pub first_tick: Option<u64>,
}

/// One thing that differs.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The file, within a dump.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What is different about it.
    #[serde(flatten)]
    pub difference: Difference,
}

/// A way to differ.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are plain from their variant")]
pub enum Difference {
    /// One side lacks a file or a tick.
    Missing { path: PathBuf },
    /// A user's copy of a dump in a golden series, which is not compared.
    DatedCopy { path: PathBuf },
    /// Sizes or shapes that rule out a closer look.
    Size { message: String },
    /// Cells of other materials.
    Cells(GridDiff),
    /// The hashes differ, though every cell has the same material.
    HiddenState { a: String, b: String },
    /// The hashes differ, and the cells are not there to say why.
    Hash { a: String, b: String },
    /// The two were made by different rules.
    RulesVersion { a: u32, b: u32 },
    /// A part of a save, of `stats.json` or of the rows of an array.
    Value { name: String, a: String, b: String },
    /// Colours or depths.
    Frame {
        #[serde(flatten)]
        errors: FrameDiff,
        tolerance: f32,
        heat_map: Option<PathBuf>,
    },
}

impl Difference {
    /// A difference in a named value, if there is one.
    pub(super) fn of_value<T: PartialEq + Serialize>(name: &str, a: &T, b: &T) -> Option<Self> {
        let text = |value| serde_json::to_string(value).unwrap_or_default();
        (a != b).then(|| Self::Value { name: name.into(), a: text(a), b: text(b) })
    }
}

impl Report {
    /// Whether the two count as the same.
    pub fn is_same(&self) -> bool {
        self.differences.is_empty()
    }

    pub(super) fn add(&mut self, difference: Difference) {
        let finding = Finding { file: None, difference };
        match &finding.difference {
            Difference::Frame { errors, tolerance, .. } if errors.score <= *tolerance => {
                self.tolerated.push(finding);
            }
            Difference::DatedCopy { .. } => self.tolerated.push(finding),
            _ => self.differences.push(finding),
        }
    }

    pub(super) fn add_any(&mut self, difference: Option<Difference>) {
        difference.into_iter().for_each(|difference| self.add(difference));
    }

    /// Adds what was found in a file or a folder of this name.
    pub(super) fn nest(&mut self, name: &str, inner: Self) {
        let named = |Finding { file, difference }| {
            let file = Some(file.map_or(name.to_owned(), |file| format!("{name}/{file}")));
            Finding { file, difference }
        };
        self.differences.extend(inner.differences.into_iter().map(named));
        self.tolerated.extend(inner.tolerated.into_iter().map(named));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.is_same(), self.first_tick) {
            (true, _) => write!(formatter, "same")?,
            (false, None) => write!(formatter, "different")?,
            (false, Some(tick)) => write!(formatter, "different, first at tick {tick}")?,
        }
        if !self.cases.is_empty() {
            let same = self.cases.iter().filter(|case| case.same).count();
            write!(formatter, ": {same} of {} cases agree", self.cases.len())?;
        }
        for Finding { file, difference } in self.differences.iter().chain(&self.tolerated) {
            match file {
                Some(file) => write!(formatter, "\n{file}: {difference}")?,
                None => write!(formatter, "\n{difference}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing { path } => write!(out, "{} is missing", path.display()),
            Self::DatedCopy { path } => {
                write!(out, "{} is not compared: its name is not its tick", path.display())
            }
            Self::Size { message } => message.fmt(out),
            Self::Cells(cells) => cells.fmt(out),
            Self::HiddenState { a, b } => write!(
                out,
                "hidden state differs (shades, states, tick, seed, sources, wind or beests): every \
                 cell has the same material, but the hashes are {a} and {b}"
            ),
            Self::Hash { a, b } => write!(out, "the hashes differ: {a} and {b}"),
            Self::RulesVersion { a, b } => {
                write!(out, "rules_version differs: {a} and {b}, so other results may differ too")
            }
            Self::Value { name, a, b } => write!(out, "{name} differs: {a} and {b}"),
            Self::Frame { errors, tolerance, heat_map } => {
                let verdict = if errors.score > *tolerance { "over" } else { "within" };
                write!(out, "{errors}; {verdict} the tolerance of {tolerance}")?;
                heat_map.iter().try_for_each(|path| write!(out, "; see {}", path.display()))
            }
        }
    }
}
