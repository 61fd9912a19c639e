//! A dump's folder holds one run, and whatever its user keeps there.

use serde_json::json;

use crate::Shell;

const SERIES: &str = "--dump-every 10 --dump-only cells,stats";

/// Files with the names of a dump's, as other programs write them.
fn put_users_files(shell: &Shell, folder: &str) -> impl Fn(&Shell) + use<> {
    std::fs::create_dir_all(shell.path(&format!("{folder}/20240101/raw"))).unwrap();
    let mut photo = Vec::new();
    let mut encoder = png::Encoder::new(&mut photo, 64, 64);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[7; 64 * 64 * 3]).unwrap();
    let header = "{'descr': '|u1', 'fortran_order': False, 'shape': (1, 1, 1), }";
    let grid = [b"\x93NUMPY\x01\0\x76\0", format!("{header:117}\n\0").as_bytes()].concat();
    let files = [
        ("notes.txt", b"mine".to_vec()),
        ("stats.json", b"{ \"visitors\": 3 }".to_vec()),
        ("20240101/stats.json", b"{ \"visitors\": 4 }".to_vec()),
        ("20240101/color.png", photo),
        ("20240101/cells.npy", grid),
        ("20240101/raw/sensor.bin", b"mine".to_vec()),
    ];
    let files = files.map(|(name, bytes)| (format!("{folder}/{name}"), bytes));
    files.iter().for_each(|(name, bytes)| shell.put(name, bytes));
    move |shell| files.iter().for_each(|(name, bytes)| assert!(shell.get(name) == *bytes, "{name}"))
}

#[test]
fn a_short_series_over_a_long_one_does_not_pass_for_it_and_spares_users_files() {
    let shell = Shell::new();
    shell.stats(&format!("drop.toml --ticks 20 --dump golden {SERIES}"));
    let assert_kept = put_users_files(&shell, "d");
    shell.stats(&format!("drop.toml --ticks 20 --dump d {SERIES} --dump-raw"));
    shell.zandbak("diff golden d").with_status(0);
    shell.stats(&format!("drop.toml --ticks 10 --dump d {SERIES}"));
    shell.zandbak("diff golden d").with_status(1).printing("000020 is missing");
    assert_eq!(shell.names_in("d"), ["000010", "20240101", "notes.txt", "stats.json"]);
    assert_eq!(shell.names_in("d/000010"), ["cells.npy", "stats.json"]);
    shell.zandbak("run drop.toml --dump d").refusing("d/stats.json: the file that is there is not");
    assert_kept(&shell);
}

#[test]
fn nothing_of_an_earlier_dump_stays_even_if_the_run_fails() {
    let shell = Shell::new();
    let copy_of_a_release = || {
        std::fs::create_dir_all(shell.path("d")).unwrap();
        for file in std::fs::read_dir("tests/data/0.1.0/dump").unwrap().flatten() {
            std::fs::copy(file.path(), shell.path("d").join(file.file_name())).unwrap();
        }
    };
    copy_of_a_release();
    shell.stats("drop.toml --dump d --dump-only cells");
    assert_eq!(shell.names_in("d"), ["cells.npy"]);

    shell.put("typo.toml", "sise = [8, 8, 8]");
    shell.put("edits.toml", "edit = [{ tick = 3, remove_beest = 0 }]");
    copy_of_a_release();
    std::fs::copy(shell.path("d/color.png"), shell.path("d/color.diff.png")).unwrap();
    shell.zandbak("run typo.toml --dump d").with_status(2);
    shell.zandbak("run drop.toml --edits edits.toml --ticks 5 --dump d").with_status(2);
    assert_eq!(shell.names_in("d"), [""; 0]);
}

#[test]
fn a_run_that_does_not_start_removes_nothing_and_leaves_no_dump_that_passes() {
    let shell = Shell::new();
    shell.stats("drop.toml --dump s/t --dump-only cells,stats");
    shell.zandbak("diff g s --bless").with_status(0);
    shell.put("s.toml", "base = 's/t/cells.npy'");
    shell.put("typo.toml", "base = 's/t/cells.npy'\nsise = 3");
    shell
        .put("e.toml", "edit = [{ tick = 0, stamp = { file = 's/t/cells.npy', at = [0, 0, 0] } }]");
    for arguments in [
        "s.toml --set wind.gust=0",
        "typo.toml",
        "dorp.toml --edits e.toml",
        "s.toml",
        "drop.toml --png drop.toml",
        "drop.toml --png no/a.png",
        "drop.toml --save s/t/cells.npy",
    ] {
        shell.zandbak(&format!("run {arguments} --dump s/t")).with_status(2);
        for pair in ["g s", "s g", "g/t s/t", "g/t/cells.npy s/t/cells.npy", "g s --bless"] {
            shell.zandbak(&format!("diff {pair}")).refusing("is stale");
        }
        std::fs::remove_file(shell.path("s/t/zandbak-stale.txt")).unwrap();
        shell.zandbak("diff g s").with_status(0);
    }
    shell.zandbak("run typo.toml --dump g/t").with_status(2);
    shell.zandbak("diff g s --bless").with_status(0).saying("zandbak-stale.txt");
}

#[test]
fn clearing_keeps_the_folder_of_another_output() {
    let shell = Shell::new();
    shell.stats(&format!("drop.toml --ticks 10 --dump d {SERIES}"));
    shell.stats("drop.toml --dump d --dump-only cells --save d/000010/a.zbk");
    assert_eq!(shell.names_in("d/000010"), ["a.zbk"]);
}

#[test]
fn a_resumed_series_keeps_the_ticks_up_to_its_start() {
    let shell = Shell::new();
    shell.stats("drop.toml --ticks 20 --save a.zbk");
    shell.stats(&format!("drop.toml --ticks 30 --dump golden {SERIES}"));
    shell.stats(&format!("drop.toml --ticks 45 --dump d {SERIES}"));
    shell.zandbak(&format!("run mistyped.zbk --dump d {SERIES}")).with_status(2);
    shell.zandbak("diff golden/000010 d/000010").refusing("is stale");
    shell.stats(&format!("a.zbk --ticks 10 --dump d {SERIES}"));
    shell.zandbak("diff golden d").with_status(0);
    shell.stats("a.zbk --dump d --dump-every 10 --dump-only cells");
    assert_eq!(shell.names_in("d"), ["000010", "000020"]);
    assert_eq!(shell.names_in("d/000020"), ["cells.npy"]);
    shell.stats("a.zbk --dump d --dump-only cells");
    assert_eq!(shell.names_in("d"), ["cells.npy"]);
}

#[test]
fn blessing_removes_only_what_zandbak_wrote_and_lists_its_changes() {
    let shell = Shell::new();
    shell.stats(&format!("drop.toml --ticks 30 --dump g {SERIES}"));
    shell.stats(&format!("drop.toml --ticks 25 --dump a {SERIES}"));
    let assert_kept = put_users_files(&shell, "g");
    std::fs::create_dir(shell.path("g/20240202")).unwrap();
    shell.put("g/20240202/stats.json", shell.get("g/000010/stats.json"));
    for pair in ["g g/000010", "g/000010 g"] {
        shell.zandbak(&format!("diff {pair} --bless")).refusing("this run reads it");
    }
    assert_eq!(shell.names_in("g/000010"), ["cells.npy", "stats.json"]);

    shell.put("g/000020/cells.npy", "damaged");
    let ended = shell.zandbak("diff g a --bless --json").with_status(0).saying("removed g");
    let changes = [
        ("replaced", "000020", "cells.npy"),
        ("added", "000025", "cells.npy"),
        ("added", "000025", "stats.json"),
        ("removed", "000030", "cells.npy"),
        ("removed", "000030", "stats.json"),
    ];
    let changes = changes.map(|(change, tick, name)| {
        json!({ "change": change, "file": std::path::Path::new("g").join(tick).join(name) })
    });
    assert_eq!(ended.json()["blessed"], json!(changes));
    assert_eq!(shell.names_in("g/20240202"), ["stats.json"]);
    shell.zandbak("diff g a").with_status(0).printing("20240202 is not compared");
    assert_kept(&shell);
}

#[cfg(unix)]
#[test]
fn no_dump_is_removed_through_a_link() {
    let shell = Shell::new();
    shell.stats(&format!("drop.toml --ticks 10 --dump g {SERIES}"));
    shell.script("mkdir d; ln -s ../g/000010 d/000010").with_status(0);
    shell.zandbak("run drop.toml --dump d").refusing("d/000010 is a link");
    assert_eq!(shell.names_in("g/000010"), ["cells.npy", "stats.json"]);
}
