//! `diff` of folders of named dumps, and its page.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::Shell;

const FRAME: &str = "--resolution 48x32 --quality low --dump-only cells,color,depth,stats";
const SERIES: &str = "--dump-every 2 --dump-only cells,stats";

#[test]
fn a_suite_compares_every_case_shows_them_on_a_page_and_is_blessed_whole() {
    let shell = Shell::new();
    let run = |arguments: &str| shell.zandbak(&format!("run drop.toml {arguments}")).with_status(0);
    run(&format!("{FRAME} --dump b/a&b"));
    run(&format!("{SERIES} --ticks 4 --dump b/long/fall"));
    run("--dump-only cells --dump b/still");
    shell.zandbak("diff a b --bless").with_status(0).printing("same: 3 of 3 cases agree");
    shell.put("a/notes.txt", "mine");

    run(&format!("{FRAME} --dump b/a&b --set fill.radius=8"));
    run(&format!("{SERIES} --ticks 6 --dump b/long/fall"));
    std::fs::rename(shell.path("a/still"), shell.path("a/gone")).unwrap();
    let report = shell.zandbak("diff a b --json --report r.html").with_status(1).json();
    let cases = report["cases"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(cases.iter().map(|of| &of["name"])),
        ["a&b", "gone", "long/fall", "still"]
    );
    assert!(cases.iter().all(|case| case["same"] == false));
    assert_eq!(cases[2]["first_tick"], 6);

    let page = String::from_utf8(shell.get("r.html")).unwrap();
    assert!(page.contains("a&amp;b/color.png") && !page.contains("a&b"));
    let pictures = page.split("src=\"").skip(1).map(|rest| {
        let data = rest.split('"').next().unwrap().strip_prefix("data:image/png;base64,").unwrap();
        image::load_from_memory(&BASE64_STANDARD.decode(data).unwrap()).unwrap().into_rgb8()
    });
    // The cells from above, the colours, and the depths.
    let pictures = Vec::from_iter(pictures);
    let frame = |name: &str| image::open(shell.path(name)).unwrap().into_rgb8();
    assert_eq!((pictures.len(), pictures[2].dimensions()), (9, (24, 20)));
    assert_eq!([pictures[2][(12, 10)].0, pictures[2][(0, 0)].0], [[255; 3], [0; 3]]);
    assert!(pictures[3] == frame("a/a&b/color.png") && pictures[4] == frame("b/a&b/color.png"));
    assert!(pictures[5] == frame("b/a&b/color.diff.png"));

    shell.zandbak("diff a b/still --bless").refusing("a is a suite");
    shell.zandbak("diff a b --report b/still/cells.npy").refusing("this run reads it");
    shell.zandbak("diff a b --bless --report r.html").with_status(0).saying("removed");
    assert_eq!(shell.names_in("a"), ["a&b", "long", "notes.txt", "still"]);
}

#[test]
fn no_dump_is_skipped_wherever_it_lies() {
    let shell = Shell::new();
    let dump = |folder: &str, more: &str| {
        shell.stats(&format!("drop.toml --dump {folder} --dump-only cells,stats {more}"))
    };
    dump("s", "");
    shell.zandbak("diff g s --bless").with_status(0);
    dump("s/fall", "--ticks 2 --dump-every 2");
    let names = ["wet", "wet/in", "fall/in", "fall/000002/in", "fall/20240101", "a/b/c/d/e/f"];
    for name in names {
        let folder = format!("s/{name}");
        dump(&folder, "--ticks 5");
        shell.zandbak("diff g s").with_status(1).printing(&format!("{name} is missing"));
        shell.zandbak("diff g s --bless").with_status(0);
        dump(&folder, "--ticks 9");
        shell.zandbak("diff g s").with_status(1).printing(&format!("{name}/cells.npy"));
        shell.zandbak("diff g s --bless").with_status(0);
    }
    #[cfg(unix)]
    shell.script("ln -s .. s/wet/up; ln -s ../.. s/wet/out").with_status(0);
    dump("s", "--ticks 9");
    let ended = shell.zandbak("diff g s").with_status(1);
    ended.printing("7 of 8 cases agree").printing("./cells.npy");
    shell.zandbak("diff g s/wet/in --bless").refusing("g is a suite");
    std::fs::create_dir(shell.path("empty")).unwrap();
    shell.zandbak("diff g empty --bless").refusing("cannot bless: empty holds no dump");
}

#[test]
fn a_golden_inside_the_dump_is_no_case_of_it() {
    let shell = Shell::new();
    shell.stats("drop.toml --dump . --dump-only cells");
    for _ in 0..2 {
        shell.zandbak("diff golden . --bless").with_status(0);
    }
    assert_eq!(shell.names_in("golden"), ["cells.npy"]);
}
