//! The timeline: going back, playing on, and recording a range.

use std::fs::{self, File};
use std::io::BufReader;

use glam::UVec2;
use image::AnimationDecoder;
use image::codecs::png::PngDecoder;

use crate::desk::{Desk, wait_for};
use crate::{YARD, hash, open_yard};

/// On the bar, and past each end of it.
const BAR: UVec2 = UVec2::new(450, 494);
const BEFORE: UVec2 = UVec2::new(100, 494);
const AFTER: UVec2 = UVec2::new(790, 494);

#[test]
fn the_bar_goes_both_ways_and_a_range_is_recorded_slowly_and_saved_as_a_test() {
    let desk = Desk::new();
    let window = open_yard(&desk, "1");
    window.keys("n n b");
    let bare = window.saved(YARD);
    window.keys("n");
    window.click([30.5, 8.0, 30.5]);
    window.keys("n n n n n");
    let last = window.saved(YARD);
    window.drag_pixels(BAR, BEFORE);
    window.keys("n n");
    assert_eq!(hash(&window.saved(YARD)), hash(&bare));
    window.drag_pixels(BAR, AFTER);
    assert_eq!(hash(&window.saved(YARD)), hash(&last));

    window.keys("comma ctrl+bracketright z n n ctrl+bracketleft F8");
    let folder = desk.path("zandbak-001-replay");
    let notes = wait_for("the replay", || fs::read_to_string(folder.join("replay.txt")).ok());
    assert!(notes.contains("--ticks 5 "), "{notes}");
    let replay = notes.lines().next().unwrap().replace("--stats", "--save now.zbk");
    for command in [&replay, "zandbak diff golden.zbk now.zbk"] {
        let ran = desk.zandbak().current_dir(&folder).args(command.split(' ').skip(1)).output();
        assert!(ran.as_ref().unwrap().status.success(), "{ran:?}");
    }

    // What is built and blown up before time has begun can be seen whole again.
    window.drag_pixels(BAR, BEFORE);
    window.click([30.5, 8.0, 30.5]);
    let built = window.saved(YARD);
    window.keys("o");
    window.click([34.5, 8.0, 34.5]);
    window.keys("n n n");
    let blasted = window.saved(YARD);
    window.drag_pixels(BAR, BEFORE);
    assert_eq!((built.state.tick, hash(&window.saved(YARD))), (0, hash(&built)));

    window.keys("ctrl+bracketleft minus minus ctrl+r");
    window.enter("slow.apng");
    let file = wait_for("the recording", || File::open(desk.path("slow.apng")).ok());
    let frames = PngDecoder::new(BufReader::new(file)).unwrap().apng().unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    // At a quarter of the speed, there is a frame between each two of the four ticks.
    assert_eq!(frames.len(), 7);
    assert!(frames.windows(2).all(|two| two[0].buffer() != two[1].buffer()), "a frame repeats");
    assert!(hash(&window.saved(YARD)) == hash(&blasted) && blasted.cells != built.cells);
}
