//! The desktop's clipboard, for text fields.

use imgui::{ClipboardBackend, Context};

struct Clipboard(arboard::Clipboard);

/// On a desktop that offers none, imgui keeps a clipboard of its own.
pub fn connect(context: &mut Context) {
    if let Ok(clipboard) = arboard::Clipboard::new() {
        context.set_clipboard_backend(Clipboard(clipboard));
    }
}

impl ClipboardBackend for Clipboard {
    fn get(&mut self) -> Option<String> {
        // imgui's binding panics on a NUL.
        self.0.get_text().ok().map(|text| text.replace('\0', ""))
    }

    fn set(&mut self, text: &str) {
        self.0.set_text(text).ok();
    }
}
