//! What can do nothing gets a warning with its line, and what is too much work is refused.

use zandbak::internal::formats::scene::BuiltIn;
use zandbak::internal::text::Inputs;
use zandbak::internal::world::materials;
use zandbak::{Edits, OpenOptions, World};

use crate::common::empty;
use crate::{Folder, assert_refused, scene};

pub fn warnings_of<T>(read: impl FnOnce() -> T) -> Vec<String> {
    let mut inputs = Inputs::default();
    inputs.track(read);
    inputs.take_warnings()
}

/// There is one for each line that ends in a comment, and it says what the comment does.
#[track_caller]
fn assert_as_commented(text: &str, warnings: &[String]) {
    let comments = (1..)
        .zip(text.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(" # ")?.1)));
    for (number, cause) in comments.clone() {
        let of_line = |warning: &&String| warning.contains(&format!("line {number}: "));
        let said = warnings.iter().find(of_line).and_then(|warning| warning.lines().next());
        assert!(said.is_some_and(|said| said.contains(cause)), "line {number}: {warnings:#?}");
    }
    assert_eq!(warnings.len(), comments.count(), "{warnings:#?}");
}

#[test]
fn a_table_that_reaches_no_cell_gets_a_warning() {
    let text = "size = [64, 64, 64]
        [[source]] # this source is wholly outside the world
        material = 'sand'
        at = [32, 64, 32]
        [[source]] # a source of air does nothing
        material = 'air'
        at = [32, 63, 32]
        [[drain]] # this drain is an empty box
        box = { min = [0, 0, 0], max = [64, 0, 64] }
        [[fill]] # this fill is wholly outside the world
        material = 'sand'
        sphere = { center = [-8, -8, -8], radius = 12 }
        [[fill]] # too small to hold a cell
        material = 'sand'
        sphere = { center = [8.5, 8.5, 8.5], radius = 0.4 }
        [[fill]]
        material = 'sand'
        sphere = { center = [-20, 0, 0], radius = 1 }
        ring = { count = 2, axis = [0, 0] }
        [[model]] # this model is wholly outside the world
        file = 'tests/data/imap.vox'
        at = [-3, 0, 0]
        [[model]]
        file = 'tests/data/imap.vox'
        at = [-2, 0, 0]
        [[group]]
        at = [[100, 5], [5, 200]]
        [[group.fill]] # this fill is wholly outside the world
        material = 'wood'
        at = [0, 0, 0]";
    assert_as_commented(text, &warnings_of(|| scene(text)));
}

#[test]
fn an_edit_that_reaches_no_cell_gets_a_warning() {
    let text = "edit = [
        { tick = 9, material = 'sand', at = [0, 8, 0] }, # this edit is wholly outside
        { tick = 1, material = 'sand', at = [0, 8, 0], sweep = [0, -1, 0] },
        { tick = 2, stamp = { file = 'a.npy', at = [8, 0, 0] } }, # this edit is wholly outside
        { tick = 3, drain = { material = 'air', at = [1, 1, 1] } }, # a drain of air
    ]";
    let (folder, world) = (Folder::new(), empty([8; 3]));
    folder.saved(&world, "a.npy");
    let edits = Edits::read(&folder.put("edits.toml", text), &world.materials).unwrap();
    assert_as_commented(text, &warnings_of(|| edits.warn_of_idle(world.cells.size())));
}

#[test]
fn a_key_or_a_rule_that_does_nothing_gets_a_warning() {
    let text = "reactions = [
        { rule = 'sand & water -> fire' }, # no cell matches it
        { rule = 'wall & !wall + water -> fire + air' }, # no cell matches it
        { rule = 'sand + water -> _ + water' }, # changes none
        { rule = 'sand + water -> _ + _', chance = 0 }, # switches nothing off
        { rule = 'Fire->smoke', chance = 0 },
        { rule = 'snow + oil -> air + air' },
        { rule = 'snow over oil -> fire + air', chance = 0.5 }, # earlier rules
        { rule = 'snow over oil | lava -> fire + air', chance = 1e-9 },
        { rule = 'ice -> water', chance = 1e-15 }, # is rounded
        ]
        [materials.Water]
        pile = 'steep' # `pile` means nothing for a liquid
        finish = 'plain'
        [materials.sand]
        Drifts = true # `drifts` means nothing for a powder
        [materials.stone]
        pile = 'steep'
        states.rubble = { phase = 'powder' }
        states.dust = { phase = 'gas', finish = 'stone' } # `finish` means nothing for a gas";
    let built_in = materials::built_in().unwrap();
    assert_as_commented(text, &warnings_of(|| materials::with_text(&built_in, "a", text).unwrap()));
    let own = include_str!("../../worlds/materials.toml");
    assert_eq!(warnings_of(|| materials::with_text(&built_in, "a", own).unwrap()), [""; 0]);
}

#[test]
fn the_built_in_worlds_have_no_warnings() {
    for world in BuiltIn::ALL {
        for size in [[48; 3], [64; 3], [96, 40, 128]] {
            let open = || World::open(world.name, &OpenOptions::sized(size)).unwrap();
            assert_eq!(warnings_of(open), [""; 0], "{size:?}");
        }
    }
}

#[test]
fn copies_that_would_take_long_to_build_are_refused_first() {
    let ball = "material = 'sand', at = [100, 128, 128], radius = 100, rough = 10";
    let ring = format!("fill = [{{ {ball}, ring = {{ count = 255, axis = [128, 128] }} }}]");
    let group = format!(
        "group = [{{ scatter = {{ count = 9999, min = [0, 0], max = [9, 9] }}, fill = [{{ {ball} }}] }}]"
    );
    for copies in [ring, group] {
        let opened = Folder::new().open("a.toml", format!("size = [256, 256, 256]\n{copies}"));
        assert_refused(opened, "line 2: there are too many copies to build");
    }
}
