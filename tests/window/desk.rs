//! A display and a home folder of a test's own, with the real program on them.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2, Vec3};
use image::RgbImage;
use tempfile::TempDir;
use zandbak::{Camera, OpenOptions, Viewpoint, World};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
pub const SIZE: UVec2 = UVec2::new(800, 560);

/// A child that does not outlive its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desk {
    _server: Process,
    display: String,
    home: TempDir,
}

pub struct Window<'a> {
    desk: &'a Desk,
    program: Process,
    id: String,
    /// Where the world is seen from, for aiming at its cells.
    pub viewpoint: Viewpoint,
}

pub fn wait_for<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

impl Desk {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -fbdir".split(' '))
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("the window's tests need Xvfb");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let desk = Self { _server: server, display: format!(":{}", number.trim()), home };
        desk.write(
            "config/zandbak/settings.toml",
            "quality = 'low'\nrender_scale = 0.25\nautosave_secs = 1",
        );
        // An answer that is not text fails as a missing zenity does, whatever the machine has.
        desk.stand_in_for_zenity("printf '\\377'");
        desk
    }

    /// Makes a script the desktop's dialog for files.
    pub fn stand_in_for_zenity(&self, script: &str) {
        self.write("bin/zenity", &format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path("bin/zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn zandbak(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_zandbak"))
    }

    /// A program on this display, with this home folder.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.home.path())
            .env("DISPLAY", &self.display)
            .env(
                "PATH",
                format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap()),
            )
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", self.path("no-bus").display()))
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("ZANDBAK_SHADERS")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"));
        command
    }

    /// Starts the program, with its errors going to a file.
    pub fn spawn(&self, command: &mut Command) -> Process {
        let errors = File::create(self.path("errors.txt")).unwrap();
        Process(command.stderr(errors).spawn().unwrap())
    }

    /// Starts the program, and leaves its window as it opens.
    pub fn start(&self, command: &mut Command, viewpoint: Viewpoint) -> Window<'_> {
        let mut program = self.spawn(command);
        let id = wait_for("the window", || {
            assert!(program.0.try_wait().unwrap().is_none(), "{}", self.errors());
            let pid = program.0.id();
            self.try_xdotool(&format!("search --all --onlyvisible --pid {pid} --name Zandbak"))
        });
        Window { desk: self, program, id, viewpoint }
    }

    /// Starts the program, and gives its window the usual size and the keyboard.
    pub fn launch(&self, command: &mut Command, viewpoint: Viewpoint) -> Window<'_> {
        let window = self.start(command, viewpoint);
        // The validation layers object if a window is resized just as its surface is made.
        window.focus();
        window.resize(SIZE);
        window
    }

    /// Puts text on the clipboard, for as long as the result is kept.
    pub fn copy(&self, text: &str) -> Process {
        self.write("copied.txt", text);
        let xclip = |arguments: &str| {
            let mut command = Command::new("xclip");
            command
                .current_dir(self.home.path())
                .env("DISPLAY", &self.display)
                .stderr(Stdio::null());
            command.args(["-selection", "clipboard"]).args(arguments.split(' '));
            command
        };
        let owner = Process(xclip("-quiet copied.txt").spawn().expect("this test needs xclip"));
        let is_copied = || xclip("-out").output().unwrap().stdout == text.as_bytes();
        wait_for("the clipboard", || is_copied().then_some(()));
        owner
    }

    /// What the display shows, from the XWD file in which Xvfb keeps it.
    pub fn screen(&self) -> RgbImage {
        let file = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = file[file.len() - 1280 * 720 * 4..].chunks(4);
        RgbImage::from_raw(1280, 720, pixels.flat_map(|it| [it[2], it[1], it[0]]).collect())
            .unwrap()
    }

    pub fn errors(&self) -> String {
        fs::read_to_string(self.path("errors.txt")).unwrap()
    }

    pub fn open(&self, name: &str) -> World {
        wait_for(name, || self.path(name).exists().then_some(()));
        World::open(self.path(name), &OpenOptions::default()).unwrap()
    }

    pub fn autosaves(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("data/zandbak/autosave")).into_iter().flatten();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|ending| ending == "zbk")).collect()
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.try_xdotool(words).unwrap_or_else(|| panic!("xdotool {words}\n{}", self.errors()))
    }

    fn try_xdotool(&self, words: &str) -> Option<String> {
        let mut command = Command::new("xdotool");
        let output = command.env("DISPLAY", &self.display).args(words.split(' ')).output();
        let output = output.expect("the window's tests need xdotool");
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }
}

impl Window<'_> {
    /// Runs an xdotool command that takes a window.
    pub fn order(&self, verb: &str, rest: &str) -> String {
        self.desk.xdotool(format!("{verb} {} {rest}", self.id).trim())
    }

    pub fn resize(&self, size: UVec2) {
        self.order("windowsize", &format!("{} {}", size.x, size.y));
    }

    /// On gaining the focus, and at a keyboard's first key, winit asks which keys are down *now*.
    /// So no other key may follow until it has.
    pub fn focus(&self) {
        self.order("windowraise", "");
        self.order("windowfocus --sync", "");
        self.keys("Pause");
        self.wait_until_idle();
    }

    /// The program gets all that `act` does at once, as it would after a slow frame.
    pub fn while_stalled(&self, act: impl FnOnce()) {
        self.signal("STOP");
        act();
        self.signal("CONT");
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.program.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn keys(&self, keys: &str) {
        self.desk.xdotool(&format!("key {keys}"));
    }

    /// Types a name into a dialog, and confirms it.
    pub fn enter(&self, name: &str) {
        self.desk.xdotool(&format!("type {name}"));
        self.keys("Return");
    }

    pub fn click(&self, point: [f32; 3]) {
        self.drag(point, point);
    }

    /// Presses on one point of the world, and lets go on another with no move between them.
    pub fn drag(&self, from: [f32; 3], to: [f32; 3]) {
        self.drag_pixels(self.pixel_of(from), self.pixel_of(to));
    }

    pub fn click_pixel(&self, pixel: [u32; 2]) {
        self.drag_pixels(pixel.into(), pixel.into());
    }

    pub fn drag_pixels(&self, from: UVec2, to: UVec2) {
        let [from, to] =
            [from, to].map(|at| format!("mousemove --window {} {} {}", self.id, at.x, at.y));
        self.desk.xdotool(&format!("{from} mousedown 1 {to} mouseup 1"));
    }

    pub fn point_at(&self, pixel: UVec2) {
        self.desk.xdotool(&format!("mousemove --window {} {} {}", self.id, pixel.x, pixel.y));
    }

    pub fn pixel_of(&self, point: [f32; 3]) -> UVec2 {
        let camera = Camera::new(self.viewpoint.eye, self.viewpoint.target, SIZE);
        let clip = camera.clip_from_world().project_point3(Vec3::from(point));
        ((Vec2::new(clip.x, -clip.y) + 1.0) / 2.0 * SIZE.as_vec2()).as_uvec2()
    }

    pub fn wait_for_title(&self, title: &str) {
        let wanted = format!("{title} - Zandbak");
        wait_for(&wanted, || (self.order("getwindowname", "") == wanted).then_some(()));
    }

    pub fn wait_for_error(&self, words: &str) {
        wait_for(words, || self.desk.errors().contains(words).then_some(()));
    }

    /// Saves to the world's own file, and reads that. Events are handled in order, so it holds all
    /// that was done before.
    pub fn saved(&self, name: impl AsRef<Path>) -> World {
        let name = name.as_ref().to_str().unwrap();
        fs::remove_file(self.desk.path(name)).unwrap();
        self.keys("ctrl+s");
        self.desk.open(name)
    }

    /// Waits for a second in which none of its threads has been woken.
    pub fn wait_until_idle(&self) {
        let wakes = || {
            let threads = fs::read_dir(format!("/proc/{}/task", self.program.0.id())).unwrap();
            let states =
                threads.filter_map(|it| fs::read_to_string(it.ok()?.path().join("status")).ok());
            let telling = |line: &&str| line.contains("ctxt_switches") || line.starts_with("State");
            states
                .flat_map(|text| text.lines().filter(telling).map(String::from).collect::<Vec<_>>())
                .collect::<Vec<_>>()
        };
        let mut last = (wakes(), Instant::now());
        wait_for("the window to go idle", || {
            let now = wakes();
            if now != last.0 || now.iter().any(|line| line.contains("running")) {
                last = (now, Instant::now());
            }
            (last.1.elapsed() > Duration::from_secs(1)).then_some(())
        });
    }

    pub fn expect_clean_exit(self) {
        self.expect_status(0);
    }

    pub fn expect_status(mut self, code: i32) {
        let status = wait_for("the program to end", || self.program.0.try_wait().unwrap());
        assert_eq!(status.code(), Some(code), "{status}: {}", self.desk.errors());
    }
}
