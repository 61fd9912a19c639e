//! Taking in a file that has been edited. After an error, the last good version keeps running.

use anyhow::Result;

use crate::window::session::Document;
use crate::window::studio::Studio;
use crate::{Materials, World};

/// Opens the scene again, and leaves the camera where it is.
pub fn scene(studio: &mut Studio) {
    let document = studio.session.document().clone();
    let (source, options) = (document.source.clone().unwrap_or_default(), document.options.clone());
    studio.jobs.add(
        move || Ok(World::open(source, &options)),
        |studio, world| {
            // It may name another materials file now.
            studio.watch.renew();
            let Some(world) = studio.notices.report_on("reload", world) else { return Ok(()) };
            studio.notices.tell(format!("Reloaded {}", document.name()));
            studio.session.open(world, document)
        },
    );
}

/// Gives the world as it is now the materials that it would be opened with.
pub fn materials(studio: &mut Studio) {
    let Document { source, options, .. } = studio.session.document().clone();
    let load = move || match source {
        Some(source) => World::open(source, &options).map(|world| world.materials),
        None => options.load_materials(),
    };
    studio.jobs.add(
        move || Ok(load()),
        |studio, materials| {
            let changed = materials.and_then(|materials| set_materials(studio, &materials));
            if studio.notices.report_on("reload", changed).is_some() {
                studio.notices.tell("Reloaded the materials");
            }
            Ok(())
        },
    );
}

fn set_materials(studio: &mut Studio, materials: &Materials) -> Result<()> {
    let mut world = studio.session.sandbox().world()?;
    // Models that were stamped keep their colours, which no file knows of.
    let (mut set, paint) = (materials.set().clone(), world.materials.find("paint").ok());
    for material in &mut set.materials {
        if let Some(paint) = paint.filter(|paint| paint.id == material.id) {
            material.base.colors.clone_from(&paint.base.colors);
        }
    }
    world.set_materials(Materials::new(set)?)?;
    studio.session.replace(world)
}

/// Builds every pass again.
pub fn shaders(studio: &mut Studio) {
    let reloaded = studio.session.reload_shaders();
    let reloaded = reloaded.and_then(|()| studio.probes.rebuild(studio.session.sandbox()));
    if studio.notices.report_on("shaders", reloaded).is_some() {
        studio.notices.tell("Reloaded the shaders");
    }
}
