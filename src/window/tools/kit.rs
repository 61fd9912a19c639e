//! What the tools share: the material, the brush's tip, and the stamp.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{IVec3, UVec3};
use zandbak_compute::materials::Material;

use super::stamp::MeshChoices;
use super::{ADDING, Entry, REMOVING, TOOLS, preview};
use crate::window::aim::Aim;
use crate::window::editor::Editor;
use crate::{Cells, Edit, Marker, Materials, Over, Phase, Rod, Sandbox, Shape, World};

/// The public id of empty space.
pub const AIR: u8 = 0;
pub const RADII: RangeInclusive<u32> = 0..=64;
pub const REACHES: RangeInclusive<f32> = 8.0..=4096.0;
const SPRAY_DENSITY: f64 = 0.08;

#[derive(Clone, Copy, PartialEq)]
pub enum Tip {
    Sphere,
    Cube,
    Spray,
}

pub struct Kit {
    /// An index into [`TOOLS`].
    tool: usize,
    /// A public id.
    pub material: u8,
    pub tip: Tip,
    /// In cells. At 0 the tip is one cell wide.
    pub radius: u32,
    /// The distance from the eye at which tools work, if not on surfaces.
    pub(super) reach: Option<f32>,
    pub stamp: Option<Stamp>,
    pub mesh: MeshChoices,
    /// The last tool that used the material.
    painter: usize,
    /// The table that `material` and `stamp` belong to.
    materials: Materials,
}

pub struct Stamp {
    pub cells: Arc<Cells>,
    /// With its low corner at the origin.
    pub preview: Vec<Rod>,
}

/// The materials that can be chosen, with the one of empty space last.
pub fn palette(materials: &Materials) -> Vec<&Material> {
    let mut listed: Vec<_> =
        materials.set().materials.iter().filter(|it| !it.hidden || it.id == AIR).collect();
    listed.sort_by_key(|material| (material.id == AIR, material.id));
    listed
}

impl Kit {
    pub fn new(sandbox: &Sandbox) -> Self {
        let materials = sandbox.materials().clone();
        Self {
            tool: 0,
            material: first_powder(&materials),
            tip: Tip::Sphere,
            radius: radius_for(sandbox.size()),
            reach: None,
            stamp: None,
            mesh: MeshChoices::default(),
            painter: 0,
            materials,
        }
    }

    /// Carries what it holds over to the world's materials, as far as they allow.
    pub fn adopt_materials(&mut self, materials: &Materials) {
        if *materials == self.materials {
            return;
        }
        let old = std::mem::replace(&mut self.materials, materials.clone());
        if materials.get(self.material).is_none() {
            self.material = first_powder(materials);
        }
        if let Some(Stamp { cells, .. }) = self.stamp.take() {
            let cells = Arc::unwrap_or_clone(cells);
            let mut piece = World::of(cells, old);
            if piece.set_materials(materials.clone()).is_ok() {
                self.set_stamp(piece.cells);
            }
        }
    }

    /// `cells` must be of the materials that it last adopted.
    pub fn set_stamp(&mut self, cells: Cells) {
        let preview = preview::rods_of(&cells, &self.materials);
        self.stamp = Some(Stamp { cells: cells.into(), preview });
    }

    /// Gives the tools a size that suits a world, and puts them back on its surfaces.
    pub fn reset_for(&mut self, world_size: UVec3) {
        (self.radius, self.reach) = (radius_for(world_size), None);
    }

    pub fn tool(&self) -> &'static Entry {
        &TOOLS[self.tool]
    }

    pub fn tool_index(&self) -> usize {
        self.tool
    }

    pub fn take_tool(&mut self, index: usize) {
        self.tool = index;
        if self.tool().paints {
            self.painter = index;
        }
    }

    /// Takes a material, and a tool that uses it.
    pub fn take_material(&mut self, material: u8) {
        (self.material, self.tool) = (material, self.painter);
    }

    /// How far from the eye the selected tool works, unless that is on surfaces.
    pub fn reach(&self) -> Option<f32> {
        self.reach.filter(|_| self.tool().works_in_air)
    }

    pub fn resize(&mut self, steps: i32) {
        let step = (self.radius / 4).max(1) as i32;
        self.radius = self.radius.saturating_add_signed(steps * step).min(*RADII.end());
    }

    pub fn scale_reach(&mut self, amount: f32) {
        let scaled = |reach: f32| (reach * amount.exp()).clamp(*REACHES.start(), *REACHES.end());
        self.reach = self.reach.map(scaled);
    }

    pub fn phase(&self) -> Phase {
        self.materials.get(self.material).map_or(Phase::Gas, |material| material.base.phase)
    }

    /// The tip around a cell.
    pub fn shape_at(&self, cell: IVec3) -> Shape {
        let radius = self.radius as i32;
        match self.tip {
            Tip::Cube => Shape::Box { min: cell - radius, max: cell + radius + 1 },
            Tip::Sphere | Tip::Spray => self.ball_at(cell),
        }
    }

    /// The same, whatever the tip. With a whole radius, it would have a pimple at each pole.
    pub fn ball_at(&self, cell: IVec3) -> Shape {
        Shape::Sphere { center: cell.as_dvec3(), radius: f64::from(self.radius) + 0.4 }
    }

    /// The tip dragged from one cell to another, with the chosen material.
    pub fn stroke(&self, from: IVec3, to: IVec3, aim: &Aim) -> Edit {
        Edit {
            shape: self.shape_at(from),
            sweep: to - from,
            material: self.material,
            density: if self.tip == Tip::Spray { SPRAY_DENSITY } else { 1.0 },
            over: self.over(aim),
        }
    }

    /// What is poured onto a surface leaves that surface whole. Solids, and paint on a slice, cut in.
    pub fn over(&self, aim: &Aim) -> Over {
        let cuts_in =
            self.material == AIR || self.phase() == Phase::Solid || aim.slice_axis.is_some();
        if cuts_in { Over::Anything } else { Over::Gas }
    }

    /// The middle of a dab: in front of a surface or, for empty space, in it.
    pub fn centre(&self, aim: &Aim) -> IVec3 {
        if self.material == AIR { aim.cell } else { aim.open_cell() }
    }

    /// A cursor for the material. One in its own colour would be lost on a heap of it.
    pub fn marker(&self, shape: Shape) -> Marker {
        Marker { shape, color: if self.material == AIR { REMOVING } else { ADDING } }
    }
}

fn radius_for(world_size: UVec3) -> u32 {
    (world_size.max_element() / 64).clamp(2, 12)
}

fn first_powder(materials: &Materials) -> u8 {
    let powder = palette(materials).into_iter().find(|it| it.base.phase == Phase::Powder);
    powder.map_or(AIR, |material| material.id)
}

/// Lifts the tools into the air, a little nearer than what the pointer is on, or puts them back.
pub fn toggle_reach(editor: &mut Editor) {
    let ahead = editor.hovered().map_or(editor.camera.distance(), |aim| aim.distance);
    editor.kit.reach = editor.kit.reach.is_none().then_some(0.8 * ahead);
    editor.kit.scale_reach(0.0);
}
