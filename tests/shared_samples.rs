//! Public files from other tools read as `../shared/*/EXPECTED.tsv` says.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use zandbak::internal::formats::heightmap::{Heightmap, Reading};
use zandbak::internal::formats::model::Model;
use zandbak::{OpenOptions, World};

/// Each file of a folder, with the numbers of its row by column.
fn samples(folder: &str) -> Vec<(PathBuf, BTreeMap<String, u32>)> {
    let folder = Path::new("../shared").join(folder);
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let columns = rows.next().unwrap();
    let sample = |row: Vec<&str>| {
        let cells = columns.iter().zip(&row);
        let numbers =
            cells.filter_map(|(column, cell)| Some((column.to_string(), cell.parse().ok()?)));
        (folder.join(row[0]), numbers.collect())
    };
    let samples: Vec<_> = rows.map(sample).collect();
    assert!(!samples.is_empty());
    samples
}

#[test]
#[ignore = "needs ../shared"]
fn models_have_their_cells_and_bounds_and_survive_export() {
    let (options, scratch) = (OpenOptions::default(), tempfile::tempdir().unwrap());
    for (path, expected) in samples("vox") {
        let upright = ["bbox_x", "bbox_z", "bbox_y"].map(|column| expected[column]);
        assert_eq!(
            Model::read(&path, Default::default(), &options).unwrap().size(),
            upright.into(),
            "{path:?}"
        );
        let world = World::open(&path, &options).unwrap();
        let cells = world.counts().get("paint").copied().unwrap_or(0);
        assert_eq!(cells, u64::from(expected["cells"]), "{path:?}");

        world.save(scratch.path().join("again.vox")).unwrap();
        let again = World::open(scratch.path().join("again.vox"), &options).unwrap();
        let mut pairs = world.cells.codes().iter().zip(again.cells.codes());
        assert_eq!(again.cells.size(), world.cells.size());
        assert!(
            pairs.all(|(&a, &b)| a == b || world.materials.color(a) == again.materials.color(b))
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn heightmaps_have_their_size_and_range() {
    for (path, expected) in samples("heightmaps") {
        let heightmap = Heightmap::read(&path, &Reading::default()).unwrap();
        assert_eq!(heightmap.size(), [expected["width"], expected["height"]].into(), "{path:?}");
        let slack = if path.extension().unwrap() == "jpg" { 2.0 } else { 0.0 };
        for (read, column) in heightmap.range().into_iter().zip(["min", "max"]) {
            assert!(
                (read - expected[column] as f32).abs() <= slack,
                "{path:?}: {column} is {read}"
            );
        }
        let columns = heightmap.columns(heightmap.size(), 50);
        let highest = if expected["min"] == expected["max"] { 1 } else { 50 };
        assert_eq!((columns.iter().min(), columns.iter().max()), (Some(&1), Some(&highest)));
        World::open(&path, &OpenOptions::default()).unwrap();
    }
}
