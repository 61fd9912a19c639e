//! Comparing two files: grids, saves, images, and the other arrays of a dump.

use std::mem::take;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::contents::Contents;
use super::grids::GridDiff;
use super::images::FrameDiff;
use super::{Comparison, Difference, Report};
use crate::formats::zbk::Save;
use crate::formats::{Outputs, picture};
use crate::world::materials;

impl Comparison {
    pub(super) fn files(&self, a: &Path, b: &Path, outputs: &Outputs) -> Result<Report> {
        let heat_map = self.heat_map_for(b, outputs);
        let (first, second) = std::thread::scope(|scope| {
            let first = scope.spawn(|| Contents::read(a));
            let second = Contents::read(b);
            (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
        });
        let (mut first, mut second, built_in) = (first?, second?, materials::built_in()?);
        let difference = match (&mut first, &mut second) {
            (Contents::Image(a), Contents::Image(b)) => {
                self.frame(FrameDiff::of_images(take(a), take(b)), heat_map)?
            }
            (Contents::Depth(size_a, a), Contents::Depth(size_b, b)) => {
                self.frame(FrameDiff::of_depths((*size_a, a), (*size_b, b)), heat_map)?
            }
            (Contents::Table(width_a, a), Contents::Table(width_b, b)) => {
                tables(a.chunks(*width_a), b.chunks(*width_b))
            }
            _ => match (first.as_grid(&built_in), second.as_grid(&built_in)) {
                (Some(a), Some(b)) => GridDiff::of(a, b)
                    .map_or_else(|error| Some(size(error)), |cells| cells.map(Difference::Cells)),
                _ => {
                    bail!("{} and {} do not hold the same kind of thing", a.display(), b.display())
                }
            },
        };
        let mut report = Report::default();
        report.add_any(difference);
        if let (Contents::Save(a), Contents::Save(b)) = (&first, &second) {
            rest_of_saves(a, b, &mut report)?;
        }
        Ok(report)
    }

    fn frame(
        &self,
        errors: Result<FrameDiff>,
        heat_map: Option<PathBuf>,
    ) -> Result<Option<Difference>> {
        let errors = match errors {
            Ok(errors) => errors,
            Err(error) => return Ok(Some(size(error))),
        };
        let mut heat_map = heat_map.filter(|_| errors.score > self.tolerance);
        if let Some(Err(error)) =
            heat_map.as_ref().map(|path| picture::write_png(path, &errors.heat_map()))
        {
            // A read-only folder is no reason to withhold the verdict, unless the path was asked for.
            ensure!(heat_map.take() != self.heat_map, error);
        }
        Ok(Some(Difference::Frame { errors, tolerance: self.tolerance, heat_map }))
    }
}

fn size(error: anyhow::Error) -> Difference {
    Difference::Size { message: error.to_string() }
}

fn tables(a: std::slice::Chunks<i32>, b: std::slice::Chunks<i32>) -> Option<Difference> {
    if a.len() != b.len() {
        return Difference::of_value("the number of rows", &a.len(), &b.len());
    }
    let (row, (a, b)) = a.zip(b).enumerate().find(|(_, (a, b))| a != b)?;
    Difference::of_value(&format!("row {row}"), &a, &b)
}

/// What two saves hold besides their cells' materials.
fn rest_of_saves(a: &Save, b: &Save, report: &mut Report) -> Result<()> {
    if report.is_same() {
        let (a, b) = (a.world.hash()?, b.world.hash()?);
        if a != b {
            report.add(Difference::HiddenState { a, b });
        }
    }
    if a.rules_version != b.rules_version {
        report.add(Difference::RulesVersion { a: a.rules_version, b: b.rules_version });
    }
    let (a, b) = (&a.world.state, &b.world.state);
    report.add_any(Difference::of_value("the tick", &a.tick, &b.tick));
    report.add_any(Difference::of_value("the seed", &a.seed, &b.seed));
    Ok(())
}
