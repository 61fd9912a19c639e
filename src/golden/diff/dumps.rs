//! Comparing two dump folders, two series of them, or two suites of either.

use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path};

use anyhow::{Result, ensure};

use super::{Case, Comparison, Difference, Report};
use crate::formats::Outputs;
use crate::formats::dump::{self, Part, Pinned};

impl Comparison {
    pub(super) fn folders(&self, a: &Path, b: &Path, outputs: &Outputs) -> Result<Report> {
        let mut names = &dump::cases(a, b)? | &dump::cases(b, a)?;
        let mut report = Report::default();
        for name in names.clone() {
            let path = a.join(&name);
            if !b.join(&name).exists() && dump::is_dated_copy(&path)? {
                names.remove(&name);
                report.add(Difference::DatedCopy { path });
            }
        }
        if names.is_empty() {
            let mut found = self.case(a, b, outputs)?;
            found.tolerated.extend(report.tolerated);
            return Ok(found);
        }
        let own = (dump::is_case(a)? || dump::is_case(b)?).then(|| ".".into());
        for name in own.into_iter().chain(names) {
            let (a, b) = (a.join(&name), b.join(&name));
            [&a, &b].into_iter().try_for_each(|case| dump::check_fresh(case))?;
            let found = missing(&a, &b).map_or_else(|| self.case(&a, &b, outputs), Ok)?;
            let name = name.to_string_lossy().replace(MAIN_SEPARATOR, "/");
            let (same, first_tick) = (found.is_same(), found.first_tick);
            report.nest(&name, found);
            report.cases.push(Case { name, same, first_tick });
        }
        Ok(report)
    }

    fn case(&self, a: &Path, b: &Path, outputs: &Outputs) -> Result<Report> {
        let ticks: BTreeSet<_> = dump::series(a)?.into_iter().chain(dump::series(b)?).collect();
        let is_dump = dump::is_dump(a)? || dump::is_dump(b)?;
        ensure!(
            is_dump || !ticks.is_empty(),
            "neither {} nor {} holds a dump",
            a.display(),
            b.display()
        );
        let mut report = Report::default();
        for tick in ticks {
            let name = dump::name_of_tick(tick);
            let (a, b) = (a.join(&name), b.join(&name));
            let found = missing(&a, &b).map_or_else(|| self.dumps(&a, &b, outputs), Ok)?;
            if !found.is_same() {
                report.first_tick = Some(tick);
                report.nest(&name, found);
                return Ok(report);
            }
        }
        if is_dump { self.dumps(a, b, outputs) } else { Ok(report) }
    }

    fn dumps(&self, a: &Path, b: &Path, outputs: &Outputs) -> Result<Report> {
        let mut report = Report::default();
        let mut cells_agree = false;
        for part in Part::ALL {
            let (first, second) = (part.path_in(a), part.path_in(b));
            let found = match (missing(&first, &second), part) {
                _ if !first.exists() && !second.exists() => continue,
                (Some(missing), _) => missing,
                // How quads are split between draws is the renderer's own business.
                (None, Part::Draws) => continue,
                (None, Part::Stats) => stats(&first, &second, cells_agree)?,
                (None, _) => self.files(&first, &second, outputs)?,
            };
            cells_agree |= part == Part::Cells && found.is_same();
            report.nest(part.file_name(), found);
        }
        Ok(report)
    }
}

fn missing(a: &Path, b: &Path) -> Option<Report> {
    let path = [a, b].into_iter().find(|path| !path.exists())?.to_owned();
    let mut report = Report::default();
    report.add(Difference::Missing { path });
    Some(report)
}

fn stats(a: &Path, b: &Path, cells_agree: bool) -> Result<Report> {
    let (a, b) = (Pinned::read(a)?, Pinned::read(b)?);
    let mut report = Report::default();
    if a.rules_version != b.rules_version {
        report.add(Difference::RulesVersion { a: a.rules_version, b: b.rules_version });
    }
    report.add_any(Difference::of_value("the tick", &a.tick, &b.tick));
    match (a.hash, b.hash) {
        (a, b) if a == b => {}
        (a, b) if cells_agree => report.add(Difference::HiddenState { a, b }),
        (a, b) => report.add(Difference::Hash { a, b }),
    }
    Ok(report)
}
