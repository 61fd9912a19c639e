//! The commands and the TOML examples of the manual work.
//!
//! Each page gets a folder, and is read from the top. A `toml` block is checked as a scene, a
//! materials file, a linkage or edits, by the look of it, and is saved if it starts with
//! `# NAME.toml`. In any other block, each line that starts with `zandbak` is run, made small.

use std::path::Path;

use zandbak::internal::beest::Linkage;
use zandbak::internal::formats::scene::BuiltIn;
use zandbak::internal::world::materials;
use zandbak::{Edits, OpenOptions, World};

use crate::{Ended, Shell};

#[test]
fn every_command_and_example_in_the_manual_works() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let (mut examples, mut commands) = (0, 0);
    for page in pages.chain(["README.md".into()]) {
        let (shell, text) = (with_samples(), std::fs::read_to_string(&page).unwrap());
        for block in text.split("```").skip(1).step_by(2) {
            let (language, body) = block.split_once('\n').unwrap();
            if language == "toml" {
                check_example(&shell, body)
                    .unwrap_or_else(|error| panic!("{page:?}: {error:#}\n{body}"));
                examples += 1;
            }
            for line in
                body.replace("\\\n", " ").lines().filter(|line| line.starts_with("zandbak "))
            {
                let ended = shell.script(&made_small(line));
                assert!(matches!(ended.status, Some(0 | 1)), "{page:?}: {line}\n{}", ended.err);
                commands += 1;
            }
        }
    }
    assert!(
        examples >= 8 && commands >= 10,
        "found only {examples} examples and {commands} commands"
    );
}

#[test]
fn the_manual_names_every_option() {
    let (shell, page) = (Shell::new(), std::fs::read_to_string("docs/commands.md").unwrap());
    for command in ["", "run", "check", "diff", "materials"] {
        let help = shell.zandbak(&format!("{command} -h")).out;
        let words = help.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(page.contains(option), "{option}");
        }
    }
}

#[test]
fn the_buffers_that_the_manual_gives_formats_for_exist() {
    let (shell, page) = (Shell::new(), std::fs::read_to_string("docs/profiling.md").unwrap());
    shell.zandbak("run drop.toml --dump d --dump-only stats --dump-raw").with_status(0);
    let first_cells = page.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next());
    let names: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(names.len() >= 10, "{names:?}");
    for name in names {
        assert!(shell.path(&format!("d/raw/{}.bin", name.replace(' ', "_"))).exists(), "{name}");
    }
}

#[test]
#[ignore = "needs Python with NumPy"]
fn the_python_example_reads_a_dump() {
    let (shell, example) = (Shell::new(), std::path::absolute("examples/read_dump.py").unwrap());
    shell
        .zandbak("run drop.toml --ticks 30 --resolution 64x48 --quality low --dump d")
        .with_status(0);
    let output = shell.command("python3").arg(example).arg("d").output().unwrap();
    Ended::from(output).with_status(0).printing("tick 30: 257 cells of sand");
}

/// A folder with the files that the manual supposes its reader to have.
fn with_samples() -> Shell {
    let shell = Shell::new();
    let valley = image::GrayImage::from_fn(16, 16, |x, _| [x.abs_diff(8) as u8].into());
    valley.save(shell.path("valley.png")).unwrap();
    let castle = World::open(shell.path("drop.toml"), &OpenOptions::default()).unwrap();
    castle.save(shell.path("castle.vox")).unwrap();
    castle.save(shell.path("castle.npy")).unwrap();
    shell.put("vase.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4");
    shell
}

fn check_example(shell: &Shell, text: &str) -> anyhow::Result<()> {
    let title = text.lines().next().and_then(|line| line.strip_prefix("# "));
    let name = title
        .filter(|name| name.ends_with(".toml") && !name.contains(' '))
        .unwrap_or("example.toml");
    let has = |start: &str| text.lines().any(|line| line.starts_with(start));
    let (path, built_in) = (shell.path(name), materials::built_in()?);
    shell.put(name, text);
    if has("[[edit]]") {
        Edits::read(&path, &built_in)?;
    } else if has("[materials.") || has("[[reactions]]") {
        materials::with_file(&built_in, &path)?;
    } else if has("[joints]") {
        Linkage::load(&path, "")?;
    } else if has("[dependencies]") || has("[dev-dependencies]") {
        text.parse::<toml::Table>()?;
    } else {
        if !has("size =") && !has("base =") {
            shell.put(name, format!("size = [256, 128, 256]\n{text}"));
        }
        World::open(&path, &OpenOptions::default())?;
    }
    Ok(())
}

/// The same command with few ticks, cells and pixels. One that needs a window, RenderDoc, ffmpeg or
/// minutes only has its arguments parsed.
fn made_small(line: &str) -> String {
    let mut words: Vec<&str> = line.split(" #").next().unwrap().split_whitespace().collect();
    let is_quick = ["run", "diff", "materials", "worlds", "adapters", "linkage", "completions"];
    let needs_a_tool = |word: &&str| word.starts_with("--capture") || word.ends_with(".mp4");
    if !is_quick.contains(&words[1]) || words.iter().any(needs_a_tool) {
        words.push("--help");
    } else if words[1] == "run" {
        let is_sizable =
            BuiltIn::named(words[2]).is_some() || Path::new(words[2]).extension().unwrap() == "png";
        let size = is_sizable.then_some(("--size", "64x64x64"));
        for (option, small) in [("--ticks", "3"), ("--resolution", "48x32"), ("--quality", "low")]
            .into_iter()
            .chain(size)
        {
            match words.iter().position(|word| *word == option) {
                Some(at) => words[at + 1] = small,
                None => drop(words.splice(3..3, [option, small])),
            }
        }
    }
    words.join(" ")
}
