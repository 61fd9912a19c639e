//! A key as the table of commands spells it, such as `Ctrl+Shift+S`.

use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey};

/// Cmd does what Ctrl does.
pub fn has_control(modifiers: ModifiersState) -> bool {
    modifiers.control_key() || modifiers.super_key()
}

/// `key` is what the layout makes of the key at `place`.
pub fn spell(key: &Key, place: KeyCode, modifiers: ModifiersState) -> Option<String> {
    let place = format!("{place:?}");
    let name = match (key, place.strip_prefix("Digit")) {
        (Key::Character(text), _) if ["[", "]", "-", "="].contains(&text.as_str()) => {
            text.to_string()
        }
        // Digits go by their place, and so do the letters of a layout that has no Latin ones.
        (_, Some(digit)) => digit.into(),
        (Key::Character(text), _) if text.is_ascii() => text.to_uppercase(),
        (Key::Character(_), _) => place.strip_prefix("Key")?.into(),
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
        ] {
            assert_eq!(spell(&Key::Character(text.into()), place, modifiers).unwrap(), chord);
        }
    }
}
