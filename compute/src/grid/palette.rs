//! The codes that one grid can hold, numbered with no gaps.
//!
//! A table may have hundreds of classes, of which a world uses a few. Only those get a *stored
//! code*, in the same order, so a world of sand has the same shaders whatever else is loaded.

use crate::materials::{CODES, CodeSet, Material, SHADES};
use crate::{Code, Materials};

/// The bits of a stored code that are its shade or level.
pub const SHADE_PLANES: u32 = SHADES.ilog2();
/// The bits of a stored code in a narrow grid, which holds 63 classes.
pub const NARROW_PLANES: u32 = 8;
/// The bits of one in the widest.
pub const MOST_PLANES: u32 = CODES.ilog2();

/// The first of these sets of materials that takes no more planes is held even where there are none
/// yet, so that painting one needs no new shaders. The library's are not: a world would pay for their rules.
const SPARE: [fn(&Material) -> bool; 4] = [
    |it| !it.in_library,
    |it| !it.in_library && !it.hidden,
    |it| it.id < EVERYDAY_IDS,
    |it| it.id < EVERYDAY_IDS && !it.hidden,
];
const EVERYDAY_IDS: u8 = 20;

/// Which codes a grid can hold, and as what.
#[derive(PartialEq)]
pub struct Palette {
    codes: CodeSet,
    planes: u32,
    stored_by_code: Vec<u16>,
    code_by_stored: Vec<Option<Code>>,
}

impl Palette {
    /// For a world in which reactions can lead to nothing but `contents`.
    pub(super) fn new(materials: &Materials, contents: CodeSet, least_planes: u32) -> Self {
        let planes = planes_for(contents).max(least_planes).min(MOST_PLANES);
        let codes = (SPARE.iter())
            .map(|is_spare| {
                let spare =
                    materials.codes_where(|form| materials.get(form.id).is_some_and(is_spare));
                materials.reachable_from(contents | spare)
            })
            .find(|&roomier| planes_for(roomier) <= planes)
            .unwrap_or(contents);

        // A code that it cannot hold is stored as empty space, which every palette has.
        let stored =
            |code: Code, class: usize| (class * usize::from(SHADES)) as u16 + code % SHADES;
        let classes = classes_in(codes);
        let class_of = |code: Code| classes.partition_point(|&class| class < code / SHADES);
        let empty = stored(materials.empty(), class_of(materials.empty()));
        let (mut stored_by_code, mut code_by_stored) =
            (vec![empty; CODES], vec![None; 1 << planes]);
        for code in codes.iter() {
            let stored = stored(code, class_of(code));
            stored_by_code[usize::from(code)] = stored;
            code_by_stored[usize::from(stored)] = Some(code);
        }
        Self { codes, planes, stored_by_code, code_by_stored }
    }

    /// The codes that it holds.
    pub fn codes(&self) -> CodeSet {
        self.codes
    }

    /// The bits in a stored code.
    pub fn planes(&self) -> u32 {
        self.planes
    }

    /// Whether that is more than a byte.
    pub fn is_wide(&self) -> bool {
        self.planes > NARROW_PLANES
    }

    /// How many of those bits are its class.
    pub fn class_planes(&self) -> u32 {
        self.planes - SHADE_PLANES
    }

    /// Every stored code is below this.
    pub fn stored_count(&self) -> u32 {
        1 << self.planes
    }

    /// The stored code of cells past the world's edge: they never move, react or show.
    pub fn outside(&self) -> u32 {
        self.stored_count() - 1
    }

    /// What shaders see for `code`.
    #[inline]
    pub fn stored(&self, code: Code) -> u32 {
        self.stored_by_code[usize::from(code) % CODES].into()
    }

    /// The way back, unless it is unused or [`Palette::outside`].
    #[inline]
    pub fn code(&self, stored: u32) -> Option<Code> {
        *self.code_by_stored.get(stored as usize)?
    }

    /// The same for every stored code in turn, to make a table that shaders index by it.
    pub fn by_stored_code(&self) -> impl Iterator<Item = Option<Code>> {
        self.code_by_stored.iter().copied()
    }
}

fn classes_in(codes: CodeSet) -> Vec<Code> {
    let mut classes: Vec<_> = codes.iter().map(|code| code / SHADES).collect();
    classes.dedup();
    classes
}

/// With one class more, for the outside.
fn planes_for(codes: CodeSet) -> u32 {
    let classes = classes_in(codes).len() + 1;
    (classes.next_power_of_two().ilog2() + SHADE_PLANES).max(NARROW_PLANES)
}
