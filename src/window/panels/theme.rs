//! The font, the colours and the spacing.

use glam::Vec2;
use imgui::{FontConfig, FontGlyphRanges, FontSource, Style, StyleColor};

const FONT_PIXELS: f32 = 16.0;
/// Latin, Greek, Cyrillic and punctuation, for the names of files and for naga's reports.
const GLYPHS: &[u32] = &[0x20, 0x24f, 0x370, 0x4ff, 0x2010, 0x2027, 0];

pub const SAND: [f32; 4] = [0.95, 0.72, 0.33, 1.0];
pub const BRIGHT_SAND: [f32; 4] = [1.0, 0.81, 0.47, 1.0];
pub const INK: [f32; 4] = [0.10, 0.08, 0.06, 1.0];
pub const ALARM: [f32; 4] = [1.0, 0.55, 0.48, 1.0];

pub fn font_pixels(scale: f32) -> f32 {
    (FONT_PIXELS * scale).round()
}

/// The largest scale at which a window of so many pixels holds the panels.
pub fn most_scale(pixels: Vec2) -> f32 {
    (pixels / Vec2::from(super::LEAST_SIZE)).min_element().floor() / FONT_PIXELS
}

pub fn font(scale: f32) -> FontSource<'static> {
    let config = FontConfig {
        glyph_ranges: FontGlyphRanges::from_slice(GLYPHS),
        oversample_h: if scale < 2.0 { 3 } else { 1 },
        rasterizer_multiply: 1.15,
        ..FontConfig::default()
    };
    let (data, size_pixels) = (damascene_fonts_inter::INTER_VARIABLE, font_pixels(scale));
    FontSource::TtfData { data, size_pixels, config: Some(config) }
}

pub fn apply(style: &mut Style) {
    use StyleColor::*;

    (style.window_rounding, style.popup_rounding, style.child_rounding) = (8.0, 6.0, 4.0);
    (style.frame_rounding, style.grab_rounding) = (4.0, 3.0);
    (style.window_border_size, style.scrollbar_size) = (0.0, 10.0);
    (style.window_padding, style.frame_padding) = ([10.0, 10.0], [8.0, 4.0]);
    style.item_spacing = [5.0, 5.0];
    style.window_title_align = [0.5, 0.5];

    let white = |alpha| [1.0, 1.0, 1.0, alpha];
    let slate = |alpha| [0.10, 0.105, 0.12, alpha];
    let shades: [(&[StyleColor], [f32; 4]); 11] = [
        (&[Text], [0.94, 0.93, 0.91, 1.0]),
        (&[TextDisabled], [0.66, 0.65, 0.63, 1.0]),
        (&[WindowBg, MenuBarBg], slate(0.92)),
        (&[PopupBg], slate(1.0)),
        (&[TitleBg, TitleBgActive, TitleBgCollapsed], [0.18, 0.185, 0.21, 1.0]),
        (&[Button, FrameBg, Header], white(0.08)),
        (&[ButtonHovered, FrameBgHovered, HeaderHovered, Border, Separator], white(0.17)),
        (&[ButtonActive, FrameBgActive, HeaderActive, TextSelectedBg], white(0.26)),
        (&[CheckMark, NavHighlight], SAND),
        // A slider draws a bar instead.
        (&[SliderGrab, SliderGrabActive], white(0.0)),
        // The dimming fades in, which would take frames that an idle window does not draw.
        (&[ModalWindowDimBg, ScrollbarBg], white(0.0)),
    ];
    for (parts, color) in shades {
        parts.iter().for_each(|&part| style[part] = color);
    }
}
