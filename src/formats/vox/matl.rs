//! Glass and glow, as a `MATL` chunk gives them for a palette entry.

use dot_vox::Material;

use crate::formats::model::Light;

/// Its highest power, which multiplies its emission by one more.
const MOST_FLUX: f32 = 4.0;

/// MagicaVoxel keeps the numbers of every type that an entry has had, so only its own type's count.
pub fn light_of(material: &Material) -> Light {
    let number = |key: &str| material.properties.get(key)?.trim().parse::<f32>().ok();
    let share = |keys: &[&str], default| keys.iter().find_map(|key| number(key)).unwrap_or(default);
    let power = 1.0 + share(&["_flux"], 0.0);
    // Versions before 0.99.5 have one `_weight` for every type.
    match material.material_type() {
        Some("_glass" | "_media") => {
            Light::of(1.0 - share(&["_trans", "_alpha", "_weight"], 0.5), 0.0)
        }
        Some("_blend") => Light::of(1.0 - share(&["_trans", "_alpha"], 0.0), 0.0),
        Some("_emit") => Light::of(1.0, share(&["_emit", "_weight"], 0.5) * power),
        _ => Light::Matt,
    }
}

pub fn material_of(entry: u8, light: Light) -> Option<Material> {
    let (clearness, flux) =
        (1.0 - light.opacity(), (light.glow().ceil() - 1.0).clamp(0.0, MOST_FLUX));
    let emission = light.glow() / (1.0 + flux);
    let (kind, numbers) = match light {
        Light::Matt => return None,
        Light::Glass(_) => {
            ("_glass", [("_trans", clearness), ("_alpha", clearness), ("_weight", clearness)])
        }
        Light::Glow(_) => ("_emit", [("_emit", emission), ("_flux", flux), ("_weight", emission)]),
    };
    let numbers = numbers.map(|(key, number)| (key.to_owned(), format!("{number:.2}")));
    let properties = [("_type".to_owned(), kind.to_owned())].into_iter().chain(numbers).collect();
    Some(Material { id: entry.into(), properties })
}
