//! Every shader is valid, and translates for every backend into code that the backend accepts.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod common;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use common::*;
use naga::back::{hlsl, msl, spv};
use naga::valid::ModuleInfo;
use zandbak::Sandbox;
use zandbak_compute::gpu::{Linked, Tuning};
use zandbak_compute::grid::{GridOptions, MOST_PLANES, NARROW_PLANES};
use zandbak_compute::yardstick::Yardstick;
use zandbak_compute::{MODULES, Module, PassContext, Simulation, wgsl, wgsl_struct};

/// In each tuning, with narrow cells and with the widest.
static EVERY_SHADER: LazyLock<Vec<Linked>> = LazyLock::new(|| {
    let own = small_context();
    // Files from a checkout must also import all that they use.
    own.gpu.read_shaders_from(env!("CARGO_MANIFEST_DIR").into());
    let variants = [Tuning::Gpu, Tuning::Cpu].map(|it| [(it, NARROW_PLANES), (it, MOST_PLANES)]);
    let linked = variants.into_iter().flatten().flat_map(|(tuning, least_planes)| {
        let options = GridOptions { least_planes, ..Default::default() };
        let sandbox =
            Sandbox::laid_out(gpu(), empty([8; 3]), options).expect("a small world opens");
        let mut context = Simulation::context(gpu(), sandbox.grid(), sandbox.materials())
            .expect("the built-in rules compile");
        context.modules.clone_from(&own.modules);
        context.tuning = tuning;
        let is_root = |module: &&Module| {
            ["@compute", "@vertex", "@fragment"].iter().any(|stage| module.text().contains(stage))
        };
        let roots = context.modules.iter().copied().flatten().filter(is_root);
        roots.map(|root| root.link(&context)).collect::<Vec<_>>()
    });
    linked.map(|shader| shader.unwrap_or_else(|error| panic!("{error}"))).collect()
});

/// The shader as a backend is given it. A switch with no default is tried on.
fn with_overrides_set(shader: &Linked) -> (naga::Module, ModuleInfo) {
    let (module, info) = shader.validate().unwrap_or_else(|error| panic!("{error}"));
    let unset = module.overrides.iter().filter(|(_, value)| value.init.is_none());
    let values = unset.filter_map(|(_, value)| Some((value.name.clone()?, 1.0))).collect();
    let (module, info) =
        naga::back::pipeline_constants::process_overrides(&module, &info, None, &values)
            .expect("every override has a value");
    (module.into_owned(), info.into_owned())
}

/// What naga 29 writes for it that Metal refuses, or gets wrong.
fn faults_on_metal(shader: &Linked) -> Vec<String> {
    let (module, info) = with_overrides_set(shader);
    let options = msl::Options { lang_version: (2, 4), ..Default::default() };
    let (text, _) = msl::write_string(&module, &info, &options, &Default::default())
        .unwrap_or_else(|error| panic!("{} in MSL: {error}", shader.label));
    let packed: BTreeSet<_> = (text.lines().map(str::trim))
        .filter_map(|line| line.strip_prefix("metal::packed_")?.split([' ', ';']).nth(1))
        .collect();
    // Members go by name alone, which may raise a false alarm and never misses.
    // The operand of a cast ends at the bracket that balances its own.
    let casts_packed = |line: &str| {
        line.split("as_type<metal::").skip(1).filter_map(|cast| cast.split_once("3>(")).any(
            |(_, operand)| {
                let mut depth = 0;
                let end = operand.find(|letter| {
                    depth += i32::from(letter == '(') - i32::from(letter == ')');
                    depth < 0
                });
                let member = end.and_then(|end| operand[..end].rsplit_once('.'));
                member.is_some_and(|(_, member)| packed.contains(member))
            },
        )
    };
    let finds_leading_bit = |line: &str| line.contains("metal::select(31 - metal::clz(");
    let faults = text.lines().filter(|line| casts_packed(line) || finds_leading_bit(line));
    faults.map(|line| format!("{}: {}", shader.label, line.trim())).collect()
}

#[test]
fn every_shader_validates_and_translates_to_spirv_and_hlsl() {
    for shader in EVERY_SHADER.iter() {
        let (module, info) = with_overrides_set(shader);
        assert!(!module.entry_points.is_empty(), "{} has no entry point", shader.label);
        // naga 29 zeroes such a variable once, and not on each turn of a loop.
        let is_unset = |line: &&str| line.trim_start().starts_with("var ") && !line.contains('=');
        assert_eq!(shader.text.lines().find(is_unset), None, "in {}", shader.label);
        if let Err(error) = spv::write_vec(&module, &info, &Default::default(), None) {
            panic!("{} in SPIR-V: {error}", shader.label);
        }
        let (options, pipeline) = Default::default();
        if let Err(error) =
            hlsl::Writer::new(String::new(), &options, &pipeline).write(&module, &info, None)
        {
            panic!("{} in HLSL: {error}", shader.label);
        }
    }
}

/// The names that a loop's `break if` takes from the loop's own body.
fn names_from_loop_bodies(text: &str) -> Vec<String> {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.')
            .map(|word| word.split('.').next().unwrap().into())
            .collect()
    };
    let mut names = Vec::new();
    for (at, _) in text.match_indices("break if") {
        // Back to the loop's own brace, which is the second that is still open.
        let mut depth = 0;
        let opens_loop = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 2
        };
        let body = words(&text[text[..at].rfind(opens_loop).unwrap()..at]);
        let condition = words(text[at..].split(';').next().unwrap());
        let declared = body.windows(2).filter(|pair| pair[0] == "let" || pair[0] == "var");
        names.extend(declared.map(|pair| pair[1].clone()).filter(|name| condition.contains(name)));
    }
    names
}

/// For Metal, DirectX and OpenGL, naga 29 writes the condition before the body, and works those names
/// out a second time, from variables that may have changed.
#[test]
fn no_loop_ends_on_a_name_from_its_own_body() {
    for shader in EVERY_SHADER.iter() {
        assert_eq!(names_from_loop_bodies(&shader.text), [""; 0], "in {}", shader.label);
    }
    assert_eq!(
        names_from_loop_bodies("loop { let a = b; b++; continuing { break if a > b; } }"),
        ["a"]
    );
}

#[test]
fn no_shader_casts_a_packed_member_or_finds_a_leading_bit_on_metal() {
    let faults: BTreeSet<_> = EVERY_SHADER.iter().flat_map(faults_on_metal).collect();
    assert!(faults.is_empty(), "bind the member with `let`, or use `highest_bit`: {faults:#?}");

    let wrong = wgsl!("shaders/metal_faults.wgsl").link(&small_context()).unwrap();
    assert_eq!(faults_on_metal(&wrong).len(), 2, "{:#?}", faults_on_metal(&wrong));
}

#[test]
fn no_wgsl_file_is_left_out_of_those_shaders() {
    fn visit(folder: &Path, found: &mut Vec<PathBuf>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                visit(&path, found);
            } else if path.extension().is_some_and(|extension| extension == "wgsl") {
                found.push(path);
            }
        }
    }
    let mut files = Vec::new();
    visit("compute/src".as_ref(), &mut files);
    visit("render/src".as_ref(), &mut files);
    assert!(files.len() > 20);
    let yardsticks = [Yardstick::Baseline, Yardstick::Floor].map(|it| it.source(64)).concat();
    files.retain(|file| {
        !EVERY_SHADER.iter().flat_map(Linked::files).any(|linked| linked == file)
            && !yardsticks.contains(&std::fs::read_to_string(file).unwrap())
    });
    assert!(files.is_empty(), "list these in their folder's `MODULES`, and use them: {files:?}");
}

fn small_context() -> PassContext {
    context(&start(empty([8; 3])))
}

#[test]
fn a_struct_whose_fields_lie_differently_in_wgsl_is_refused() {
    wgsl_struct! {
        struct Misaligned { first: u32, second: glam::UVec3 }
    }
    const MODULE: Module = wgsl!("shaders/generated.wgsl").with(|_, out| {
        out.structure::<Misaligned>();
        out.code("@compute @workgroup_size(1) fn main() { let value = Misaligned(); }");
    });
    let error = MODULE.compile(&small_context()).err().unwrap().to_string();
    assert!(error.contains("[0, 4, 16] in Rust but [0, 16, 32] in WGSL"), "{error}");
}

#[test]
fn a_mistake_in_an_imported_file_is_reported_with_its_line() {
    let checkout = tempfile::tempdir().unwrap();
    copy_shaders(checkout.path());
    let mut context = small_context();
    context.gpu = zandbak::Gpu::new().unwrap();
    context.gpu.read_shaders_from(checkout.path().into());
    let file = checkout.path().join("compute/src/random.wgsl");
    let step = MODULES.iter().copied().flatten().find(|it| it.label() == "step").unwrap();
    let good = std::fs::read_to_string(&file).unwrap();
    let line = good.lines().position(|line| line.contains("0x735a2d97u")).unwrap() + 1;
    // Bad syntax, a name that is not imported, and a wrong type.
    for mistake in ["* *", "ALL", "true"] {
        std::fs::write(&file, good.replace("0x735a2d97u", mistake)).unwrap();
        let error = step.compile(&context).err().unwrap().to_string();
        assert!(error.contains(&format!("random.wgsl, line {line}\n")), "{error}");
    }
}
