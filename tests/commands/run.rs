use image::AnimationDecoder;
use serde_json::json;
use zandbak::internal::formats::array::ArrayFile;

use crate::{Ended, Shell, ZANDBAK};

/// Enough ticks that a run which starts them never ends.
const FOR_EVER: &str = "--ticks 999999999999";

#[test]
fn a_run_prints_its_stats_and_nothing_else() {
    let shell = Shell::new();
    let ended = shell.zandbak("run drop.toml --ticks 7 --stats").with_status(0);
    let stats = ended.json();
    assert_eq!(ended.err, "");
    assert_eq!((&stats["size"], &stats["tick"]), (&json!([24, 32, 20]), &json!(7)));
    assert_eq!(stats["counts"], json!({ "air": 24 * 32 * 20 - 257, "sand": 257 }));
    assert!(stats.get("quads_drawn").is_none());
    assert_eq!(shell.stats("drop.toml --ticks 7 --no-sleep")["hash"], stats["hash"]);
    assert_ne!(shell.stats("drop.toml --ticks 7 --seed 1")["hash"], stats["hash"]);
}

#[test]
fn until_rest_stops_at_one_tick_however_the_run_is_split_and_fails_at_its_limit() {
    let shell = Shell::new();
    let rested = shell.stats("drop.toml --until-rest --ticks 5000");
    let split = shell
        .stats("drop.toml --until-rest --ticks 5000 --dump d --dump-every 7 --dump-only stats");
    assert!(rested["tick"].as_u64().unwrap() < 500);
    assert_eq!((&split["tick"], &split["hash"]), (&rested["tick"], &rested["hash"]));
    let exact = format!("drop.toml --until-rest --ticks {}", rested["tick"]);
    assert_eq!(shell.stats(&exact)["awake_chunks"], 0);
    shell
        .zandbak("run drop.toml --until-rest --ticks 5 --save a.zbk")
        .with_status(1)
        .saying("not at rest");
    assert_eq!(shell.stats("a.zbk --ticks 2")["tick"], 7);
}

#[test]
fn edits_apply_at_their_ticks_and_a_run_does_not_rest_before_the_last() {
    let shell = Shell::new();
    let edit = |tick| format!("[[edit]]\ntick = {tick}\nmaterial = 'Snow'\nat = [2, 30, 2]\n");
    shell.put("edits.toml", edit(900) + &edit(0) + &edit(10));
    assert_eq!(shell.stats("drop.toml --edits edits.toml --ticks 9")["counts"]["snow"], 1);
    assert_eq!(shell.stats("drop.toml --edits edits.toml --ticks 10")["counts"]["snow"], 2);
    let rested = shell.stats("drop.toml --edits edits.toml --until-rest --ticks 5000");
    assert!(rested["counts"]["snow"] == 3 && rested["tick"].as_u64().unwrap() > 920);
}

#[test]
fn a_path_that_cannot_be_written_is_reported_before_the_run() {
    let shell = Shell::new();
    for (option, cause) in [
        ("--save no/a.zbk", "cannot write no/a.zbk: there is no folder no"),
        ("--save a.txt", "a world is saved as one of .zbk, .npy, .vox"),
        ("--png no/a.png", "cannot write no/a.png"),
        ("--png a.jpg", "name it .png"),
        ("--depth .", "it is a folder"),
        ("--trace no/a.json", "cannot write no/a.json"),
        ("--record no/a.gif", "cannot write no/a.gif"),
        ("--record a.avi", "name it .gif"),
        ("--dump drop.toml/d", "cannot make the folder drop.toml/d"),
        ("--png ./a.png --record a.png", "a.png is named for two results"),
        ("--save a.npy --depth a.npy", "a.npy is named for two results"),
    ] {
        shell.zandbak(&format!("run drop.toml {FOR_EVER} {option}")).refusing(cause);
    }
    assert_eq!(shell.names_in(""), ["drop.toml"]);
}

#[test]
fn only_a_save_replaces_the_file_that_a_run_reads() {
    let shell = Shell::new();
    image::GrayImage::new(8, 8).save(shell.path("valley.png")).unwrap();
    let heightmap = shell.get("valley.png");
    for option in ["--png", "--record", "--trace"] {
        shell
            .zandbak(&format!("run valley.png {option} ./valley.png"))
            .refusing("this run reads it");
    }
    assert_eq!(shell.get("valley.png"), heightmap);
    shell.stats("drop.toml --ticks 1 --save a.zbk");
    shell.stats("a.zbk --ticks 1 --save a.zbk");
    assert_eq!(shell.stats("a.zbk")["tick"], 2);
}

#[test]
fn bad_input_gives_one_clear_message_and_status_2() {
    let shell = Shell::new();
    shell.put("bad.toml", "size = [8, 8, 8]\n\n[[fil]]\n");
    for (arguments, cause) in [
        ("bad.toml", "bad.toml, line 3: unknown key `fil`; the nearest is `fill`"),
        ("missing.zbk", "cannot read missing.zbk"),
        ("vulcano", "the nearest is `volcano`"),
        ("empty --size 4096x4096x4096", "is too large"),
        ("empty --size 8x8", "as in 256x128x256"),
        ("drop.toml --resolution 0x9", "the resolution must be 1 to"),
        ("drop.toml --hour nan", "from 0 to 24"),
        ("drop.toml --png a.png --eye 1,2,3 --target 1,2,3", "eye"),
        ("drop.toml --dump d --dump-only colour", "the nearest is `color`"),
        ("drop.toml --capture", "renderdoccmd capture"),
    ] {
        shell.zandbak(&format!("run {arguments}")).refusing(cause);
    }
    shell.zandbak("bench --size 8x8x8").refusing("need a WORLD");
    let with = |name, value, arguments: &str| {
        Ended::from(
            shell.command(ZANDBAK).args(arguments.split(' ')).env(name, value).output().unwrap(),
        )
    };
    with("WGPU_BACKEND", "noop", "run drop.toml").refusing("no GPU adapter was found");
    with("WGPU_BACKEND", "noop", "adapters").refusing("no GPU adapter was found");
    with("PATH", "", "run drop.toml --record a.mp4").refusing("video needs ffmpeg");
}

#[test]
fn two_runs_dump_the_same_bytes_at_an_odd_resolution() {
    let shell = Shell::new();
    let run = "run drop.toml --ticks 20 --resolution 333x211 --quality low";
    shell.zandbak(&format!("{run} --dump a --png a.png --depth a.npy")).with_status(0);
    shell.zandbak(&format!("{run} --dump b")).with_status(0);
    let names = ["cells.npy", "color.png", "depth.npy", "draws.npy", "faces.npy", "stats.json"];
    assert_eq!(shell.names_in("a"), names);
    for name in names {
        assert!(shell.get(&format!("a/{name}")) == shell.get(&format!("b/{name}")), "{name}");
    }
    assert!(
        shell.get("a.png") == shell.get("a/color.png")
            && shell.get("a.npy") == shell.get("a/depth.npy")
    );
    assert_eq!(image::image_dimensions(shell.path("a.png")).unwrap(), (333, 211));
    let depth = ArrayFile::open(&shell.path("a.npy")).unwrap();
    assert_eq!(depth.header.shape(), [211, 333]);
    let depth: Vec<f32> = depth.into_vec().unwrap();
    assert!(
        depth.contains(&f32::INFINITY) && depth.iter().any(|cells| (10.0..200.0).contains(cells))
    );
    let stats: serde_json::Value = serde_json::from_slice(&shell.get("a/stats.json")).unwrap();
    assert!(stats["quads_drawn"].as_u64().unwrap() > 0);
}

#[test]
fn a_series_has_a_folder_for_each_multiple_and_for_the_end() {
    let shell = Shell::new();
    shell.zandbak("run drop.toml --ticks 25 --dump d --dump-every 10 --dump-only cells,Stats.json --dump-raw").with_status(0);
    assert_eq!(shell.names_in("d"), ["000010", "000020", "000025"]);
    assert_eq!(shell.names_in("d/000020"), ["cells.npy", "raw", "stats.json"]);
    assert_eq!(shell.get("d/000020/raw/cells.bin").len(), 32 * 32 * 32);
    assert!(String::from_utf8(shell.get("d/000020/raw/cells.wgsl")).unwrap().contains("struct"));
    shell.zandbak("run drop.toml --ticks 20 --save a.npy").with_status(0);
    assert!(shell.get("a.npy") == shell.get("d/000020/cells.npy"));
}

#[test]
fn a_recording_has_a_frame_every_few_ticks_and_its_camera_can_orbit() {
    let shell = Shell::new();
    shell.put(
        "still.toml",
        "size = [24, 16, 20]\nfill = [{ material = 'wall', at = [5, 5, 5], radius = 5 }]",
    );
    let frames = |camera: &str| {
        let options = "--ticks 12 --record-every 4 --resolution 64x48 --quality low --view depth";
        shell
            .zandbak(&format!("run still.toml {options} --record a.png --record-camera {camera}"))
            .with_status(0);
        let decoder = image::codecs::png::PngDecoder::new(std::io::Cursor::new(shell.get("a.png")));
        let frames = decoder.unwrap().apng().unwrap().into_frames();
        frames.map(|frame| frame.unwrap().into_buffer()).collect::<Vec<_>>()
    };
    let (fixed, orbit) = (frames("fixed"), frames("orbit"));
    assert_eq!((fixed.len(), orbit.len()), (4, 4));
    assert!(fixed[0] == fixed[2] && orbit[0] != orbit[2]);
    shell
        .zandbak("run still.toml --record a.gif --record-camera follow")
        .refusing("no beest to follow");
}

#[test]
fn a_trace_holds_the_passes_of_ticks_and_of_frames() {
    let shell = Shell::new();
    let run =
        "run drop.toml --ticks 4 --draw-every 2 --resolution 64x48 --quality low --trace a.json";
    shell.zandbak(run).with_status(0).saying("median ms");
    let trace: serde_json::Value = serde_json::from_slice(&shell.get("a.json")).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    let count = |name: &str| events.iter().filter(|event| event["name"] == name).count();
    assert!(count("step") >= 4);
    assert_eq!((count("awake chunks"), count("remeshed chunks")), (3, 3));
}

#[test]
fn with_no_display_the_demo_is_drawn_to_a_new_file() {
    let shell = Shell::new();
    shell.put("zandbak-demo.png", "mine");
    shell
        .zandbak("--size 48x48x48")
        .with_status(0)
        .saying("no display")
        .saying("zandbak-demo-2.png");
    assert_eq!(shell.get("zandbak-demo.png"), b"mine");
    assert_eq!(image::image_dimensions(shell.path("zandbak-demo-2.png")).unwrap(), (1280, 720));
    shell.zandbak("drop.toml").refusing("zandbak run");
}
