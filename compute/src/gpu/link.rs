//! From a module and its imports to one WGSL text that naga has accepted.
//!
//! Declarations keep their own names, for RenderDoc's sake. Resources are written with no `@group`
//! or `@binding`: they are numbered here, and bound by name.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wesl::error::{Diagnostic, ResolveError};
use wesl::mangler::{EscapeMangler, Mangler};
use wesl::syntax::{
    AddressSpace, DeclarationKind, GlobalDeclaration, Ident, ModulePath, PathOrigin,
};

use super::{Context, Declarations, GpuError, Layout, Module, Tuning};

/// A whole shader.
pub struct Linked {
    /// Plain WGSL.
    pub text: String,
    /// Its root module's label.
    pub label: &'static str,
    pub(super) tuning: Tuning,
    sources: HashMap<ModulePath, Source>,
    origins: Vec<Origin>,
}

/// A module's file, and then its generated part.
struct Source {
    file: PathBuf,
    text: String,
    file_bytes: usize,
    layouts: Vec<Layout>,
}

/// Where a declaration of the linked text came from.
struct Origin {
    linked_at: usize,
    linked_name: String,
    name: String,
    module: ModulePath,
    span: std::ops::Range<usize>,
}

struct Loader<'a, C: Context> {
    root: &'a Module<C>,
    context: &'a C,
    checkout: Option<&'a Path>,
    sources: RefCell<HashMap<ModulePath, Source>>,
}

impl<C: Context> wesl::Resolver for Loader<'_, C> {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let module = (self.root.find(path, self.context))
            .ok_or_else(|| ResolveError::ModuleNotFound(path.clone(), "not in `MODULES`".into()))?;
        let file = module.file();
        let mut text = match self.checkout.map(|root| root.join(&file)) {
            None => module.text().into(),
            Some(file) => std::fs::read_to_string(&file)
                .map_err(|cause| ResolveError::FileNotFound(file, cause.to_string()))?,
        };
        let (file_bytes, mut generated) = (text.len(), Declarations::default());
        (module.generate)(self.context, &mut generated);
        text.extend(["\n", &generated.text]);
        let source = Source { file, text: text.clone(), file_bytes, layouts: generated.layouts };
        self.sources.borrow_mut().insert(path.clone(), source);
        Ok(text.into())
    }
}

impl<C: Context> Module<C> {
    /// The module that it can import by this path, or itself.
    fn find<'a>(&'a self, path: &ModulePath, context: &'a C) -> Option<&'a Self> {
        let name = path.components.last().map_or("", String::as_str);
        // wesl names a crate that another imports `importer/crate`.
        let mut own_path = path.clone();
        if let PathOrigin::Package(name) = &mut own_path.origin {
            name.drain(..name.rfind('/').map_or(0, |slash| slash + 1));
        }
        let mut modules = std::iter::once(self).chain(context.modules());
        modules.find(|module| module.label() == name && module.path() == own_path)
    }

    /// Its file, and every `@if` flag that holds in its shader.
    pub(super) fn variant(&self, context: &C) -> (PathBuf, Vec<&'static str>) {
        let flags = self.flags.iter().copied().chain(context.flags());
        (self.file(), flags.chain((context.tuning() == Tuning::Cpu).then_some("cpu")).collect())
    }

    /// All that Rust declares in these modules. With its variant, that decides its linked text.
    pub(super) fn declarations_of(&self, imports: &[ModulePath], context: &C) -> Vec<String> {
        let declare = |module: &Self| {
            let mut declarations = Declarations::default();
            (module.generate)(context, &mut declarations);
            declarations.text
        };
        imports
            .iter()
            .map(|path| self.find(path, context).map(declare).unwrap_or_default())
            .collect()
    }

    /// Its entry points, with all that they use. `@if(cpu)` holds under [`Tuning::Cpu`].
    pub fn link(&self, context: &C) -> Result<Linked, GpuError> {
        let (tuning, checkout) = (context.tuning(), context.gpu().shader_checkout());
        // The built-in files have been through the slower checks in the tests.
        let is_strict = checkout.is_some();
        let mut options = wesl::CompileOptions {
            mangle_main: true,
            validate: is_strict,
            // `public` is not WGSL, and `Linked` keeps its own map of the sources.
            visibility: false,
            sourcemap: false,
            ..Default::default()
        };
        let (_, flags) = self.variant(context);
        options.features.flags.extend(flags.into_iter().map(|flag| (flag.into(), true.into())));

        let checkout = checkout.as_deref();
        let loader = Loader { root: self, context, checkout, sources: RefCell::default() };
        let compiled = wesl::compile(&self.path(), &options, &loader);
        let (label, sources) = (self.label(), loader.sources.take());
        let mut linked = Linked { text: String::new(), label, tuning, sources, origins: vec![] };
        let mut syntax = compiled
            .map_err(|error| {
                let Diagnostic { error, detail } = error.into();
                let module = detail.module_path.unwrap_or(self.path());
                let place = linked.place(&module, detail.span.map(|span| span.start));
                linked.error(format!("{place}\n{error}"))
            })?
            .syntax;
        // wesl's order of modules varies from run to run, which would defeat every cache of shaders.
        let root = self.path();
        syntax.global_declarations.sort_by_cached_key(|declaration| {
            let module = ident_of(declaration).map(|ident| unmangle(&ident.name()).0);
            module.map(|module| (module != root, module.to_string()))
        });
        if is_strict {
            // While names are still mangled, one that was not imported matches nothing.
            linked.write(&syntax, |_, mangled| Ok(mangled.into()))?;
            linked.parse()?;
        }
        let mut taken = HashSet::new();
        linked.write(&syntax, |declaration, mangled| {
            let (_, name) = unmangle(mangled);
            if is_resource(declaration) && taken.contains(&name) {
                return Err(format!("two resources are named `{name}`"));
            }
            let numbered = (2..).map(|count| format!("{name}_{count}"));
            let mut names = std::iter::once(name.clone()).chain(numbered);
            Ok(names.find(|name| taken.insert(name.clone())).unwrap_or_default())
        })?;
        Ok(linked)
    }
}

impl Linked {
    /// `rename` gives each declaration its name, from the mangled one.
    fn write(
        &mut self,
        syntax: &wesl::syntax::TranslationUnit,
        mut rename: impl FnMut(&GlobalDeclaration, &str) -> Result<String, String>,
    ) -> Result<(), GpuError> {
        (self.text, self.origins) = Default::default();
        for declaration in &syntax.global_declarations {
            let mut ident = ident_of(declaration).unwrap_or(Ident::new(String::new()));
            let (mangled, span) = (ident.to_string(), declaration.span().range());
            let (module, name) = unmangle(&mangled);
            let linked_name = rename(declaration, &mangled).map_err(|problem| {
                self.error(format!("{}\n{problem}", self.place(&module, Some(span.start))))
            })?;
            ident.rename(linked_name.clone());
            self.origins.push(Origin { linked_at: 0, linked_name, name, module, span });
        }
        self.text.extend(syntax.global_directives.iter().map(|line| format!("{line}\n")));
        let mut bindings = 0;
        for (declaration, origin) in syntax.global_declarations.iter().zip(&mut self.origins) {
            origin.linked_at = self.text.len();
            if is_resource(declaration) {
                self.text += &format!("@group(0) @binding({bindings}) ");
                bindings += 1;
            }
            self.text += &format!("{declaration}\n\n");
        }
        Ok(())
    }

    /// Parses and validates it with no optional capability but its tuning's, and checks that the
    /// structs from Rust lie as they do there.
    pub fn validate(&self) -> Result<(naga::Module, ModuleInfo), GpuError> {
        let text = &self.text;
        let mut capabilities = Capabilities::default();
        capabilities.set(
            Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_ALL_OPS,
            self.tuning == Tuning::Cpu,
        );
        let module = self.parse()?;
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).map_err(
            |error| {
                let innermost = error.spans().last().map(|(span, _)| span.location(text));
                self.error_at(innermost, &error.emit_to_string(text))
            },
        )?;
        for origin in &self.origins {
            let layouts = self.sources.get(&origin.module).into_iter().flat_map(|it| &it.layouts);
            for layout in layouts.filter(|layout| layout.name == origin.name) {
                layout.check(&origin.linked_name, &module).map_err(|text| self.error(text))?;
            }
        }
        Ok((module, info))
    }

    fn parse(&self) -> Result<naga::Module, GpuError> {
        let text = &self.text;
        naga::front::wgsl::parse_str(text)
            .map_err(|error| self.error_at(error.location(text), &error.emit_to_string(text)))
    }

    /// The modules that it was made from, and what Rust declared in each.
    pub(super) fn imports(&self) -> (Vec<ModulePath>, Vec<String>) {
        let mut sources = Vec::from_iter(&self.sources);
        sources.sort_by_key(|(path, source)| (&source.file, path.to_string()));
        let declared = |source: &Source| source.text[source.file_bytes + 1..].into();
        sources.into_iter().map(|(path, source)| (path.clone(), declared(source))).unzip()
    }

    /// The files that it was made from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.values().map(|source| source.file.as_path())
    }

    fn error(&self, message: String) -> GpuError {
        GpuError::Shader { label: self.label.into(), message }
    }

    /// naga knows only the linked text, whose lines are set anew. The line that a person edits is
    /// the one in the same declaration that reads most like it.
    fn error_at(&self, location: Option<naga::SourceLocation>, report: &str) -> GpuError {
        let place = location.and_then(|location| {
            let at = location.offset as usize;
            let origin = self.origins.iter().rfind(|origin| origin.linked_at <= at)?;
            let linked_line = self.text.lines().nth(location.line_number as usize - 1)?.trim();
            let written = self.sources.get(&origin.module)?.text.get(origin.span.clone())?;
            let lines = written.split_inclusive('\n').scan(origin.span.start, |next, line| {
                Some((std::mem::replace(next, *next + line.len()), line.trim()))
            });
            let unlikeness = |line| 1.0 - strsim::sorensen_dice(line, linked_line);
            let (start, _) = lines.min_by(|a, b| unlikeness(a.1).total_cmp(&unlikeness(b.1)))?;
            Some(self.place(&origin.module, Some(start)))
        });
        self.error(format!("{}\n{report}", place.unwrap_or_default()))
    }

    fn place(&self, module: &ModulePath, byte: Option<usize>) -> String {
        let Some(source) = self.sources.get(module) else { return module.to_string() };
        let file = source.file.display();
        match byte {
            None => file.to_string(),
            Some(byte) if byte > source.file_bytes + 1 => format!("{file}, in its part from Rust"),
            Some(byte) => format!("{file}, line {}", source.text[..byte].split('\n').count()),
        }
    }
}

fn unmangle(name: &str) -> (ModulePath, String) {
    EscapeMangler.unmangle(name).unwrap_or_else(|| (ModulePath::new_root(), name.into()))
}

fn ident_of(declaration: &GlobalDeclaration) -> Option<Ident> {
    match declaration {
        GlobalDeclaration::Declaration(it) => Some(it.ident.clone()),
        GlobalDeclaration::TypeAlias(it) => Some(it.ident.clone()),
        GlobalDeclaration::Struct(it) => Some(it.ident.clone()),
        GlobalDeclaration::Function(it) => Some(it.ident.clone()),
        _ => None,
    }
}

/// A buffer, a texture or a sampler.
fn is_resource(declaration: &GlobalDeclaration) -> bool {
    use AddressSpace::{Storage, Uniform};
    let GlobalDeclaration::Declaration(declaration) = declaration else { return false };
    matches!(declaration.kind, DeclarationKind::Var(None | Some((Storage | Uniform, _))))
}
