//! `zandbak check`, and through it the released results.

use crate::Shell;

const RENEW: &str =
    "run the slow physics tests, and `cargo run --release -- check --save src/cli/check/released`";

/// The changelog has a fingerprint for each rules version, so results cannot change without a line there.
#[test]
fn results_are_those_that_the_changelog_pins_for_this_rules_version() {
    let shell = Shell::new();
    let ended = shell.zandbak("check --save got");
    assert_eq!(ended.status, Some(0), "{}{}If that is meant, {RENEW}", ended.out, ended.err);
    assert_eq!(
        shell.get("got/hashes.json"),
        include_bytes!("../../src/cli/check/released/hashes.json")
    );

    let (changelog, phrase) = (include_str!("../../CHANGELOG.md"), "has the fingerprint");
    let line = ended.out.lines().find(|line| line.contains(phrase)).unwrap();
    assert!(
        changelog.contains(line)
            && changelog.matches(phrase).count() == zandbak::RULES_VERSION as usize,
        "results have changed: raise RULES_VERSION, and say why in the changelog with a line like: {line}"
    );
}

#[test]
fn a_changed_shader_fails_the_check_which_says_where() {
    let check_with = |folder: &str, edit: &str, world: &str| {
        let root = env!("CARGO_MANIFEST_DIR");
        Shell::new().script(&format!(
            "tar -C '{root}' -c compute/src render/src | tar -x
             find {folder} -type f -exec sed -i.old '{edit}' {{}} +
             ZANDBAK_SHADERS=. zandbak check {world}"
        ))
    };
    let other_splash =
        check_with("compute/src/flight", "s/FULL_STACK = 12/FULL_STACK = 1/", "spout");
    other_splash.with_status(1).printing("DIFFERENT").printing("spout differs after tick");
    let dark_sand = check_with("render/src", "s/albedo \\*= 1.0 -/albedo *= 0.5 -/", "volcano");
    dark_sand.with_status(1).printing("volcano    same").printing("The frame of volcano differs");
}
