//! Finding a material, reading what it does, and giving it a number key.

use anyhow::Result;
use imgui::{Key, MouseButton, Ui};
use zandbak_compute::materials::{Encounter, Material};

use super::Answer::{Cancel, Yes};
use super::{Dialog, answer};
use crate::window::editor::Editor;
use crate::window::favourites::{self, KEYS};
use crate::window::panels::theme::SAND;
use crate::window::panels::widgets::{aside, choice, em, grid, heading, swatch, title};
use crate::window::tools::{AIR, palette};
use crate::{Materials, Phase};

const GROUPS: [(Phase, &str); 4] = [
    (Phase::Powder, "Powders"),
    (Phase::Liquid, "Liquids"),
    (Phase::Solid, "Solids"),
    (Phase::Gas, "Gases"),
];

/// Its heading, and before that its place: the phases come first.
fn group_of(material: &Material) -> (usize, &str) {
    let by_phase = GROUPS.iter().find(|(phase, _)| *phase == material.base.phase);
    let name = material.group.as_deref().or(by_phase.map(|(_, name)| *name)).unwrap_or_default();
    (GROUPS.iter().position(|(_, it)| *it == name).unwrap_or(GROUPS.len()), name)
}

pub struct Picker {
    search: String,
    /// A public id.
    chosen: u8,
    /// What the rules say of a material, which takes a while to work out.
    told: Option<(u8, Vec<String>)>,
}

impl Picker {
    pub fn ask(editor: &mut Editor) {
        let picker = Self { search: String::new(), chosen: editor.kit.material, told: None };
        editor.dialog = Some(Box::new(picker));
    }

    /// Says whether one was double-clicked.
    fn list(&mut self, ui: &Ui, materials: &Materials, found: &[&Material], scrolls: bool) -> bool {
        let mut is_taken = false;
        for members in found.chunk_by(|a, b| group_of(a) == group_of(b)) {
            let (_, group) = group_of(members[0]);
            let _id = ui.push_id(group);
            heading(ui, group);
            grid(ui, 3, members.iter(), |material, width| {
                if swatch(ui, materials, material, width, material.id == self.chosen) {
                    self.chosen = material.id;
                }
                is_taken |= ui.is_item_hovered() && ui.is_mouse_double_clicked(MouseButton::Left);
                if scrolls && material.id == self.chosen {
                    ui.set_scroll_here_y();
                }
            });
        }
        if found.is_empty() {
            aside(ui, "No material matches");
        }
        is_taken
    }

    fn describe(
        &mut self,
        ui: &Ui,
        editor: &mut Editor,
        materials: &Materials,
        material: &Material,
    ) {
        ui.text_colored(SAND, title(material));
        ui.text_wrapped(&material.description);
        if material.base.phase != Phase::Solid {
            aside(ui, &format!("{} kg/m\u{b3}", material.base.density));
        }
        heading(ui, "Number key");
        let held = favourites::of(materials, &editor.preferences.favourites);
        let mut place = held.iter().position(|it| it.id == material.id).unwrap_or(KEYS.len());
        if choice(ui, "key", &Vec::from_iter(KEYS.into_iter().zip(0..held.len())), &mut place) {
            editor.preferences.favourites = favourites::with(&held, material, place);
            editor.attempt(|editor| editor.preferences.save());
        }
        heading(ui, "Reactions");
        self.told.take_if(|(id, _)| *id != material.id);
        let (_, lines) =
            self.told.get_or_insert_with(|| (material.id, reactions(materials, material.id)));
        lines.iter().for_each(|line| ui.text_wrapped(line));
        if lines.is_empty() {
            aside(ui, "None");
        }
    }
}

impl Dialog for Picker {
    fn title(&self) -> &'static str {
        "Materials"
    }

    fn show(&mut self, ui: &Ui, editor: &mut Editor) -> Result<bool> {
        let materials = editor.session.sandbox().materials().clone();
        // Typing searches, whatever was clicked last.
        if !ui.is_any_item_active()
            && !ui.is_any_mouse_down()
            && !ui.is_mouse_released(MouseButton::Left)
        {
            ui.set_keyboard_focus_here();
        }
        ui.set_next_item_width(em(ui, 24.0));
        let hint = "Search by name, group or what it does";
        let is_typed = ui.input_text("##search", &mut self.search).hint(hint).build();
        let found = search(&materials, &self.search);
        let by = isize::from(ui.is_key_pressed(Key::DownArrow))
            - isize::from(ui.is_key_pressed(Key::UpArrow));
        let at = found.iter().position(|it| it.id == self.chosen).filter(|_| !is_typed);
        let next = at.and_then(|at| at.checked_add_signed(by)).filter(|&next| next < found.len());
        let best = || (0..found.len()).min_by_key(|&at| rank(found[at], &self.search));
        let chosen = next.or(at).or_else(best).map(|at| found[at]);
        self.chosen = chosen.map_or(self.chosen, |material| material.id);

        let height = em(ui, 22.0).min(ui.io().display_size[1] - em(ui, 9.0)).max(em(ui, 4.0));
        let list = ui.child_window("list").size([em(ui, 24.0), height]);
        let is_taken = list.build(|| self.list(ui, &materials, &found, is_typed || by != 0));
        ui.same_line();
        ui.child_window("about").size([em(ui, 20.0), height]).border(true).build(|| {
            chosen.inspect(|material| self.describe(ui, editor, &materials, material));
        });
        let given = answer(ui, &[("Take", Yes), ("Close", Cancel)]);
        let is_taken = chosen.is_some() && (given == Some(Yes) || is_taken == Some(true));
        if is_taken {
            editor.take_material(self.chosen);
        }
        Ok(is_taken || given == Some(Cancel))
    }
}

/// Those whose name, group, properties or description have every word, by group.
fn search<'a>(materials: &'a Materials, words: &str) -> Vec<&'a Material> {
    let (words, mut found) = (words.to_lowercase(), palette(materials));
    found.retain(|it| {
        let (group, properties) = (group_of(it).1, it.base.properties.join(" "));
        let about = format!("{} {group} {properties} {}", it.name, it.description);
        words.split_whitespace().all(|word| about.to_lowercase().contains(word))
    });
    found.sort_by_key(|it| group_of(it));
    found
}

/// Least for the material that the words most likely name.
fn rank(material: &Material, words: &str) -> impl Ord + use<> {
    let words = words.trim().to_lowercase().replace(' ', "_");
    (material.name != words, material.name.find(&words).unwrap_or(usize::MAX))
}

fn reactions(materials: &Materials, id: u8) -> Vec<String> {
    let name = |id: u8| materials.get(id).map(|it| it.name.replace('_', " ")).unwrap_or_default();
    let fate = |code| match materials.form(code).map(|form| (form.id, &form.state)) {
        Some((AIR, _)) | None => "vanishes".into(),
        Some((id, None)) => format!("turns into {}", name(id)),
        Some((id, Some(state))) => format!("turns into {} ({state})", name(id)),
    };
    let sentence = |Encounter { partners, becomes, partner_becomes }| {
        let ids = materials.set().materials.iter().map(|it| it.id);
        let (met, others): (Vec<u8>, _) = ids.partition(|id| partners.contains(id));
        let names = |ids: &[u8]| Vec::from_iter(ids.iter().map(|&id| name(id))).join(", ");
        let cause = match (met.len(), others.len()) {
            (0, _) => "In time".into(),
            (_, 0) => "With anything".into(),
            (many, few) if many > 2 * few => format!("With all but {}", names(&others)),
            _ => format!("With {}", names(&met)),
        };
        let other =
            if let [only] = met[..] { format!("the {}", name(only)) } else { "the other".into() };
        let own = becomes.map(|code| format!("it {}", fate(code)));
        let effects =
            own.into_iter().chain(partner_becomes.map(|code| format!("{other} {}", fate(code))));
        format!("{cause}: {}", Vec::from_iter(effects).join(", and "))
    };
    materials.encounters_of(id).into_iter().map(sentence).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::materials::{built_in, with_text};

    #[test]
    fn what_is_told_of_a_material_comes_from_the_rules() -> Result<()> {
        let text = "materials.salt = { phase = 'powder', density = 2100, colors = ['#fff'] }
            reactions = [
                { rule = 'salt + snow|ice -> air + water', chance = 0.1 },
                { rule = 'lava over salt -> _ + glass', chance = 0.1 },
                { rule = 'salt + wood -> _ + fire', chance = 0 },
            ]";
        let materials = with_text(&built_in()?, "test", text)?;
        let told = |name| reactions(&materials, materials.find(name).unwrap().id);
        let salt = [
            "With acid: it turns into smoke, and the acid vanishes",
            "With void: it vanishes",
            "With snow, ice: it vanishes, and the other turns into water",
            "With virus: it turns into virus",
            "With lava: it turns into glass",
        ];
        assert_eq!(told("salt"), salt);
        let melting = "With fire, salt: it turns into water, and the other vanishes";
        assert!(told("ice").contains(&melting.into()));
        assert!(told("lava").contains(&"With wood: the wood turns into wood (ember)".into()));
        Ok(())
    }
}
