//! Shaders as lists of parts, joined in order. There are no imports to resolve, and each
//! `@binding(auto)` gets the next number.

use std::path::Path;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::{GpuError, Layout, Tuning};
use crate::Materials;

/// `hash`, `draw` and `rotate`.
pub const RANDOM: Part = crate::wgsl!("../random.wgsl");

/// A piece of a shader.
#[derive(Clone, Copy)]
pub enum Part {
    /// A WGSL file: see [`wgsl!`](crate::wgsl).
    File {
        /// The Rust file that names it, from the root of the checkout.
        beside: &'static str,
        /// Its path from that file's folder.
        name: &'static str,
        /// Its text when the program was built.
        text: &'static str,
    },
    /// A struct from [`wgsl_struct!`](crate::wgsl_struct).
    Struct(fn() -> Layout),
    /// Text made from Rust's definitions: see [`wgsl_constants!`](crate::wgsl_constants).
    Generated(fn() -> String),
    /// Text made from the material table: see [`Materials::predicate`].
    ForMaterials(fn(&Materials) -> String),
    /// One of two parts that do the same thing.
    Tuned {
        /// For [`Tuning::Gpu`].
        gpu: &'static Part,
        /// For [`Tuning::Cpu`].
        cpu: &'static Part,
    },
    /// Several parts that belong together.
    All(&'static [Part]),
}

/// The WGSL file of this name beside the calling Rust file, as a [`Part`].
#[macro_export]
macro_rules! wgsl {
    ($name:literal) => {
        $crate::Part::File { beside: file!(), name: $name, text: include_str!($name) }
    };
}

/// Rust constants as a [`Part`]: `wgsl_constants!(SIDE: u32 = CHUNK_SIDE, ...)`.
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

/// A named list of parts.
#[derive(Clone, Copy)]
pub struct Shader {
    /// Its name in RenderDoc, in traces and in errors.
    pub label: &'static str,
    /// Its parts, in order.
    pub parts: &'static [Part],
}

impl Shader {
    /// The whole WGSL text. With a `checkout`, files are read from there as they are now.
    pub fn source(
        &self,
        materials: &Materials,
        tuning: Tuning,
        checkout: Option<&Path>,
    ) -> Result<String, GpuError> {
        let text = |part: &Part| match *part {
            Part::File { beside, name, text } => {
                let path = Path::new(beside).with_file_name(name);
                let text = match checkout.map(|root| root.join(&path)) {
                    None => text.into(),
                    Some(file) => std::fs::read_to_string(&file).map_err(|cause| {
                        self.error(format!("cannot read {}: {cause}", file.display()))
                    })?,
                };
                Ok(format!("{FILE_MARK}{name}\n{text}"))
            }
            Part::Struct(layout) => Ok(layout().declaration()),
            Part::Generated(generate) => Ok(generate()),
            Part::ForMaterials(generate) => Ok(generate(materials)),
            Part::Tuned { .. } | Part::All(_) => Ok(String::new()),
        };
        let joined: String =
            flatten(self.parts, tuning).into_iter().map(text).collect::<Result<_, GpuError>>()?;
        Ok(number_bindings(&joined))
    }

    /// Parses and validates `source` with no other optional capability, and checks its shared structs.
    pub fn validate(
        &self,
        source: &str,
        tuning: Tuning,
    ) -> Result<(naga::Module, ModuleInfo), GpuError> {
        let mut capabilities = Capabilities::default();
        capabilities.set(Capabilities::SHADER_INT64, tuning == Tuning::Cpu);
        let module = naga::front::wgsl::parse_str(source).map_err(|error| {
            self.error_at(source, error.location(source), &error.emit_to_string(source))
        })?;
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).map_err(
            |error| self.error_at(source, error.location(source), &error.emit_to_string(source)),
        )?;
        for part in flatten(self.parts, tuning) {
            if let Part::Struct(layout) = part {
                layout().check(&module).map_err(|message| self.error(message))?;
            }
        }
        Ok((module, info))
    }

    fn error(&self, message: String) -> GpuError {
        GpuError::Shader { label: self.label.into(), message }
    }

    /// naga counts lines in the joined text, but a person edits one file.
    fn error_at(
        &self,
        source: &str,
        place: Option<naga::SourceLocation>,
        report: &str,
    ) -> GpuError {
        let before = &source[..place.map_or(0, |place| place.offset as usize)];
        let in_file = before.rsplit_once(FILE_MARK).and_then(|(_, rest)| rest.split_once('\n'));
        let place =
            in_file.map(|(name, text)| format!("{name}, line {}", text.matches('\n').count() + 1));
        self.error(format!("{}\n{report}", place.unwrap_or_default()))
    }
}

const FILE_MARK: &str = "// ---- ";

/// Resources are bound by name, so no part needs to know which numbers the others have taken.
fn number_bindings(source: &str) -> String {
    const AUTO: &str = "@binding(auto)";
    let pieces = source.split_inclusive(AUTO).enumerate();
    pieces.map(|(at, piece)| piece.replace(AUTO, &format!("@binding({at})"))).collect()
}

fn flatten(parts: &'static [Part], tuning: Tuning) -> Vec<&'static Part> {
    let leaves = |part: &'static Part| match (part, tuning) {
        (Part::All(inner), _) => flatten(inner, tuning),
        (Part::Tuned { gpu: chosen, .. }, Tuning::Gpu)
        | (Part::Tuned { cpu: chosen, .. }, Tuning::Cpu) => {
            flatten(std::slice::from_ref(chosen), tuning)
        }
        _ => vec![part],
    };
    parts.iter().flat_map(leaves).collect()
}
