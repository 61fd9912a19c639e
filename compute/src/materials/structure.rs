//! What holds a solid up, and what it breaks into.

use serde::{Deserialize, Serialize};

use super::{MaterialState, Materials, Phase, Traits};

/// The name of the state that a material's solids break into. One called `ember_rubble` takes its
/// place for the state `ember`.
pub const RUBBLE: &str = "rubble";

/// A solid's part in holding things up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Structure {
    /// It stays where it is put, and holds whatever is joined to it.
    #[default]
    Anchor,
    /// It joins the solids that it touches, and comes loose with them if nothing holds them.
    Rigid,
    /// It holds nothing up and stops nothing, as grass does not. Its own rules must wither it.
    Cover,
}

impl Traits {
    /// Whether it is a solid of this kind.
    pub fn is_solid_as(&self, structure: Structure) -> bool {
        self.phase == Phase::Solid && self.structure == structure
    }
}

impl Materials {
    /// Whether cells of this state hold together face to face, and fall if nothing holds them.
    /// What cannot be destroyed cannot crumble either, and so is an anchor.
    pub fn is_rigid(&self, state: &MaterialState) -> bool {
        state.traits.is_solid_as(Structure::Rigid)
            && self.get(state.id).is_some_and(|it| !it.indestructible)
    }

    /// The powder that a solid breaks into. Every rigid solid has one.
    pub fn rubble_of(&self, solid: &MaterialState) -> Option<&MaterialState> {
        let powder = |name: &str| {
            self.forms().iter().find(|form| {
                form.id == solid.id
                    && form.state.as_deref() == Some(name)
                    && form.traits.phase == Phase::Powder
            })
        };
        let own = solid.state.as_ref().and_then(|state| powder(&format!("{state}_{RUBBLE}")));
        own.or_else(|| powder(RUBBLE)).filter(|_| solid.traits.phase == Phase::Solid)
    }
}
