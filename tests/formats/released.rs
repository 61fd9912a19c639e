//! Saves that earlier releases wrote.

use serde_json::Value;
use zandbak::{Stats, World};

use crate::Folder;
use crate::common::{WorldExt, run};
use crate::saves::Unsealed;

/// Each save's bytes, its world, and the `--stats` that were printed as it was written.
fn saves_of_0_1_0() -> [(Vec<u8>, World, Stats); 3] {
    [0, 32, 37].map(|tick| {
        let read = |kind| std::fs::read(format!("tests/data/0.1.0/tick{tick}.{kind}")).unwrap();
        let world = Folder::new().open("old.zbk", read("zbk")).unwrap();
        (read("zbk"), world, serde_json::from_slice(&read("json")).unwrap())
    })
}

/// Whether `new` says all that `old` does. Its objects may have gained keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| match (key.as_str(), old.as_str()) {
                ("pile", Some(pile)) => {
                    let angles = [("loose", 34.0), ("steep", 50.0), ("stack", 90.0)];
                    angles.contains(&(pile, new["repose"].as_f64().unwrap()))
                }
                _ => new.get(key).is_some_and(|new| keeps(new, old)),
            })
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn saves_of_0_1_0_open_with_the_hash_and_the_counts_that_it_gave() {
    for (_, world, stats) in saves_of_0_1_0() {
        assert_eq!(world.hash().unwrap(), stats.hash, "tick {}", stats.tick);
        assert_eq!((world.state.tick, world.counts()), (stats.tick, stats.counts));
    }
}

#[test]
fn saving_them_again_keeps_every_material_source_and_beest() {
    let line = |save: &[u8]| serde_json::from_str::<Value>(&Unsealed::from(save).line).unwrap();
    for (old, world, _) in saves_of_0_1_0() {
        let folder = Folder::new();
        let new = folder.saved(&world, "new.zbk");
        assert!(keeps(&line(&new)["state"], &line(&old)["setting"]));
        assert!(keeps(&line(&new)["materials"], &line(&old)["materials"]));
        assert_eq!(folder.open("again.zbk", new).unwrap().cells, world.cells);
    }
}

#[test]
fn a_save_of_0_1_0_runs_on() {
    let [_, _, (_, before, _)] = saves_of_0_1_0();
    let after = run(before.clone(), 60);
    assert!(after.count("wood") < before.count("wood"), "the fire and the acid have stopped");
    assert!(after.count("chalk") > before.count("chalk"), "the source has stopped");
    assert_eq!(after.count("paint"), 80);
    for (after, before) in after.state.herd.beests().iter().zip(before.state.herd.beests()) {
        assert!(after.crank_turns() > before.crank_turns() + 0.1, "a beest has stopped");
    }
}
