//! The size and the ground of a new world.

use anyhow::Result;
use glam::UVec3;
use imgui::Ui;
use zandbak_compute::grid::check_size;

use super::Answer::{Cancel, Yes};
use super::{Dialog, answer};
use crate::window::editor::Editor;
use crate::window::files::{self, Intent};
use crate::window::panels::widgets::{choice, complaint, em};

const SIZES: [(&str, [u32; 3]); 3] =
    [("Small", [128, 96, 128]), ("Medium", [256, 160, 256]), ("Large", [512, 512, 512])];

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Dunes,
    Flat,
    Bare,
}

pub struct NewWorld {
    size: [u32; 3],
    ground: Ground,
}

impl NewWorld {
    pub fn ask(editor: &mut Editor) {
        editor.dialog = Some(Box::new(Self { size: SIZES[1].1, ground: Ground::Flat }));
    }

    fn scene(&self) -> String {
        let [x, y, z] = self.size;
        let ground = match self.ground {
            Ground::Dunes => "[terrain]".into(),
            Ground::Flat => {
                let max = [x, y.div_ceil(8).min(32), z];
                format!("[[fill]]\nmaterial = 'sand'\nbox = {{ min = [0, 0, 0], max = {max:?} }}")
            }
            Ground::Bare => String::new(),
        };
        // Looking down on the ground, and nearly along an axis, so that dragging out a box is easy.
        let [x, _, z] = self.size.map(f64::from);
        let (target, back) = ([x / 2.0, 16.0_f64.min(y.into()), z / 2.0], x.max(z));
        let eye = [target[0] + 0.2 * back, target[1] + 0.6 * back, target[2] + 0.95 * back];
        format!(
            "size = {:?}\ncamera = {{ eye = {eye:?}, target = {target:?} }}\n{ground}\n",
            self.size
        )
    }
}

impl Dialog for NewWorld {
    fn title(&self) -> &'static str {
        "New world"
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        ui.dummy([em(ui, 20.0), 0.0]);
        choice(ui, "size", &SIZES, &mut self.size);
        ui.set_next_item_width(em(ui, 13.0));
        ui.input_scalar_n("cells: x, y (up), z", &mut self.size).build();
        let grounds =
            [("Flat sand", Ground::Flat), ("Dunes", Ground::Dunes), ("Bare", Ground::Bare)];
        choice(ui, "ground", &grounds, &mut self.ground);
        let fits = check_size(UVec3::from(self.size), Some(editor.session.gpu()));
        if let Err(error) = &fits {
            complaint(ui, &error.to_string(), em(ui, 20.0));
        }
        Ok(match answer(ui, &[("Create", Yes), ("Cancel", Cancel)]) {
            Some(Yes) if fits.is_ok() => {
                files::request(editor, Intent::New(self.scene()));
                true
            }
            given => given == Some(Cancel),
        })
    }
}
