//! The TOML reader takes files as people type them, and says where they are wrong.

use serde::Deserialize;
use toml::Spanned;
use zandbak::internal::text::TomlText;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sample {
    size: glam::UVec3,
    name: Spanned<String>,
    rows: Vec<Row>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    density: f32,
    phase: Option<Phase>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Liquid,
    Powder { slope: u8 },
}

const CLEAN: &str = "size = [1, 2, 3]\nname = 'a'\n[[rows]]\ndensity = 6.0\nphase = 'liquid'\n\
                     [[rows]]\ndensity = 1e3\nphase.powder.slope = 1_0\n";

fn parse(text: &str) -> anyhow::Result<Sample> {
    TomlText::new("a.toml", text).parse()
}

fn error(from: &str, to: &str) -> String {
    parse(&CLEAN.replace(from, to)).expect_err(to).to_string()
}

#[test]
fn untidy_text_reads_as_clean_text_does() {
    let clean: Sample = parse(CLEAN).unwrap();
    assert_eq!(clean.rows[1], Row { density: 1000.0, phase: Some(Phase::Powder { slope: 10 }) });
    let untidy = (CLEAN.replace('\n', "\r\n").replace("6.0", "6").replace("2,", "2.0,"))
        .replace("liquid", "Liquid")
        .replace("density", "DENSITY")
        .replace("powder", "Powder");
    assert_eq!(parse(&format!("\u{feff}{untidy}")).unwrap(), clean);
}

#[test]
fn errors_give_the_line_and_the_nearest_name() {
    for (from, to, expected) in [
        ("density = 1e3", "densty = 1", "line 7: unknown key `densty`; the nearest is `density`"),
        ("liquid", "licuid", "line 5: unknown name `licuid`; the nearest is `liquid`"),
        ("2,", "2.5,", "line 1: expected a whole number, not 2.5"),
        ("2,", "-2,", "line 1: expected a whole number from 0 to 4294967295, not -2"),
        ("3]", "3, 4]", "line 1: expected a list of 3, not a list of 4"),
        ("[1, 2, 3]", "64", "line 1: expected a list of 3, not 64"),
        ("6.0", "'6'", "line 4: expected a number, not the text \"6\""),
        ("'a'", "2024-01-02", "line 2: expected text in quotes, not a date or a time"),
        ("6.0", "nan", "line 4: this is too large, or not a number"),
        ("6.0", "1e60", "line 4: this is too large, or not a number"),
        ("density = 6.0\n", "", "line 3: the key `density` is missing"),
        ("name = 'a'", "name = 'a'\nNAME = 'b'", "line 3: `name` and `NAME` are one key"),
        ("'a'", r#""C:\Users\a""#, "or in 'single quotes'"),
        ("'a'", r#""maps\island.png""#, "or in 'single quotes'"),
        ("phase = ", "seed = ", "(of density, phase)"),
        ("name = 'a'", "name =\u{a0}'a'", "is U+00A0"),
        ("name = 'a'", "name = “a”", "is U+201C"),
        ("\n", "\r", "carriage return"),
        ("name = 'a'", "name = a", "line 2: "),
    ] {
        assert!(error(from, to).contains(expected), "{}", error(from, to));
    }
}

#[test]
fn a_span_can_be_reported_after_parsing() {
    let toml = TomlText::new("a.toml", &format!("\u{feff}{CLEAN}"));
    let message = toml.error(&toml.parse::<Sample>().unwrap().name, "no").to_string();
    assert_eq!(message, "a.toml, line 2: no\n    name = 'a'");
}

#[test]
fn a_file_that_is_not_utf8_gives_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    std::fs::write(&path, b"seed = 1\n# 27\xb0\n").unwrap();
    let message = format!("{:#}", TomlText::read(&path).unwrap_err());
    assert!(message.contains("a.toml: line 2 is not UTF-8"), "{message}");
}
