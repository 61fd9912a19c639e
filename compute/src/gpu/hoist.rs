//! Has each compute shader read its parameters once, as it starts.
//!
//! lavapipe loads a uniform once for all lanes only until the first branch. After that it loads it lane
//! by lane, at every use. A GPU needs no such help, and has no registers for it.

use naga::valid::ModuleInfo;
use naga::{
    AddressSpace, GlobalVariable, Handle, Module, ShaderStage, StorageAccess, Type, TypeInner,
};

/// `text`, which is the WGSL of `module`, with a private copy of each such struct. Bindings stay as they were.
pub(super) fn with_private_parameters(text: &str, module: &Module, info: &ModuleInfo) -> String {
    let mut text = text.to_string();
    if module.entry_points.iter().any(|entry| entry.stage != ShaderStage::Compute) {
        return text;
    }
    for (handle, variable) in module.global_variables.iter() {
        let (Some(name), Some(kind)) = (&variable.name, &module.types[variable.ty].name) else {
            continue;
        };
        if !is_read_only(variable) || has_array(module, variable.ty) {
            continue;
        }
        let copied = format!("> bound_{name}: {kind};\nvar<private> {name}: {kind};");
        text = text.replacen(&format!("> {name}: {kind};"), &copied, 1);
        for (at, entry) in module.entry_points.iter().enumerate() {
            let head = text.find(&format!("fn {}(", entry.name));
            let body = head.and_then(|head| Some(head + text[head..].find('{')? + 1));
            if let Some(body) = body.filter(|_| !info.get_entry_point(at)[handle].is_empty()) {
                text.insert_str(body, &format!("\n    {name} = bound_{name};"));
            }
        }
    }
    text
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
