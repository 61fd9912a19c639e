//! Shaders as lists of parts that are joined in order, which only `render` still has.

use std::path::Path;

use crate::gpu::{Bindings, Declarations, Layout, Linked};
use crate::{GpuError, Kernel, Module, PassContext, Program, wgsl};

/// A piece of a shader.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "it is on its way out")]
pub enum Part {
    File { beside: &'static str, name: &'static str, text: &'static str },
    Imports(&'static str),
    Struct(fn() -> Layout),
    Generated(fn() -> String),
    ForMaterials(fn(&PassContext) -> String),
    All(&'static [Part]),
}

/// The WGSL file of this name beside the calling Rust file, as a [`Part`].
#[macro_export]
macro_rules! part {
    ($name:literal) => {
        $crate::Part::File { beside: file!(), name: $name, text: include_str!($name) }
    };
}

/// Rust constants as a [`Part`].
#[macro_export]
macro_rules! wgsl_constants {
    ($($name:ident: $kind:ty = $value:expr),* $(,)?) => {
        $crate::Part::Generated(|| {
            [$({
                let value: $kind = $value;
                format!("const {}: {} = {value:?};\n", stringify!($name), stringify!($kind))
            }),*].concat()
        })
    };
}

/// The grid.
pub const READ_CELLS: Part = Part::Imports(
    "grid::{row::{Row, ALL, OUTSIDE, row_of, code_in}, cells::{load_row, row_at, code_at},
    addressing::{grid, CHUNK_SIDE, chunk_of, chunk_index, chunk_at, is_stored, is_inside, row_index}}",
);
/// The dirty bits.
pub const CHANGES: Part =
    Part::Imports("grid::dirty::{dirty, take_dirty, DIRTY_STEP, DIRTY_LIGHT}");
/// The layers' predicates.
pub const LAYERS: Part = Part::Imports("faces::layer::{is_opaque, is_clear, other_material}");
/// The six sides.
pub const SIDES: Part = Part::Imports("faces::sides::{axis_of, faces_up_its_axis, step_to}");
/// Meshes and quads.
pub const MESHES: Part = Part::Imports(
    "faces::mesh::{Mesh, SOLID, CLEAR, HAS_CELLS, mesh_index, quads_in, is_held, quad_low, quad_size}",
);
/// The opaque masks.
pub const READ_OPAQUE: Part = Part::Imports("faces::masks::opaque_row");

/// A named list of parts.
#[derive(Clone, Copy)]
pub struct Shader {
    /// Its name.
    pub label: &'static str,
    /// Its parts, in order.
    pub parts: &'static [Part],
}

const JOINED: Module = wgsl!("parts.wgsl").with(join);

fn join(context: &PassContext, out: &mut Declarations) {
    let parts = flatten(context.parts);
    for part in &parts {
        if let Part::Imports(names) = part {
            out.code(format!("import package::{names};"));
        }
    }
    for part in parts {
        match *part {
            Part::File { beside, name, text } => {
                let file = Path::new(beside).with_file_name(name);
                let edited = context.gpu.shader_checkout().map(|root| root.join(file));
                let edited = edited.and_then(|file| std::fs::read_to_string(file).ok());
                out.code(edited.as_deref().unwrap_or(text));
            }
            Part::Struct(layout) => out.layout(layout()),
            Part::Generated(generate) => _ = out.code(generate()),
            Part::ForMaterials(generate) => _ = out.code(generate(context)),
            Part::Imports(_) | Part::All(_) => {}
        }
    }
}

fn flatten(parts: &'static [Part]) -> Vec<&'static Part> {
    let leaves = |part: &'static Part| match part {
        Part::All(inner) => flatten(inner),
        _ => vec![part],
    };
    parts.iter().flat_map(leaves).collect()
}

impl PassContext {
    /// Joins and links the parts.
    pub fn link_parts(&self, shader: &Shader) -> Result<Linked, GpuError> {
        let mut linked = JOINED.link(&Self { parts: shader.parts, ..self.clone() })?;
        linked.label = shader.label;
        Ok(linked)
    }

    /// Compiles them.
    pub fn program(&self, shader: &Shader) -> Result<Program, GpuError> {
        self.gpu.program(&self.link_parts(shader)?)
    }

    /// `own`, and the context's resources.
    pub fn bindings<'a>(&'a self, own: &Bindings<'a>) -> Vec<(&'a str, wgpu::BindingResource<'a>)> {
        [own, &self.resources.bindings()].concat()
    }

    /// A compute entry point with those resources.
    pub fn kernel(&self, shader: &Shader, entry: &str, own: &Bindings) -> Result<Kernel, GpuError> {
        self.program(shader)?.kernel(entry, &[], &self.bindings(own))
    }
}
