//! Has each compute shader read its parameters once, as it starts.
//!
//! lavapipe loads a uniform once for all lanes only until the first branch. After that it loads it lane
//! by lane, at every use. A GPU needs no such help, and has no registers for it.

use naga::{
    AddressSpace, Block, Expression, GlobalVariable, Handle, Module, Range, ShaderStage, Span,
    Statement, StorageAccess, Type, TypeInner,
};

/// Makes each such struct a private copy of what is bound. `uses` says whether an entry point uses a binding.
pub(super) fn copy_parameters(module: &mut Module, uses: impl Fn(&str, u32) -> bool) {
    if module.entry_points.iter().any(|entry| entry.stage != ShaderStage::Compute) {
        return;
    }
    let variables = module.global_variables.iter();
    let parameters = variables.filter(|(_, it)| is_read_only(it) && !has_array(module, it.ty));
    for copy in Vec::from_iter(parameters.map(|(handle, _)| handle)) {
        let bound = module.global_variables[copy].clone();
        let Some(slot) = module.global_variables[copy].binding.take() else { continue };
        module.global_variables[copy].space = AddressSpace::Private;
        let bound = module.global_variables.append(bound, Span::UNDEFINED);
        for entry in module.entry_points.iter_mut().filter(|it| uses(&it.name, slot.binding)) {
            let mut add = |it| entry.function.expressions.append(it, Span::UNDEFINED);
            let [from, to] = [bound, copy].map(Expression::GlobalVariable).map(&mut add);
            let value = add(Expression::Load { pointer: from });
            let load = Statement::Emit(Range::new_from_bounds(value, value));
            let prologue = Block::from_vec(vec![load, Statement::Store { pointer: to, value }]);
            entry.function.body.splice(..0, prologue);
        }
    }
}

fn is_read_only(variable: &GlobalVariable) -> bool {
    let read = AddressSpace::Storage { access: StorageAccess::LOAD };
    [AddressSpace::Uniform, read].contains(&variable.space)
}

/// A copy of one could not stay in registers.
fn has_array(module: &Module, kind: Handle<Type>) -> bool {
    match &module.types[kind].inner {
        TypeInner::Struct { members, .. } => members.iter().any(|it| has_array(module, it.ty)),
        inner => matches!(inner, TypeInner::Array { .. }),
    }
}
