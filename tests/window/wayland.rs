//! The window under Weston, which itself runs in a window of the test's display.

use std::process::{Command, Stdio};
use std::time::Duration;

use zandbak::{OpenOptions, World};

use crate::common::empty;
use crate::desk::{Desk, Process, wait_for};
use crate::{YARD, write_yard};

const SOCKET: &str = "weston";
/// Of a maximised window: its button to minimise, and a spot on the picture.
const MINIMISE: &str = "933 17";
const MIDDLE: &str = "512 400";

struct Weston {
    program: Process,
    server: Process,
    desk: Desk,
}

impl Weston {
    /// With the yard open, maximised.
    fn start() -> Self {
        let desk = Desk::new();
        write_yard(&desk);
        desk.write(
            "weston.ini",
            "[shell]\npanel-position=none\nstartup-animation=none\nbackground-color=0xff0000ff",
        );
        let options =
            "--backend=x11-backend.so --use-pixman --width=1024 --height=640 --idle-time=0";
        let mut server = desk.command("weston");
        server.args(options.split(' ')).arg(format!("--socket={SOCKET}"));
        server.arg(format!("--config={}", desk.path("weston.ini").display()));
        server.env("XDG_RUNTIME_DIR", desk.path("")).stderr(Stdio::null());
        let server = Process(server.spawn().expect("this test needs Weston"));
        wait_for("Weston", || desk.path(SOCKET).exists().then_some(()));
        let program = desk.spawn(on_wayland(&desk, desk.zandbak().arg(YARD)));
        let weston = Self { program, server, desk };
        // With no window manager, the keyboard goes where the pointer is.
        weston.desk.xdotool("mousemove 1 1");
        weston.wait_until_covered(0.5..=1.0);
        weston.desk.xdotool("key super+shift+m");
        weston.wait_until_covered(0.999..=1.0);
        weston
    }

    /// Waits until windows hide this share of the blue desktop.
    fn wait_until_covered(&self, share: std::ops::RangeInclusive<f64>) {
        wait_for(&format!("windows to cover {share:?} of the desktop"), || {
            let screen = self.desk.screen();
            // The rest of the display is black, and so is Weston until it has drawn the desktop.
            let hidden = screen.pixels().filter(|it| ![[0, 0, 255], [0; 3]].contains(&it.0));
            share.contains(&(hidden.count() as f64 / (1024.0 * 640.0))).then_some(())
        });
    }

    fn click(&self, pixel: &str) {
        self.desk.xdotool(&format!("mousemove {pixel} sleep 0.2 click 1"));
    }

    fn wait_for_autosave(&self, what: &str, is_it: impl Fn(&World) -> bool) -> World {
        let open = |path| World::open(path, &OpenOptions::default()).ok();
        wait_for(what, || self.desk.autosaves().pop().and_then(open).filter(&is_it))
    }
}

fn on_wayland<'a>(desk: &Desk, command: &'a mut Command) -> &'a mut Command {
    command
        .env_remove("DISPLAY")
        .env("WAYLAND_DISPLAY", SOCKET)
        .env("XDG_RUNTIME_DIR", desk.path(""))
}

#[test]
#[ignore = "needs Weston"]
fn a_minimised_window_keeps_ticking_and_autosaving() {
    let mut weston = Weston::start();
    weston.desk.xdotool("key b p");
    weston.click(MIDDLE);
    weston.click(MINIMISE);
    weston.wait_until_covered(0.0..=0.01);
    let hidden = weston.wait_for_autosave("an autosave", |_| true).state.tick;
    let later = weston.wait_for_autosave("more ticks", |world| world.state.tick > hidden + 300);
    println!("minimised, it autosaved ticks {hidden} and {}", later.state.tick);

    weston.desk.xdotool("key super+Tab");
    weston.wait_until_covered(0.999..=1.0);
    weston.server.0.kill().unwrap();
    wait_for("it to end with the compositor", || weston.program.0.try_wait().unwrap());
    assert!(
        weston.desk.errors().contains("will offer your unsaved work"),
        "{}",
        weston.desk.errors()
    );
}

#[test]
#[ignore = "needs Weston and Python with GTK 3"]
fn a_dropped_file_is_opened() {
    let weston = Weston::start();
    let (desk, name) = (&weston.desk, "ice floe ½.zbk");
    empty([40; 3]).save(desk.path(name)).unwrap();
    desk.write("drag.py", include_str!("drag.py"));
    let mut source = desk.command("/usr/bin/python3");
    on_wayland(desk, source.arg("drag.py").arg(desk.path(name)).stderr(Stdio::null()));
    let mut source = Process(source.spawn().unwrap());
    wait_for("the source of the drag", || desk.path("ready").exists().then_some(()));
    let drag = "mousemove 100 100 sleep 0.3 mousedown 1 sleep 0.3 mousemove 200 200 sleep 1";
    desk.xdotool(&format!(
        "{drag} mousemove 400 300 sleep 0.3 mousemove {MIDDLE} sleep 0.5 mouseup 1"
    ));
    wait_for("the drag to end", || source.0.try_wait().unwrap());

    // The first click only gives the window the keyboard. Only unsaved work is autosaved.
    weston.click(MIDDLE);
    std::thread::sleep(Duration::from_secs(2));
    desk.xdotool("key ctrl+Delete");
    weston.wait_for_autosave("the dropped world", |world| world.cells.size() == [40; 3].into());
    assert_eq!(desk.errors(), "");
}
