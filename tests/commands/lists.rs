use crate::Shell;

#[test]
fn materials_lists_ids_and_a_users_own_from_128() {
    let shell = Shell::new();
    shell.put("acid.toml", "[materials.acid]\nphase = 'liquid'\ndensity = 1200\ncolors = ['#7f0']");
    let list = shell.zandbak("materials --json --materials acid.toml").with_status(0).json();
    let id = |name: &str| {
        list.as_array().unwrap().iter().find(|m| m["name"] == name).unwrap()["id"].clone()
    };
    assert_eq!(["air", "wall", "sand", "acid"].map(id), [0, 1, 2, 128]);
    shell.zandbak("materials").with_status(0).printing("wet_sand");
}

#[test]
fn worlds_lists_the_built_in_ones_and_prints_a_scene_that_runs_the_same() {
    let shell = Shell::new();
    let listed = shell.zandbak("worlds").with_status(0).out;
    let names: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        names,
        [
            "demo",
            "desert",
            "barchans",
            "delta",
            "hourglass",
            "dam",
            "wildfire",
            "volcano",
            "seasons",
            "siege",
            "fountain",
            "quarry",
            "laboratory",
            "playground",
            "spout",
            "empty"
        ]
    );
    shell.put("mine.toml", shell.zandbak("worlds spout").with_status(0).out);
    let hash = |world| shell.stats(&format!("{world} --size 32x32x32 --ticks 5"))["hash"].clone();
    assert_eq!(hash("mine.toml"), hash("Spout"));
}

#[test]
fn adapters_gives_the_largest_world() {
    Shell::new().zandbak("adapters").with_status(0).printing("worlds up to ");
}

#[test]
fn there_are_help_with_examples_a_version_and_completions() {
    let shell = Shell::new();
    for command in ["", "run", "diff"] {
        shell.zandbak(&format!("{command} --help")).with_status(0).printing("Examples:\n  zandbak");
    }
    shell.zandbak("--version").with_status(0).printing(env!("CARGO_PKG_VERSION"));
    for name in ["bash", "zsh", "fish", "powershell"] {
        shell.zandbak(&format!("completions {name}")).with_status(0).printing("until-rest");
    }
}
