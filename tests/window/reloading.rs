//! Files that are edited while the window is open, and those that it exports.

use crate::VIEWPOINT;
use crate::common::{WorldExt, copy_shaders, empty};
use crate::desk::{Desk, wait_for};

#[test]
fn edited_files_reload_and_their_errors_do_no_harm() {
    let desk = Desk::new();
    let scene = |material| {
        let fill = format!(
            "[[fill]]\nmaterial = '{material}'\nbox = {{ min = [0, 0, 0], max = [9, 9, 9] }}"
        );
        desk.write("cube.toml", &format!("size = [32, 32, 32]\nmaterials = 'more.toml'\n{fill}"));
    };
    let materials = |phase| {
        desk.write(
            "more.toml",
            &format!("[materials.goo]\nphase = '{phase}'\ndensity = 900\ncolors = ['#0f0']"),
        );
    };
    scene("sand");
    materials("solid");
    copy_shaders(&desk.path("checkout"));
    let window =
        desk.launch(desk.zandbak().arg("cube.toml").env("ZANDBAK_SHADERS", "checkout"), VIEWPOINT);
    window.wait_until_idle();

    scene("snad");
    window.wait_for_error("the nearest is `sand`");
    scene("goo");
    window.wait_until_idle();
    materials("jelly");
    window.wait_for_error("jelly");
    materials("liquid");
    window.wait_until_idle();
    desk.write("checkout/compute/src/sim/fall.wgsl", "fn broken(");
    window.wait_for_error("fall.wgsl");
    window.keys("F9");
    window.wait_for_error("needs RenderDoc");

    window.keys("F7");
    window.enter("film.gif");
    window.keys("n n n n n n F6 F2");
    wait_for("the screenshot", || desk.path("zandbak-003.png").exists().then_some(()));
    window.keys("F7");
    wait_for("the recording", || desk.path("film.gif").exists().then_some(()));
    window.keys("ctrl+s");
    window.enter("after");
    let goo = desk.open("after.zbk").places("goo");
    assert_eq!(goo.len(), 729, "the scene was not reloaded");
    assert!(goo.iter().any(|place| place.x > 9), "the goo did not flow");
    assert!(desk.path("zandbak-002-dump/faces.npy").exists());
}

#[test]
fn files_go_on_reloading_after_they_were_missing_or_links() {
    let desk = Desk::new();
    // Each version gives itself away by its warning.
    let scene = |blank_lines, materials| {
        let fill = "[[fill]]\nmaterial = 'sand'\nat = [1, 32, 1]";
        let blank = "\n".repeat(blank_lines);
        desk.write("in/a.toml", &format!("size = [32, 32, 32]\n{materials}\n{blank}{fill}"));
    };
    std::fs::create_dir(desk.path("in")).unwrap();
    scene(0, "");
    let window = desk.launch(desk.zandbak().arg("in/a.toml"), VIEWPOINT);
    window.wait_for_error("line 3: this fill");
    window.wait_until_idle();

    std::fs::remove_file(desk.path("in/a.toml")).unwrap();
    window.wait_for_error("No such file");
    window.wait_until_idle();
    scene(1, "");
    window.wait_for_error("line 4: this fill");

    std::fs::remove_dir_all(desk.path("in")).unwrap();
    window.wait_until_idle();
    std::fs::create_dir(desk.path("in")).unwrap();
    window.wait_until_idle();
    scene(2, "");
    window.wait_for_error("line 5: this fill");

    scene(3, "materials = 'later.toml'");
    window.wait_for_error("later.toml");
    window.wait_until_idle();
    desk.write("in/later.toml", "[materials.sand]\ncolors = ['#f00']");
    window.wait_for_error("line 6: this fill");

    // New materials are no work of the user's, so the next reload does not ask.
    desk.write("in/later.toml", "[materials.sand]\ncolors = ['#0f0']");
    window.wait_until_idle();
    scene(4, "materials = 'later.toml'");
    window.wait_for_error("line 7: this fill");

    std::fs::rename(desk.path("in/a.toml"), desk.path("b.toml")).unwrap();
    std::os::unix::fs::symlink("../b.toml", desk.path("in/a.toml")).unwrap();
    window.wait_until_idle();
    std::fs::remove_file(desk.path("in/a.toml")).unwrap();
    scene(5, "");
    window.wait_for_error("line 8: this fill");
}

#[test]
fn a_scene_shows_its_warnings_and_keeps_the_files_that_it_names() {
    let desk = Desk::new();
    empty([32; 3]).save(desk.path("base.zbk")).unwrap();
    let base = std::fs::read(desk.path("base.zbk")).unwrap();
    desk.write("a.toml", "base = 'base.zbk'\n[[fill]]\nmaterial = 'sand'\nat = [1, 32, 1]");
    let window = desk.launch(desk.zandbak().arg("a.toml"), VIEWPOINT);
    window.wait_for_error("warning: a.toml, line 2: this fill is wholly outside the world");
    window.wait_until_idle();
    window.keys("ctrl+s");
    window.enter("base.zbk");
    // The name is taken, so the dialog asks.
    window.keys("Return");
    // It is refused all the same, and the dialog stays open for another.
    window.enter("other");
    desk.open("other.zbk");
    assert_eq!(std::fs::read(desk.path("base.zbk")).unwrap(), base);
}
