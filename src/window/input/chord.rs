//! A key as the table of commands spells it, such as `Ctrl+Shift+S`.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

/// Commands' signs that some layouts have on the keys of digits.
const SIGNS: [&str; 6] = ["[", "]", "-", "=", "?", "/"];

/// Cmd does what Ctrl does.
pub fn has_control(modifiers: ModifiersState) -> bool {
    modifiers.control_key() || modifiers.super_key()
}

pub fn of_event(event: &KeyEvent, modifiers: ModifiersState) -> Option<String> {
    let PhysicalKey::Code(place) = event.physical_key else { return None };
    spell(&event.logical_key, place, modifiers)
}

/// `key` is what the layout makes of the key at `place`.
fn spell(key: &Key, place: KeyCode, modifiers: ModifiersState) -> Option<String> {
    let place = format!("{place:?}");
    let name = match (key, place.strip_prefix("Digit")) {
        (Key::Character(text), _) if SIGNS.contains(&text.as_str()) => text.to_string(),
        // Digits go by their place, and so does whatever is not Latin.
        (_, Some(digit)) => digit.into(),
        (Key::Character(text), _) if text.is_ascii() => text.to_uppercase(),
        (Key::Character(_), _) => match place.as_str() {
            "BracketLeft" => "[".into(),
            "BracketRight" => "]".into(),
            "Comma" => ",".into(),
            "Period" => ".".into(),
            _ => place.strip_prefix("Key")?.into(),
        },
        (Key::Named(NamedKey::Escape), _) => "Esc".into(),
        (Key::Named(named), _) => format!("{named:?}"),
        _ => return None,
    };
    let prefix = match (has_control(modifiers), modifiers.shift_key()) {
        (true, true) => "Ctrl+Shift+",
        (true, false) => "Ctrl+",
        // Alt+Tab and its like are the system's.
        (false, _) if modifiers.alt_key() && name.len() > 1 => return None,
        (false, _) => "",
    };
    Some(format!("{prefix}{name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_can_be_typed_on_french_german_and_russian_keyboards() {
        let (none, control) = (ModifiersState::empty(), ModifiersState::CONTROL);
        for (text, place, modifiers, chord) in [
            ("z", KeyCode::KeyW, control, "Ctrl+Z"),
            ("&", KeyCode::Digit1, none, "1"),
            ("[", KeyCode::Digit8, ModifiersState::ALT, "["),
            ("ы", KeyCode::KeyS, control | ModifiersState::SHIFT, "Ctrl+Shift+S"),
            ("ъ", KeyCode::BracketRight, none, "]"),
            ("ю", KeyCode::Period, none, "."),
            ("?", KeyCode::Digit7, ModifiersState::SHIFT, "?"),
        ] {
            assert_eq!(spell(&Key::Character(text.into()), place, modifiers).unwrap(), chord);
        }
    }
}
