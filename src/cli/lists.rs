//! `materials`, `worlds` and `adapters`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use serde_json::json;
use zandbak::internal::formats::scene::BuiltIn;
use zandbak::internal::text::{Inputs, unknown_name};
use zandbak::{GpuError, OpenOptions};
use zandbak_compute::materials::Material;
use zandbak_compute::{gpu, grid};

use super::{Outcome, print, with_warnings};

#[derive(Args)]
pub struct Materials {
    /// Print a JSON list
    #[arg(long)]
    json: bool,
    /// Add a file's materials, or replace them by name (may be repeated)
    #[arg(long, value_name = "FILE")]
    materials: Vec<PathBuf>,
}

impl Materials {
    pub(super) fn execute(self) -> Result<Outcome> {
        let options = OpenOptions { materials: self.materials, ..OpenOptions::default() };
        let load = |inputs: &mut Inputs| inputs.track(|| options.load_materials());
        let mut all = with_warnings(&mut Inputs::default(), load)?.set().materials.clone();
        all.sort_by_key(|material| material.id);
        let objects = all.iter().map(|Material { id, name, description, base, states, .. }| {
            json!({
                "id": id, "name": name, "description": description, "phase": base.phase,
                "density": base.density, "colors": base.colors, "properties": base.properties,
                "states": states.keys().collect::<Vec<_>>(),
            })
        });
        if self.json {
            print(serde_json::to_string_pretty(&objects.collect::<Vec<_>>())?)?;
            return Ok(Outcome::Success);
        }
        let width = all.iter().map(|material| material.name.len()).max().unwrap_or(0);
        print(format_args!(" id  {:width$}  phase     kg/m³  description", "name"))?;
        for Material { id, name, description, base, .. } in &all {
            let (phase, density) = (format!("{:?}", base.phase).to_lowercase(), base.density);
            print(format_args!("{id:3}  {name:width$}  {phase:6}  {density:7}  {description}"))?;
        }
        Ok(Outcome::Success)
    }
}

#[derive(Args)]
pub struct Worlds {
    /// Print this world's scene, to read or to change
    name: Option<String>,
}

impl Worlds {
    pub(super) fn execute(self) -> Result<Outcome> {
        if let Some(name) = self.name {
            let known = BuiltIn::ALL.iter().map(|world| world.name);
            let world =
                BuiltIn::named(&name).ok_or(anyhow!(unknown_name("world", &name, known)))?;
            print(world.text.trim_end())?;
        } else {
            for world in BuiltIn::ALL {
                print(format_args!("{:10} {}", world.name, world.summary()))?;
            }
        }
        Ok(Outcome::Success)
    }
}

pub(super) fn adapters() -> Result<Outcome> {
    let adapters: Vec<_> = gpu::instances(|| None).iter().flat_map(gpu::adapters_of).collect();
    ensure!(!adapters.is_empty(), GpuError::NoAdapter);
    for adapter in adapters {
        let wgpu::AdapterInfo { name, backend, device_type, driver_info, .. } = adapter.get_info();
        let side = grid::largest_side(&adapter.limits());
        print(format_args!(
            "{name} ({backend}, {device_type:?}, {driver_info}): worlds up to {side}x{side}x{side}"
        ))?;
    }
    Ok(Outcome::Success)
}
