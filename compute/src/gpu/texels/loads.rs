//! Turns each load from a storage buffer into a call of a *loader*, which reads the buffer's twin.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use naga::common::wgsl::TypeContext;
use naga::front::wgsl::parse_str;
use naga::proc::TypeResolution;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{
    AddressSpace, Arena, ArraySize, Block, Expression, Function, GlobalVariable, Handle, Module,
    Range, ScalarKind, Span, Statement, Type, TypeInner,
};

use super::{TWIN_BINDINGS, WIDTH};

/// `plain`, which is the module of `text`, with the loads rerouted that are left after `amend`.
pub(in crate::gpu) fn with_texel_loads(
    text: &str,
    plain: &Module,
    amend: impl FnOnce(&mut Module),
) -> Result<(Module, ModuleInfo), String> {
    let loads = functions_of(plain).flat_map(|it| loads_in(plain, it));
    let places = BTreeMap::from_iter(loads.map(|(_, place)| (place.name(), place)));
    let twins = BTreeSet::from_iter(places.values().map(Place::twin));
    let loaders = places.values().map(|place| place.loader(plain));
    // naga wants a function before its callers, so the loaders go through its parser too.
    let text = String::from_iter(twins.into_iter().chain(loaders)) + text;
    let mut module = parse_str(&text).map_err(|error| error.emit_to_string(&text))?;
    amend(&mut module);

    let named = module.functions.iter().filter_map(|(at, it)| Some((it.name.clone()?, at)));
    let by_name = HashMap::<_, _>::from_iter(named);
    let calls_in = |function| -> Calls {
        let loads = loads_in(&module, function);
        loads.map(|(load, place)| (load, (by_name[&place.name()], place.indices))).collect()
    };
    let calls = Vec::from_iter(functions_of(&module).map(calls_in));
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    let functions = module.functions.iter_mut().map(|(_, function)| function).chain(entries);
    for (function, calls) in functions.zip(&calls) {
        reroute(&mut function.body, &mut function.expressions, calls);
    }
    // wgpu checks it. This only finds what each entry point uses.
    let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module);
    info.map(|info| (module, info)).map_err(|error| error.to_string())
}

/// For each load, its loader and that one's arguments.
type Calls = HashMap<Handle<Expression>, (Handle<Function>, Vec<Handle<Expression>>)>;

fn functions_of(module: &Module) -> impl Iterator<Item = &Function> {
    let entries = module.entry_points.iter().map(|entry| &entry.function);
    module.functions.iter().map(|(_, function)| function).chain(entries)
}

fn loads_in<'a>(
    module: &'a Module,
    function: &'a Function,
) -> impl Iterator<Item = (Handle<Expression>, Place<'a>)> {
    function.expressions.iter().filter_map(|(load, expression)| {
        let Expression::Load { pointer } = *expression else { return None };
        let place = Place::of(module, function, pointer)?;
        // A whole variable is a shader's parameters, which are loaded once for all lanes.
        (!place.path.is_empty()).then_some((load, place))
    })
}

fn reroute(block: &mut Block, expressions: &mut Arena<Expression>, calls: &Calls) {
    let emit = |one| Statement::Emit(Range::new_from_bounds(one, one));
    for (mut statement, span) in std::mem::take(block).span_into_iter() {
        let inner = match &mut statement {
            Statement::Block(block) => vec![block],
            Statement::If { accept, reject, .. } => vec![accept, reject],
            Statement::Loop { body, continuing, .. } => vec![body, continuing],
            Statement::Switch { cases, .. } => cases.iter_mut().map(|it| &mut it.body).collect(),
            _ => vec![],
        };
        inner.into_iter().for_each(|block| reroute(block, expressions, calls));
        let Statement::Emit(emitted) = statement else {
            block.push(statement, span);
            continue;
        };
        for one in emitted {
            let Some((function, indices)) = calls.get(&one) else {
                block.push(emit(one), span);
                continue;
            };
            let unsigned = |&expr: &Handle<Expression>| {
                let cast = Expression::As { expr, kind: ScalarKind::Uint, convert: None };
                expressions.append(cast, Span::UNDEFINED)
            };
            let arguments = Vec::from_iter(indices.iter().map(unsigned));
            arguments.iter().for_each(|&argument| block.push(emit(argument), span));
            expressions[one] = Expression::CallResult(*function);
            block.push(Statement::Call { function: *function, arguments, result: Some(one) }, span);
        }
    }
}

/// What a pointer into a storage buffer points to. Offsets and strides are in words.
struct Place<'a> {
    buffer: &'a GlobalVariable,
    kind: Type,
    /// The members and elements that lead to it, with `i` for each that is not constant.
    path: String,
    offset: u32,
    indices: Vec<Handle<Expression>>,
    strides: Vec<u32>,
}

impl<'a> Place<'a> {
    fn of(module: &'a Module, function: &Function, pointer: Handle<Expression>) -> Option<Self> {
        match function.expressions[pointer] {
            Expression::GlobalVariable(buffer) => {
                let buffer = &module.global_variables[buffer];
                let (kind, path) = (module.types[buffer.ty].clone(), String::new());
                let whole =
                    Self { buffer, kind, path, offset: 0, indices: vec![], strides: vec![] };
                matches!(buffer.space, AddressSpace::Storage { .. }).then_some(whole)
            }
            Expression::AccessIndex { base, index } => {
                let outer = Self::of(module, function, base)?;
                let (kind, offset) = part_of(module, &outer.kind, index)?;
                let path = format!("{}_{index}", outer.path);
                Some(Self { kind, path, offset: outer.offset + offset, ..outer })
            }
            Expression::Access { base, index } => {
                let mut outer = Self::of(module, function, base)?;
                let (kind, stride) = part_of(module, &outer.kind, 1)?;
                outer.indices.push(index);
                outer.strides.push(stride);
                Some(Self { kind, path: format!("{}_i", outer.path), ..outer })
            }
            _ => None,
        }
    }

    fn binding(&self) -> u32 {
        TWIN_BINDINGS + self.buffer.binding.map_or(0, |it| it.binding)
    }

    fn twin(&self) -> String {
        let (binding, kind) = (self.binding(), "texture_storage_2d<rgba32uint, read>");
        format!("@group(0) @binding({binding}) var twin_{binding}: {kind};\n")
    }

    fn name(&self) -> String {
        format!("load_twin_{}{}", self.binding(), self.path)
    }

    /// It fetches *pieces*: as many words as are sure to lie in one texel, whatever the indices.
    fn loader(&self, module: &Module) -> String {
        let width = 1 << self.strides.iter().fold(4, |all, it| all | it).trailing_zeros();
        let mut pieces = BTreeSet::new();
        let value = value_of(module, &self.kind, self.offset, &mut |word| {
            pieces.insert(word / width);
            format!("piece_{}[{}]", word / width, word % width)
        });
        let fetches = String::from_iter(pieces.into_iter().map(|piece| {
            let (at, twin) = (format!("(word + {}u)", piece * width), self.binding());
            let texel = format!("texel_{piece}");
            let words = match width {
                4 => texel.clone(),
                2 => format!("select({texel}.xy, {texel}.zw, ({at} & 2u) != 0u)"),
                _ => format!("vec2({texel}[{at} % 4u])"),
            };
            let xy = format!("vec2({at} / 4u % {WIDTH}u, {at} / 4u / {WIDTH}u)");
            format!("let {texel} = textureLoad(twin_{twin}, {xy}); let piece_{piece} = {words};\n")
        }));
        let strides = || self.strides.iter().enumerate();
        let indices = String::from_iter(strides().map(|(at, _)| format!("index_{at}: u32,")));
        let sum = String::from_iter(strides().map(|(at, by)| format!("index_{at} * {by}u + ")));
        let (name, kind) = (self.name(), name_of(module, &self.kind));
        // While the buffer is bound, wgpu keeps it alive and orders the passes that use it.
        let buffer = self.buffer.name.as_deref().unwrap_or_default();
        format!(
            "fn {name}({indices}) -> {kind} {{ _ = &{buffer}; let word = {sum}0u;\n{fetches}return {value}; }}\n"
        )
    }
}

/// The type of a member, an element, a column or a component, and its offset.
fn part_of(module: &Module, whole: &Type, index: u32) -> Option<(Type, u32)> {
    let unnamed = |inner| Type { name: None, inner };
    let (kind, bytes) = match whole.inner {
        TypeInner::Struct { ref members, .. } => {
            let member = members.get(index as usize)?;
            (module.types[member.ty].clone(), member.offset)
        }
        TypeInner::Array { base, stride, .. } => (module.types[base].clone(), index * stride),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = whole.inner.size(module.to_ctx()) / columns as u32;
            (unnamed(TypeInner::Vector { size: rows, scalar }), index * stride)
        }
        TypeInner::Vector { scalar, .. } => {
            (unnamed(TypeInner::Scalar(scalar)), index * u32::from(scalar.width))
        }
        _ => return None,
    };
    // An atomic is loaded as its scalar.
    let TypeInner::Atomic(scalar) = kind.inner else { return Some((kind, bytes / 4)) };
    Some((unnamed(TypeInner::Scalar(scalar)), bytes / 4))
}

/// The WGSL that builds a value from the words at `offset`.
fn value_of(
    module: &Module,
    kind: &Type,
    offset: u32,
    word: &mut dyn FnMut(u32) -> String,
) -> String {
    let name = name_of(module, kind);
    let parts = match kind.inner {
        TypeInner::Struct { ref members, .. } => members.len() as u32,
        TypeInner::Array { size: ArraySize::Constant(count), .. } => count.get(),
        TypeInner::Vector { size, .. } | TypeInner::Matrix { columns: size, .. } => size as u32,
        TypeInner::Scalar(scalar) if scalar.width == 8 => {
            return format!("{name}(u64({}) | (u64({}) << 32u))", word(offset), word(offset + 1));
        }
        _ => return format!("bitcast<{name}>({})", word(offset)),
    };
    let parts = (0..parts).filter_map(|index| part_of(module, kind, index));
    let values = parts.map(|(part, at)| value_of(module, &part, offset + at, word) + ",");
    format!("{name}({})", String::from_iter(values))
}

fn name_of(module: &Module, kind: &Type) -> String {
    let written =
        || module.to_ctx().type_resolution_to_string(&TypeResolution::Value(kind.inner.clone()));
    kind.name.clone().unwrap_or_else(written)
}
