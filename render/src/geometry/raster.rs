//! The raster pass of each stage: its listed quads, and then its boxes.

use std::mem::offset_of;

use wgpu::CompareFunction::{Greater, Less};
use zandbak_compute::{Buffer, Commands, GpuError, PassContext};

use super::cull::Draws;
use super::{Stage, VisibilityBuffer, boxes, quads};
use crate::pipeline::{Attachments, BoundPipeline, Descriptor, Pipeline};

pub(super) struct Raster {
    indices: Buffer,
    draws: Buffer,
    quads: BoundPipeline,
    solid_boxes: BoundPipeline,
    clear_boxes: BoundPipeline,
    shadow_quads: BoundPipeline,
    shadow_boxes: BoundPipeline,
}

impl Raster {
    pub fn new(context: &PassContext) -> Result<Self, GpuError> {
        let bound = |module, descriptor| {
            Pipeline::new(context, module, descriptor)?.bind(&context.resources.bindings())
        };
        let seen = |module, descriptor: Descriptor| {
            bound(module, descriptor.to(VisibilityBuffer::FORMAT).writing(Greater))
        };
        Ok(Self {
            indices: quads::indices(&context.gpu),
            draws: context.resources.buffer("draws")?.clone(),
            quads: seen(&quads::MODULE, quads::for_camera(context))?,
            solid_boxes: seen(&boxes::FOR_SOLID, boxes::for_camera())?,
            clear_boxes: seen(&boxes::FOR_CLEAR, boxes::for_camera())?,
            shadow_quads: bound(&quads::MODULE, quads::for_sun().writing(Less))?,
            shadow_boxes: bound(&boxes::FOR_SOLID, boxes::for_sun().writing(Less))?,
        })
    }

    pub fn run(&self, commands: &mut Commands, stage: Stage, attachments: Attachments) {
        let (quads, boxes) = match stage {
            Stage::Near | Stage::Far => (&self.quads, &self.solid_boxes),
            Stage::Clear => (&self.quads, &self.clear_boxes),
            Stage::Shadow => (&self.shadow_quads, &self.shadow_boxes),
        };
        let arguments = |offset| (stage as usize * size_of::<Draws>() + offset) as u64;
        attachments.record(commands, stage.label(), |pass| {
            quads.select(pass);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed_indirect(&self.draws, arguments(offset_of!(Draws, quads)));
            boxes.select(pass);
            pass.draw_indirect(&self.draws, arguments(offset_of!(Draws, boxes)));
        });
    }
}
