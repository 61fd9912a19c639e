//! Every shader is valid and translates for every backend. These tests need no GPU.

use naga::back::{hlsl, msl, spv};
use zandbak_compute::gpu::Tuning;
use zandbak_compute::yardstick::Yardstick;
use zandbak_compute::{Part, Shader, wgsl_struct};

fn every_shader() -> impl Iterator<Item = (&'static Shader, Tuning)> {
    let shaders = [zandbak_compute::shaders(), zandbak_render::shaders()].concat();
    shaders.into_iter().flat_map(|shader| [(shader, Tuning::Gpu), (shader, Tuning::Cpu)])
}

#[test]
fn every_shader_validates_and_translates_to_spirv_msl_and_hlsl() {
    let materials = zandbak::internal::world::materials::built_in().unwrap();
    for (shader, tuning) in every_shader() {
        let source = shader.source(&materials, tuning, None).unwrap();
        let (module, info) =
            shader.validate(&source, tuning).unwrap_or_else(|error| panic!("{error}"));
        // A switch with no default is tried on.
        let unset = module.overrides.iter().filter(|(_, value)| value.init.is_none());
        let values = unset.map(|(_, value)| (value.name.clone().unwrap(), 1.0)).collect();
        let (module, info) =
            naga::back::pipeline_constants::process_overrides(&module, &info, None, &values)
                .unwrap();
        assert!(!module.entry_points.is_empty(), "{} has no entry point", shader.label);

        let fail = |backend: &str, error: &dyn std::error::Error| {
            panic!("{} in {backend}: {error}", shader.label)
        };
        if let Err(error) = spv::write_vec(&module, &info, &Default::default(), None) {
            fail("SPIR-V", &error);
        }
        let metal = msl::Options { lang_version: (2, 4), ..Default::default() };
        if let Err(error) = msl::write_string(&module, &info, &metal, &Default::default()) {
            fail("MSL", &error);
        }
        let (options, pipeline) = Default::default();
        if let Err(error) =
            hlsl::Writer::new(String::new(), &options, &pipeline).write(&module, &info, None)
        {
            fail("HLSL", &error);
        }
    }
}

#[test]
fn no_wgsl_file_is_left_out_of_those_shaders() {
    fn visit(folder: &std::path::Path, found: &mut Vec<std::path::PathBuf>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                visit(&path, found);
            } else if path.extension().is_some_and(|extension| extension == "wgsl") {
                found.push(path);
            }
        }
    }
    let materials = zandbak::internal::world::materials::built_in().unwrap();
    let mut sources: Vec<String> = every_shader()
        .map(|(shader, tuning)| shader.source(&materials, tuning, None).unwrap())
        .collect();
    for yardstick in [Yardstick::Baseline, Yardstick::Floor] {
        let source = yardstick.source(64);
        Shader { label: "yardstick", parts: &[] }.validate(&source, Tuning::Gpu).unwrap();
        sources.push(source);
    }
    let mut files = Vec::new();
    ["compute/src", "render/src"].iter().for_each(|folder| visit(folder.as_ref(), &mut files));
    assert!(files.len() > 20);
    files.retain(|file| {
        let text = std::fs::read_to_string(file).unwrap();
        !sources.iter().any(|source| text.split("(auto)").all(|piece| source.contains(piece)))
    });
    assert!(files.is_empty(), "{files:?}");
}

#[test]
fn a_struct_whose_fields_lie_differently_in_wgsl_is_refused() {
    wgsl_struct! {
        struct Misaligned { first: u32, second: glam::UVec3 }
    }
    const SHADER: Shader = Shader {
        label: "test",
        parts: &[Part::Struct(<Misaligned as zandbak_compute::gpu::WgslStruct>::layout)],
    };
    let source = SHADER
        .source(&zandbak::internal::world::materials::built_in().unwrap(), Tuning::Gpu, None)
        .unwrap();
    let error = SHADER.validate(&source, Tuning::Gpu).unwrap_err().to_string();
    assert!(error.contains("[0, 4, 16] in Rust but [0, 16, 32] in WGSL"), "{error}");
}
