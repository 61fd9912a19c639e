//! The part of the window that a panel may take. Panels in rooms that share nothing cannot overlap.

use imgui::{Condition, Ui, Window, WindowFlags};

use super::widgets::em;

/// In ems: between two panels, and between a panel and the window's edge.
const MARGIN: f32 = 0.5;

/// In pixels.
#[derive(Clone, Copy)]
pub struct Room {
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
    margin: f32,
}

impl Room {
    pub fn below_the_menu(ui: &Ui) -> Self {
        let ([width, height], margin) = (ui.io().display_size, em(ui, MARGIN));
        let top = ui.frame_height() + margin;
        Self { left: margin, right: width - margin, top, bottom: height - margin, margin }
    }

    /// What the panel that is being built takes.
    pub fn taken(ui: &Ui) -> Self {
        let ([left, top], [width, height]) = (ui.window_pos(), ui.window_size());
        Self { left, right: left + width, top, bottom: top + height, margin: em(ui, MARGIN) }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// A column of this width on the left, and the rest.
    pub fn split_left(self, width: f32) -> (Self, Self) {
        let right = self.left + width;
        (Self { right, ..self }, Self { left: right + self.margin, ..self })
    }

    /// The same on the right.
    pub fn split_right(self, width: f32) -> (Self, Self) {
        let left = self.right - width;
        (Self { left, ..self }, Self { right: left - self.margin, ..self })
    }

    /// It ends above `other`, if that is in its way.
    pub fn above(self, other: Self) -> Self {
        let is_clear = self.left.max(other.left) >= self.right.min(other.right) + self.margin;
        if is_clear { self } else { Self { bottom: other.top - self.margin, ..self } }
    }

    /// A panel as large as its contents, at this share of the way across and down. What does not fit scrolls.
    pub fn panel<'ui>(
        self,
        ui: &'ui Ui,
        name: &'static str,
        [x, y]: [f32; 2],
    ) -> Window<'ui, 'ui, &'static str> {
        let size = [self.width(), self.bottom - self.top].map(|side| side.max(1.0));
        let flags = WindowFlags::NO_TITLE_BAR
            | WindowFlags::NO_MOVE
            | WindowFlags::NO_NAV
            | WindowFlags::NO_FOCUS_ON_APPEARING
            | WindowFlags::ALWAYS_AUTO_RESIZE;
        ui.window(name)
            .flags(flags)
            .position([self.left + x * size[0], self.top + y * size[1]], Condition::Always)
            .position_pivot([x, y])
            .size_constraints([0.0; 2], size)
    }

    /// The same, at the top and of the whole width.
    pub fn column<'ui>(self, ui: &'ui Ui, name: &'static str) -> Window<'ui, 'ui, &'static str> {
        self.panel(ui, name, [0.0; 2]).size([self.width(), 0.0], Condition::Always)
    }
}
