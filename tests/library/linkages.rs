//! The linkage solver against independent references.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use glam::DVec2;
use zandbak::internal::beest::Linkage;

const JANSEN: &str = include_str!("../../worlds/linkages/jansen.toml");
const REFERENCES: [(&str, &str); 3] = [
    (JANSEN, include_str!("../linkages/jansen.path.csv")),
    (include_str!("../../worlds/linkages/klann.toml"), include_str!("../linkages/klann.path.csv")),
    (
        include_str!("../../worlds/linkages/chebyshev.toml"),
        include_str!("../linkages/chebyshev.path.csv"),
    ),
];

fn rows(csv: &str) -> Vec<BTreeMap<&str, f64>> {
    let header: Vec<&str> = csv.lines().next().unwrap_or_default().split(',').collect();
    let row =
        |line: &str| header.iter().copied().zip(line.split(',').flat_map(str::parse)).collect();
    csv.lines().skip(1).map(row).collect()
}

/// The same linkage with every name reversed, and its joints and bars in another order.
fn disguised(text: &str, seed: u64) -> String {
    fn shuffle<T: ToString>(items: &mut [T], seed: u64) {
        items.sort_by_key(|item| {
            xxhash_rust::xxh3::xxh3_64_with_seed(item.to_string().as_bytes(), seed)
        });
    }
    let file: toml::Table = text.parse().expect("a reference is TOML");
    let name = |value: &toml::Value| reversed(value.as_str().unwrap_or_default());
    let joints = file["joints"].as_table().into_iter().flatten();
    let mut joints: Vec<_> =
        joints.map(|(name, joint)| format!("{} = {joint}\n", reversed(name))).collect();
    let bar = |bar: &toml::Value| {
        let mut ends = [0, 1].map(|end| name(&bar["joints"][end]));
        shuffle(&mut ends, seed);
        format!("[[bars]]\njoints = {ends:?}\nlength = {}\n", bar["length"])
    };
    let mut bars: Vec<_> = file["bars"].as_array().into_iter().flatten().map(bar).collect();
    shuffle(&mut joints, seed);
    shuffle(&mut bars, seed);
    let [centre, tip] = ["centre", "tip"].map(|key| name(&file["crank"][key]));
    format!(
        "{}[crank]\ncentre = {centre:?}\ntip = {tip:?}\n[joints]\n{}",
        bars.concat(),
        joints.concat()
    )
}

fn reversed(name: &str) -> String {
    name.chars().rev().collect()
}

fn read(text: &str) -> Linkage {
    Linkage::from_toml("test.toml", text).expect("a sound linkage")
}

fn refusal(text: &str) -> String {
    format!("{:#}", Linkage::from_toml("test.toml", text).expect_err("a faulty linkage"))
}

fn assert_follows(linkage: &Linkage, csv: &str, original_name: fn(&str) -> String) {
    assert_eq!(rows(csv).len(), 72);
    for row in rows(csv) {
        for (joint, motion) in
            linkage.joints().iter().zip(linkage.pose(row["angle_deg"].to_radians()))
        {
            let expected =
                ["x", "y"].map(|axis| row[&*format!("{}_{axis}", original_name(&joint.name))]);
            assert!(motion.at.distance(expected.into()) < 1e-8, "{} in {row:?}", joint.name);
        }
    }
}

#[test]
fn joints_follow_the_reference_paths_whatever_their_names_and_order() {
    for (text, csv) in REFERENCES {
        assert_follows(&read(text), csv, str::to_owned);
        for seed in 0..20 {
            assert_follows(&read(&disguised(text, seed)), csv, reversed);
        }
    }
}

#[test]
fn the_free_swing_follows_the_reference() {
    for text in [JANSEN.to_owned(), disguised(JANSEN, 1)] {
        let rows = rows(include_str!("../linkages/jansen.swing.csv"));
        assert_eq!(rows.len(), 101);
        for (row, angle) in rows.iter().zip(read(&text).swing(90f64.to_radians())) {
            assert!((angle.to_degrees() - row["angle_deg"]).abs() < 0.01, "{angle} in {row:?}");
        }
    }
}

#[test]
fn bars_keep_their_lengths_and_derivatives_match_differences() {
    const NUDGE: f64 = 1e-5;
    for text in
        REFERENCES.map(|(text, _)| text).into_iter().chain([include_str!("../linkages/triad.toml")])
    {
        let linkage = read(text);
        for angle in (-40..40).map(|step| f64::from(step) * 0.17) {
            let [before, now, after] =
                [-NUDGE, 0.0, NUDGE].map(|by| linkage.pose(angle + by).collect::<Vec<_>>());
            for bar in linkage.bars() {
                let [a, b] = bar.joints.map(|joint| now[joint].at);
                assert!((a.distance(b) - bar.length).abs() < 1e-9);
            }
            for ((before, now), after) in before.iter().zip(&now).zip(&after) {
                assert!(now.rate.distance((after.at - before.at) / (2.0 * NUDGE)) < 1e-4);
                assert!(now.curve.distance((after.rate - before.rate) / (2.0 * NUDGE)) < 1e-3);
            }
        }
    }
}

#[test]
fn a_linkage_that_jams_is_refused_with_the_joint_and_the_angle() {
    let jams = include_str!("../linkages/jams.toml");
    assert_eq!(refusal(jams), "test.toml: `heel` jams at 177.08°, turning counter-clockwise");
    for seed in 0..10 {
        assert!(refusal(&disguised(jams, seed)).contains("`leeh` jams at 177.08°"));
    }
    let long_crank = include_str!("../linkages/triad.toml").replace("length = 2 }", "length = 5 }");
    assert!(refusal(&long_crank.replace("length = 48", "length = 45")).contains("jams at"));
}

/// Two equal cranks about `O` and `Q`, joined by a bar. `F` is drawn where a parallelogram has it.
fn parallelogram(pivot: DVec2, coupler: f64) -> String {
    format!(
        "joints.O = {{ at = [0, 0], fixed = true }}\njoints.Q = {{ at = {pivot}, fixed = true }}\n\
         joints.A = {{ at = [10, 0] }}\njoints.F = {{ at = {} }}\ncrank = {{ centre = 'O', tip = 'A' }}\n\
         bars = [{{ joints = ['O', 'A'], length = 10 }}, {{ joints = ['Q', 'F'], length = 10 }}, \
         {{ joints = ['A', 'F'], length = {coupler} }}]",
        pivot + 10.0 * DVec2::X
    )
}

#[test]
fn a_parallelogram_turns_smoothly_through_its_change_points() {
    let slants = [0.0, 0.01, 0.7, 2.0, PI, 4.0, 4.71].map(|angle| 40.0 * DVec2::from_angle(angle));
    let exact = slants.map(|pivot| (parallelogram(pivot, 40.0), pivot, 1e-4));
    let rounded = [39.0512, 39.0513].map(|length| {
        (parallelogram(DVec2::new(30.0, -25.0), length), DVec2::new(30.0, -25.0), 20.0)
    });
    let three =
        (include_str!("../linkages/three_cranks.toml").to_owned(), DVec2::new(0.0, -40.0), 1e-4);
    for (text, pivot, slack) in exact.into_iter().chain(rounded).chain([three]) {
        for linkage in [read(&text), read(&disguised(&text, 1))] {
            let index =
                |name| linkage.joints().iter().position(|joint| joint.name == name).unwrap_or(0);
            for angle in
                (-800..800).map(|half_degrees| (f64::from(half_degrees) / 2.0).to_radians())
            {
                let pose: Vec<_> = linkage.pose(angle).collect();
                let (pin, foot) = (pose[index("A")], pose[index("F")]);
                assert!(
                    foot.at.distance(pin.at + pivot) < slack / 1e3,
                    "{pivot} at {angle}: {foot:?}"
                );
                assert!(
                    foot.rate.distance(pin.rate) < slack / 30.0,
                    "{pivot} at {angle}: {foot:?}"
                );
                assert!(foot.curve.distance(pin.curve) < slack, "{pivot} at {angle}: {foot:?}");
            }
        }
    }
    assert!(refusal(&parallelogram(DVec2::new(0.0, -40.0), 40.1)).contains("`F` jams at"));
}

#[test]
fn a_loose_linkage_is_refused_with_its_loose_joints() {
    let loose = include_str!("../linkages/loose.toml");
    assert_eq!(refusal(loose), "test.toml: `heel` and `foot` are not held by enough bars");
    let message = refusal(&disguised(loose, 3));
    assert!(
        message.contains("`leeh`") && message.contains("`toof`") && !message.contains("`eenk`")
    );
}

#[test]
fn other_faults_are_refused_with_their_cause() {
    let extra_bar = |ends: &str| format!("{JANSEN}\n[[bars]]\njoints = [{ends}]\nlength = 60");
    let faults = [
        (JANSEN.replace("[\"heel\", \"foot\"]", "[\"heel\", \"fot\"]"), "the nearest is `foot`"),
        (JANSEN.replace("65.7", "-1"), "cannot be -1 long"),
        (JANSEN.replace("65.7", "500"), "the bars of `foot` do not meet"),
        (JANSEN.replace("centre = \"axle\"", "centre = \"top\""), "must be fixed"),
        (JANSEN.replace("tip = \"pin\"", "tip = \"foot\""), "the crank needs a bar"),
        (extra_bar("\"top\", \"top\""), "joins `top` to itself"),
        (extra_bar("\"top\", \"pin\""), "two bars"),
        (extra_bar("\"top\", \"pin\", \"hip\""), "a bar has two joints"),
        (extra_bar("\"axle\", \"hip\""), "too many bars"),
    ];
    for (text, cause) in faults {
        assert!(refusal(&text).contains(cause), "{} lacks {cause}", refusal(&text));
    }
}

#[test]
fn a_linkage_reads_the_same_as_people_type_it() {
    let typed = format!(
        "\u{feff}{}",
        JANSEN.replace('\n', "\r\n").replace("15.0", "15").replace("\"heel\"", "\"Heel\"")
    );
    assert_follows(&read(&typed), REFERENCES[0].1, str::to_owned);
    assert_eq!(Linkage::load("Klann", "").unwrap().name(), "klann");
}

fn zandbak_linkage(args: &[&str]) -> assert_cmd::assert::Assert {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_zandbak")).arg("linkage").args(args).assert()
}

fn printed(args: &[&str]) -> String {
    String::from_utf8_lossy(&zandbak_linkage(args).success().get_output().stdout).into_owned()
}

#[test]
fn the_commands_print_the_reference_tables() {
    let swing = include_str!("../linkages/jansen.swing.csv");
    for (table, reference, tolerance) in [
        (printed(&["path", "worlds/linkages/klann.toml"]), REFERENCES[1].1, 1e-8),
        (printed(&["swing", "jansen", "--from", "90"]), swing, 0.01),
    ] {
        assert_eq!(table.lines().next(), reference.lines().next());
        assert_eq!(table.lines().count(), reference.lines().count());
        for (row, expected) in rows(&table).iter().zip(rows(reference)) {
            assert!(
                expected.iter().all(|(key, value)| (row[key] - value).abs() < tolerance),
                "{row:?}"
            );
        }
    }
}

#[test]
fn the_commands_refuse_bad_input_and_print_nothing() {
    for args in [
        &["path", "tests/linkages/jams.toml"][..],
        &["path", "nowhere.toml"],
        &["swing", "jansen", "--from", "nan"],
    ] {
        zandbak_linkage(args).code(2).stdout("");
    }
}

#[test]
fn a_joints_name_stays_text_in_the_table_and_the_picture_shows_the_foots_path() {
    let folder = tempfile::tempdir().unwrap();
    let [file, png] =
        ["odd.toml", "odd.png"].map(|name| folder.path().join(name).display().to_string());
    let odd = JANSEN.replace("\"top\"", "'=a,\"b'").replace("\ntop =", "\n'=a,\"b' =");
    std::fs::write(&file, odd).unwrap();
    assert!(printed(&["path", &file]).contains(",pin_y,\"'=a,\"\"b_x\","));

    printed(&["picture", &file, "--png", &png, "--at", "-30"]);
    let picture = image::open(png).unwrap().into_rgb8();
    let is_red = |pixel: &image::Rgb<u8>| pixel[0] > 180 && pixel[1] < 80;
    let red_rows: Vec<u32> =
        picture.enumerate_pixels().filter(|at| is_red(at.2)).map(|at| at.1).collect();
    assert!(red_rows.len() > 1000 && red_rows[0] > picture.height() * 2 / 3);
}
