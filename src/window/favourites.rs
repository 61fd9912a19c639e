//! The materials on the number keys.

use zandbak_compute::materials::Material;

use super::tools::palette;
use crate::Materials;

pub const KEYS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

/// The material of each key. Where `names` has none of this world's, it is the first that has no key.
pub fn of<'a>(materials: &'a Materials, names: &[String]) -> Vec<&'a Material> {
    let all = palette(materials);
    let named = |place: usize| all.iter().find(|it| names.get(place) == Some(&it.name)).copied();
    let mut spare = all.iter().copied().filter(|it| !names.contains(&it.name));
    (0..KEYS.len()).map_while(|place| named(place).or_else(|| spare.next())).collect()
}

/// Their names once `material` is at `place`. If it had a key, the two swap.
pub fn with(held: &[&Material], material: &Material, place: usize) -> Vec<String> {
    let mut names = Vec::from_iter(held.iter().map(|it| it.name.clone()));
    match names.iter().position(|name| *name == material.name) {
        Some(old) => names.swap(old, place),
        None => names[place].clone_from(&material.name),
    }
    names
}
