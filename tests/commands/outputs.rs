//! No command replaces what it reads, or gives two results one path.

use std::os::unix::fs::symlink;

use zandbak::{OpenOptions, World};
use zandbak_compute::random::hash;

use crate::{DROP, Shell};

const READS_IT: &str = "this run reads it";
const SMALL: &str = "--resolution 32x24 --quality low";

/// Worlds, each with the files that opening it reads.
const WORLDS: [(&str, &[&str]); 7] = [
    ("valley.toml", &["valley.toml", "valley.png"]),
    ("town.toml", &["town.toml", "base.zbk", "rich.vox", "d/cells.npy", "more.txt", "leg.txt"]),
    ("valley.png", &["valley.png"]),
    ("rich.vox", &["rich.vox"]),
    ("base.zbk", &["base.zbk"]),
    ("d/cells.npy", &["d/cells.npy"]),
    ("drop.toml", &["drop.toml"]),
];

/// Inputs of every kind, and links to some.
fn with_inputs() -> Shell {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("d")).unwrap();
    let world = World::from_scene(DROP, &OpenOptions::default()).unwrap();
    for name in ["base.zbk", "rich.vox", "stamp.npy", "d/cells.npy"] {
        world.save(shell.path(name)).unwrap();
    }
    for (name, slope) in [("valley.png", 20), ("valley.diff.png", 0)] {
        let image = image::RgbImage::from_fn(8, 8, |x, _| [x as u8 * slope; 3].into());
        image.save(shell.path(name)).unwrap();
    }
    shell.put("valley.toml", "size = [8, 8, 8]\nterrain = { heightmap = 'valley.png' }");
    shell.put("more.txt", "[materials.sand]\ndensity = 1500");
    shell.put("leg.txt", include_str!("../../worlds/linkages/jansen.toml"));
    shell.put(
        "town.toml",
        "base = 'base.zbk'\nmaterials = 'more.txt'\n\
         model = [{ file = 'rich.vox' }, { file = 'd/cells.npy' }]\n\
         beest = [{ at = [12, 10], scale = 0.1, linkage = 'leg.txt' }]",
    );
    shell
        .put("edits.toml", "edit = [{ tick = 0, stamp = { file = 'stamp.npy', at = [0, 0, 0] } }]");
    for (link, target) in [("soft.png", "valley.png"), ("zbk.npy", "base.zbk"), ("here", ".")] {
        symlink(target, shell.path(link)).unwrap();
    }
    symlink("new.png", shell.path("dangling.png")).unwrap();
    std::fs::hard_link(shell.path("valley.png"), shell.path("hard.png")).unwrap();
    shell
}

#[test]
fn no_output_replaces_a_file_that_an_input_names() {
    let shell = with_inputs();
    for arguments in [
        "valley.toml --png valley.png",
        "valley.toml --record here/valley.png",
        "valley.toml --png soft.png",
        "valley.toml --png hard.png",
        "valley.toml --dump new --png new/../valley.png",
        "town.toml --save base.zbk",
        "town.toml --save rich.vox",
        "town.toml --depth d/cells.npy",
        "town.toml --trace more.txt",
        "town.toml --trace leg.txt",
        "town.toml --dump d --dump-only stats",
        "d/cells.npy --dump d",
        "rich.vox --save rich.vox",
        "drop.toml --edits edits.toml --save stamp.npy",
        "stamp.npy --edits edits.toml --save stamp.npy",
    ] {
        shell.zandbak(&format!("run {arguments} --ticks 999999999999")).refusing(READS_IT);
    }
    shell.zandbak("diff valley.png valley.diff.png --heat-map soft.png").refusing(READS_IT);
    shell.zandbak("linkage picture leg.txt --png ./leg.txt").refusing(READS_IT);
    shell.stats("stamp.npy --save here/stamp.npy");

    let golden = shell.get("valley.diff.png");
    let ended = shell.zandbak("diff valley.diff.png valley.png").with_status(1);
    assert!(!ended.out.contains("see") && shell.get("valley.diff.png") == golden);
}

#[test]
fn two_outputs_share_no_path_however_it_is_spelled() {
    let shell = with_inputs();
    for arguments in [
        "--png new.png --record here/d/../new.png",
        "--png new.png --record dangling.png",
        "--dump e --png here/e/color.png",
        "--dump e --dump-every 5 --save e/000000/../000000/cells.npy",
    ] {
        std::fs::create_dir_all(shell.path("e/000000")).unwrap();
        shell.zandbak(&format!("run drop.toml {arguments}")).refusing("is named for two results");
    }
    shell.stats("drop.toml --dump e --dump-only stats --save e/cells.npy");
    assert_eq!(shell.names_in("e"), ["000000", "cells.npy", "stats.json"]);
}

#[test]
fn no_output_takes_the_extension_of_another_format() {
    let shell = with_inputs();
    for (arguments, advice) in [
        ("run drop.toml --trace a.ZBK", "name it .json"),
        ("run drop.toml --png a.gif", "name it .png"),
        ("run drop.toml --depth a.json", "name it .npy"),
        ("run drop.toml --dump a.toml", "this is a folder"),
        ("run base.zbk --save zbk.npy", "zbk.npy is a link"),
        ("diff valley.png valley.diff.png --heat-map a.vox", "name it .png"),
        ("linkage picture jansen --png a.toml", "name it .png"),
    ] {
        shell.zandbak(arguments).refusing(advice);
    }
    assert!(!shell.names_in("").iter().any(|name| name.starts_with("a.")));
}

/// A command with its paths drawn from a small pool, and the files that it must leave as they are.
fn random_command(seed: u32) -> (String, Vec<&'static str>) {
    let mut draws = (0..).map(|draw| hash(seed << 8 | draw) as usize);
    let mut below = |count: usize| draws.next().unwrap() % count;
    let pictures = ["valley.png", "soft.png", "hard.png", "valley.diff.png", "new.png", "leg.txt"];
    let worlds = ["base.zbk", "rich.vox", "stamp.npy", "d/cells.npy", "zbk.npy", "new.zbk"];
    let mut path = |pool: &[&str]| {
        format!("{}{}", ["", "./", "here/", "d/../"][below(4)], pool[below(pool.len())])
    };
    let options = [
        format!("--png {}", path(&pictures)),
        format!("--record {}", path(&pictures)),
        format!("--save {}", path(&worlds)),
        format!("--depth {}", path(&worlds)),
        format!("--trace {}", path(&["more.txt", "leg.txt", "edits.toml", "new.json"])),
        format!("--dump {} --dump-only cells", path(&["d", "here", "new"])),
    ];
    let picture = path(&pictures);
    let [a, b] = [0; 2].map(|_| pictures[below(4)]);
    match below(8) {
        0 => (format!("diff {a} {b} --heat-map {picture}"), vec![a, b]),
        1 if below(2) == 0 => (format!("diff {a} {b}"), vec![a, b]),
        1 => (format!("diff {a} {b} --bless"), vec![b]),
        2 => (format!("linkage picture leg.txt --png {picture}"), vec!["leg.txt"]),
        _ => {
            let (world, reads) = WORLDS[below(WORLDS.len())];
            let chosen = [below(6), below(6)];
            let chosen = options.iter().enumerate().filter(|(at, _)| chosen.contains(at));
            let chosen: Vec<_> = chosen.map(|(_, option)| option.as_str()).collect();
            let command = format!("run {world} --ticks 1 {SMALL} {}", chosen.join(" "));
            let is_saved_over =
                |option: &&str| option.starts_with("--save") && option.ends_with(world);
            let may_change = !world.ends_with(".vox") && chosen.iter().any(is_saved_over);
            let reads = if may_change { &[] } else { reads };
            match below(3) {
                0 => (
                    command + " --edits edits.toml",
                    [reads, &["edits.toml", "stamp.npy"]].concat(),
                ),
                _ => (command, reads.into()),
            }
        }
    }
}

#[test]
fn random_commands_never_change_a_file_that_they_read() {
    let (mut written, mut refused) = (0, 0);
    for (command, reads) in (0..40).map(random_command) {
        let shell = with_inputs();
        let before: Vec<_> = reads.iter().map(|name| shell.get(name)).collect();
        let ended = shell.zandbak(&command);
        assert!(matches!(ended.status, Some(0..=2)), "{command}: {}", ended.err);
        for (name, before) in reads.iter().zip(before) {
            assert!(
                std::fs::read(shell.path(name)).ok() == Some(before),
                "{command} changed {name}"
            );
        }
        written += usize::from(ended.status != Some(2));
        refused += usize::from(ended.err.contains(READS_IT));
    }
    assert!(written >= 8 && refused >= 8, "only {written} wrote, and {refused} were refused");
}
