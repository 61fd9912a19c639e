//! `--log` and `--set`, and what other tools make of the results.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::Shell;

const FIRE: &str = "size = [40, 34, 21]\n\
    [[fill]]\nmaterial = 'wood'\nat = [9, 5, 9]\nradius = 5\n\
    [[fill]]\nmaterial = 'lava'\nat = [9, 14, 9]\nradius = 3\n\
    [[source]]\nmaterial = 'sand'\nat = [30, 30, 10]\nradius = 2\n";

/// The rows of a CSV, each by column.
fn rows(shell: &Shell, name: &str) -> Vec<BTreeMap<String, String>> {
    let text = String::from_utf8(shell.get(name)).unwrap();
    let mut lines = text.lines().map(|line| Vec::from_iter(line.split(',').map(String::from)));
    let header = lines.next().unwrap();
    let row = |line: Vec<String>| {
        let row = BTreeMap::from_iter(header.iter().cloned().zip(line.iter().cloned()));
        assert_eq!((row.len(), line.len()), (header.len(), header.len()), "{header:?}");
        row
    };
    lines.map(row).collect()
}

fn column(shell: &Shell, file: &str, name: &str) -> Vec<String> {
    rows(shell, file).iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_log_has_the_first_tick_each_multiple_and_the_last_as_stats_give_them() {
    let shell = Shell::new();
    shell.put("fire.toml", FIRE);
    let first = shell.stats("fire.toml --ticks 7 --save a.zbk");
    let last = shell.stats("a.zbk --ticks 38 --log a.csv --log-every 20");
    let middle = shell.stats("a.zbk --ticks 13 --log b.JSONL");
    assert_eq!(last["hash"], shell.stats("a.zbk --ticks 38")["hash"]);
    assert_eq!(column(&shell, "a.csv", "tick"), ["7", "20", "40", "45"]);
    let rows = rows(&shell, "a.csv");
    for (row, stats) in [(&rows[0], &first), (&rows[1], &middle), (&rows[3], &last)] {
        for name in ["air", "sand", "wood", "lava", "fire", "smoke", "ice"] {
            assert_eq!(row[name], stats["counts"][name].as_u64().unwrap_or(0).to_string());
        }
    }
    assert_eq!(rows[3]["awake_chunks"], last["awake_chunks"].to_string());

    let text = String::from_utf8(shell.get("b.JSONL")).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines.len(), &lines[13]["tick"]), (14, &middle["tick"]));
    assert_eq!(lines[13]["counts"]["sand"], middle["counts"]["sand"]);
}

#[test]
fn a_log_ends_where_the_world_rests_or_an_edit_fails() {
    let shell = Shell::new();
    let rested = shell.stats("drop.toml --until-rest --ticks 900 --log a.csv --log-every 7");
    let end = rested["tick"].as_u64().unwrap();
    let ticks = (0..end).step_by(7).chain([end]).map(|tick| tick.to_string());
    assert_eq!(column(&shell, "a.csv", "tick"), Vec::from_iter(ticks));

    shell.put("bad.toml", "[[edit]]\ntick = 3\nremove_source = 5");
    shell.zandbak("run drop.toml --ticks 9 --edits bad.toml --log a.csv").with_status(2);
    assert_eq!(column(&shell, "a.csv", "tick"), ["0", "1", "2", "3"]);
    shell.zandbak("run drop.toml --log a.txt").refusing("a log is a .csv or a .jsonl");
    shell.zandbak("run drop.toml --trace a.csv").refusing("another kind of file");
}

#[test]
fn a_log_follows_a_world_that_is_given_a_new_material() {
    let shell = Shell::new();
    shell.put("m.toml", "[materials.chalk]\nphase = 'powder'\ndensity = 900\ncolors = ['#fff']");
    shell.put("e.toml", "[[edit]]\ntick = 3\nsource = { material = 'chalk', at = [3, 30, 3] }");
    let run = "drop.toml --materials m.toml --edits e.toml --ticks 12 --log a.csv --log-every 6";
    let chalk = shell.stats(run)["counts"]["chalk"].to_string();
    assert_eq!(column(&shell, "a.csv", "chalk")[2], chalk);
}

#[test]
fn a_beest_has_columns_that_are_empty_until_it_comes() {
    let shell = Shell::new();
    shell.put("add.toml", "[[edit]]\ntick = 2\nbeest = { at = [48, 48], scale = 0.4 }");
    let stats = shell.stats("empty --size 96x64x96 --edits add.toml --ticks 3 --log a.csv");
    let (heights, beest) = (column(&shell, "a.csv", "beest0_y"), &stats["beests"][0]);
    assert_eq!(heights[..2], ["", ""]);
    assert_eq!(heights[3].parse().ok(), beest["position"][1].as_f64());
}

#[test]
fn no_name_becomes_a_formula_or_hides_a_column() {
    let shell = Shell::new();
    let with_name = |name: &str| {
        shell.put("m.toml", format!("[materials.'{name}']\nphase = 'solid'\ncolors = ['#fff']"));
        shell.zandbak("run drop.toml --materials m.toml --log a.csv")
    };
    for name in ["=1+1", "+a", "-a", "@a", "a,b", "a\"b", "\ta", "1e5"] {
        with_name(name).refusing("a name is a letter followed by");
    }
    with_name("tick").with_status(0);
    assert_eq!(column(&shell, "a.csv", "counts.tick"), ["0"]);
}

#[test]
fn set_gives_the_run_of_the_edited_scene() {
    let shell = Shell::new();
    shell.put("fire.toml", FIRE);
    let edited = FIRE.replace("'wood'", "'ice'").replace("radius = 2", "radius = 1");
    shell.put("edited.toml", format!("seed = 4\nwind.velocity = [9, 0, 0]\n{edited}"));
    let set = "fire.toml --set seed=4 --set wind.velocity=[9,0,0] --set fill.0.material=ice \
               --set Source.radius=1";
    let hash = |world: &str| shell.stats(&format!("{world} --ticks 9"))["hash"].clone();
    assert_eq!(hash(set), hash("edited.toml"));
    assert_ne!(hash(set), hash("fire.toml"));
    shell
        .zandbak("run fire.toml --set wind.speed=1")
        .refusing("with --set wind.speed=1: unknown key");
}

#[test]
#[ignore = "needs Python with pandas and Matplotlib"]
fn the_sweep_of_the_manual_ends_in_a_plot() {
    let (shell, page) = (Shell::new(), std::fs::read_to_string("docs/measuring.md").unwrap());
    let sweep = page.split("```bash\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(sweep.lines().count() <= 10);
    shell.script(sweep).with_status(0);
    assert!(image::open(shell.path("sweep.png")).unwrap().width() > 100);
    let last = |file: &str| column(&shell, file, "sand").pop().unwrap().parse::<u64>().unwrap();
    assert!(last("rate-1.csv") < last("rate-2.csv") && last("rate-2.csv") < last("rate-4.csv"));
}

#[test]
#[ignore = "needs trimesh and VTK: scripts/read-back runs it"]
fn other_tools_read_the_exports_back() {
    let (shell, script) =
        (Shell::new(), std::path::absolute("tests/commands/read_back.py").unwrap());
    let ball = |material: &str, at: &str| {
        format!(
            "[[fill]]\nmaterial = '{material}'\nat = [{at}]\nradius = 6\nrough = 2\ndensity = 0.9\n"
        )
    };
    let balls = [ball("sand", "3, 20, 9"), ball("glass", "25, 9, 12"), ball("lava", "44, 12, 18")];
    shell.put("a.toml", format!("size = [53, 30, 21]\n{}", balls.concat()));
    for extension in ["npy", "glb", "vti", "png"] {
        shell.zandbak(&format!("run a.toml --save a.{extension}")).with_status(0);
    }
    let output = shell.command("python3").arg(script).output().unwrap();
    crate::Ended::from(output).with_status(0).printing("read back");
}
