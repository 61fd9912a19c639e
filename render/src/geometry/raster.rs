//! The raster pass of each stage: its listed quads, and then its boxes.

use std::mem::offset_of;

use wgpu::CompareFunction::{Greater, Less};
use zandbak_compute::PassContext;
use zandbak_compute::{Buffer, Commands, GpuError};

use super::cull::Draws;
use super::{Stage, Surfaces, boxes, quads};
use crate::painter::{Bound, Onto, Painter, Style};

pub(super) struct Raster {
    indices: Buffer,
    draws: Buffer,
    quads: Bound,
    solid_boxes: Bound,
    clear_boxes: Bound,
    shadow_quads: Bound,
    shadow_boxes: Bound,
}

impl Raster {
    pub fn new(shop: &PassContext, draws: &Buffer) -> Result<Self, GpuError> {
        let bound = |shader, style| Painter::new(shop, shader, style)?.bind(&shop.bindings(&[]));
        let seen =
            |shader, style: Style| bound(shader, style.to(Surfaces::FORMAT).writing(Greater));
        Ok(Self {
            indices: quads::indices(&shop.gpu),
            draws: draws.clone(),
            quads: seen(&quads::SHADER, quads::for_camera(shop))?,
            solid_boxes: seen(&boxes::SOLID_SHADER, boxes::for_camera())?,
            clear_boxes: seen(&boxes::CLEAR_SHADER, boxes::for_camera())?,
            shadow_quads: bound(&quads::SHADER, quads::for_sun().writing(Less))?,
            shadow_boxes: bound(&boxes::SOLID_SHADER, boxes::for_sun().writing(Less))?,
        })
    }

    pub fn run(&self, commands: &mut Commands, stage: Stage, onto: Onto) {
        let (quads, boxes) = match stage {
            Stage::Near | Stage::Far => (&self.quads, &self.solid_boxes),
            Stage::Clear => (&self.quads, &self.clear_boxes),
            Stage::Shadow => (&self.shadow_quads, &self.shadow_boxes),
        };
        let arguments = |offset| (stage as usize * size_of::<Draws>() + offset) as u64;
        onto.record(commands, stage.label(), |pass| {
            quads.select(pass);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed_indirect(&self.draws, arguments(offset_of!(Draws, quads)));
            boxes.select(pass);
            pass.draw_indirect(&self.draws, arguments(offset_of!(Draws, boxes)));
        });
    }
}
