//! Replays and dumps that earlier releases wrote.

use super::*;

fn of_0_1_0(name: &str) -> PathBuf {
    std::path::absolute("tests/data/0.1.0").unwrap().join(name)
}

/// Nothing in it moves, so it holds whatever the rules are.
#[test]
fn a_replay_of_0_1_0_leads_to_the_hash_that_it_notes() {
    let notes = std::fs::read_to_string(of_0_1_0("replay/replay.txt")).unwrap();
    let (command, hash) = notes.trim().split_once("\nhash: ").unwrap();
    let mut replay = Shell::new().command(ZANDBAK);
    replay.current_dir(of_0_1_0("replay")).args(command.split(' ').skip(1));
    assert_eq!(Ended::from(replay.output().unwrap()).with_status(0).json()["hash"], hash);
}

#[test]
fn a_dump_of_0_1_0_is_compared_with_one_of_the_same_world() {
    let shell = Shell::new();
    let save = std::fs::read(of_0_1_0("autosave/1798881601080-19990.zbk")).unwrap();
    shell.put("yard.zbk", save);
    shell.zandbak("run yard.zbk --resolution 64x48 --quality low --dump new").with_status(0);
    let mut diff = shell.command(ZANDBAK);
    diff.arg("diff").arg(of_0_1_0("dump")).args(["new", "--json"]);
    let report = Ended::from(diff.output().unwrap()).json();
    for found in report["differences"].as_array().unwrap() {
        assert!(found["kind"] == "rules_version" || found["file"] == "color.png", "{found}");
    }
}
