//! Shader modules: a WGSL file with WESL's imports and `@if`, and what Rust declares in it.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use super::{Layout, WgslType};

/// A WGSL file, made by [`wgsl!`](crate::wgsl). `C` is what its generated part may depend on.
///
/// `src/sim/fall.wgsl` is `package::sim::fall` in its own crate, and `CRATE::sim::fall` in others.
pub struct Module<C> {
    file: SourceFile,
    pub(super) generate: fn(&C, &mut Declarations),
    pub(super) flags: &'static [&'static str],
}

/// Where a module's text is from.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct SourceFile {
    pub package: &'static str,
    /// The Rust file that names it, from the root of the checkout.
    pub beside: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}

/// The WGSL file of this name, in the folder of the calling Rust file, as a [`Module`].
#[macro_export]
macro_rules! wgsl {
    ($name:literal) => {
        $crate::gpu::Module::new($crate::gpu::SourceFile {
            package: env!("CARGO_CRATE_NAME"),
            beside: file!(),
            name: $name,
            text: include_str!($name),
        })
    };
}

impl<C> Module<C> {
    #[doc(hidden)]
    pub const fn new(file: SourceFile) -> Self {
        Self { file, generate: |_, _| {}, flags: &[] }
    }

    /// Adds declarations from Rust. They are in the file's own scope, and can be imported from it.
    pub const fn with(self, generate: fn(&C, &mut Declarations)) -> Self {
        Self { generate, ..self }
    }

    /// As the root of a shader, it turns on these `@if` flags in every module.
    pub const fn enabling(self, flags: &'static [&'static str]) -> Self {
        Self { flags, ..self }
    }

    /// Its file, from the root of the checkout.
    pub fn file(&self) -> PathBuf {
        Path::new(self.file.beside).with_file_name(self.file.name)
    }

    /// Its text when the program was built.
    pub fn text(&self) -> &'static str {
        self.file.text
    }

    /// Its file's name with no extension, which labels it in RenderDoc, in traces and in errors.
    pub fn label(&self) -> &'static str {
        let name = self.file.name.trim_end_matches(".wgsl");
        name.rsplit_once('/').map_or(name, |(_, name)| name)
    }

    /// What other crates import it as.
    pub(super) fn path(&self) -> wesl::syntax::ModulePath {
        let beside = self.file.beside.rsplit(['/', '\\']).skip(1);
        let folders = self.file.name.rsplit('/').skip(1).chain(beside);
        let mut path: Vec<_> = folders.take_while(|&folder| folder != "src").collect();
        path.reverse();
        path.push(self.label());
        let origin = wesl::syntax::PathOrigin::Package(self.file.package.into());
        wesl::syntax::ModulePath::new(origin, path.into_iter().map(String::from).collect())
    }
}

/// The part of a module that comes from Rust, so that a constant or a layout is defined once.
#[derive(Default)]
pub struct Declarations {
    pub(super) text: String,
    pub(super) layouts: Vec<Layout>,
}

impl Declarations {
    /// Declares a `u32`, an `i32` or an `f32`.
    pub fn constant<T: WgslType + Debug>(&mut self, name: &str, value: T) -> &mut Self {
        self.code(format!("const {name}: {} = {value:?};", T::name()))
    }

    /// Declares a struct from [`wgsl_struct!`](crate::wgsl_struct), whose offsets are then checked.
    pub fn structure<T: WgslType>(&mut self) -> &mut Self {
        T::struct_layout().into_iter().for_each(|layout| self.layout(layout));
        self
    }

    pub(crate) fn layout(&mut self, layout: Layout) {
        if self.layouts.iter().all(|known| known.name != layout.name) {
            self.text += &layout.declaration();
            self.layouts.push(layout);
        }
    }

    /// Adds any WGSL.
    pub fn code(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.text.extend([text.as_ref(), "\n"]);
        self
    }
}
