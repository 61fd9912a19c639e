//! Taking in a file that has been edited. After an error, the last good version keeps running.

use anyhow::Result;

use crate::text::Inputs;
use crate::window::editor::Editor;
use crate::window::session::Document;
use crate::{Materials, World};

/// Opens the scene again, and leaves the camera where it is.
pub fn scene(editor: &mut Editor) {
    let Document { source, options, .. } = editor.session.document().clone();
    editor.jobs.add(
        move || Ok(Document::open(source.unwrap_or_default(), options)),
        |editor, opened| {
            editor.watch.scene_is_behind = opened.is_err();
            let Some((world, document)) = editor.notices.report_on("reload", opened) else {
                return Ok(());
            };
            editor.notices.tell(format!("Reloaded {}", document.name()));
            editor.session.open(world, document)?;
            editor.notices.warn(&editor.session.inputs_mut().take_warnings());
            Ok(())
        },
    );
}

/// Gives the world as it is now the materials that it would be opened with.
pub fn materials(editor: &mut Editor) {
    let Document { source, options, .. } = editor.session.document().clone();
    let load = move || match source {
        Some(source) => World::open(source, &options).map(|world| world.materials),
        None => options.load_materials(),
    };
    editor.jobs.add(
        move || {
            let mut inputs = Inputs::default();
            Ok((inputs.track(load), inputs.take_warnings()))
        },
        |editor, (materials, warnings)| {
            editor.notices.warn(&warnings);
            let changed = materials.and_then(|materials| set_materials(editor, &materials));
            if editor.notices.report_on("reload", changed).is_some() {
                editor.notices.tell("Reloaded the materials");
            }
            Ok(())
        },
    );
}

fn set_materials(editor: &mut Editor, materials: &Materials) -> Result<()> {
    let mut world = editor.session.sandbox().world()?;
    // Models that were stamped keep their colours, which no file knows of.
    let (mut set, paint) = (materials.set().clone(), world.materials.find("paint").ok());
    for material in &mut set.materials {
        if let Some(paint) = paint.filter(|paint| paint.id == material.id) {
            material.base.colors.clone_from(&paint.base.colors);
            material.base.levels = material.base.levels.max(paint.base.levels);
        }
    }
    world.set_materials(Materials::new(set)?)?;
    editor.session.refresh(world)
}

/// Builds every pass again.
pub fn shaders(editor: &mut Editor) {
    let reloaded = editor.session.reload_shaders();
    let reloaded = reloaded.and_then(|()| editor.probes.rebuild(editor.session.sandbox()));
    if editor.notices.report_on("shaders", reloaded).is_some() {
        editor.wants_picture = true;
        editor.notices.tell("Reloaded the shaders");
    }
}
