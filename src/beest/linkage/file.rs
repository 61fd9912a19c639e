//! Linkages as TOML, and the built-in ones.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use serde::Deserialize;
use toml::Spanned;

use super::{Bar, Definition, Joint, Linkage};
use crate::text::{Name, TomlText, unknown_choice, unknown_name};

const BUILT_IN: [(&str, &str); 3] = [
    ("jansen", include_str!("../../../worlds/linkages/jansen.toml")),
    ("klann", include_str!("../../../worlds/linkages/klann.toml")),
    ("chebyshev", include_str!("../../../worlds/linkages/chebyshev.toml")),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LinkageFile {
    #[serde(default)]
    name: String,
    joints: BTreeMap<Name, JointEntry>,
    crank: CrankEntry,
    bars: Vec<BarEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JointEntry {
    at: DVec2,
    #[serde(default)]
    fixed: bool,
    #[serde(default)]
    foot: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CrankEntry {
    #[serde(alias = "center")]
    centre: Name,
    tip: Name,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BarEntry {
    joints: Spanned<Vec<Name>>,
    length: f64,
}

impl Linkage {
    /// The names of the built-in linkages.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// Whether this names a built-in linkage, in any letter case, and not a file.
    pub fn is_built_in(name_or_path: impl AsRef<Path>) -> bool {
        built_in(name_or_path.as_ref()).is_some()
    }

    /// A built-in linkage by its name, or else a file, whose path is relative to `folder`.
    pub fn load(name_or_path: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Self> {
        let wanted = name_or_path.as_ref();
        if let Some((name, text)) = built_in(wanted) {
            return Self::from_toml(name, text);
        }
        let path = folder.as_ref().join(wanted);
        ensure!(
            path.extension().is_some() || path.exists(),
            "{}, and there is no such file",
            unknown_choice("linkage", &wanted.to_string_lossy(), &BUILT_IN.map(|(name, _)| name))
        );
        Self::parse(&TomlText::read(&path)?)
    }

    /// Reads a linkage. `origin` names the text in errors.
    pub fn from_toml(origin: &str, text: &str) -> Result<Self> {
        Self::parse(&TomlText::new(origin, text))
    }

    fn parse(toml: &TomlText) -> Result<Self> {
        let file: LinkageFile = toml.parse()?;
        let mut entries: Vec<_> = file.joints.into_iter().collect();
        entries.sort_by_key(|(name, _)| name.span().start);
        let joints: Vec<Joint> = entries
            .into_iter()
            .map(|(name, JointEntry { at, fixed, foot })| Joint {
                name: name.into_inner(),
                at,
                fixed,
                foot,
            })
            .collect();

        let names = || joints.iter().map(|joint| joint.name.as_str());
        let index_of = |name: &Name| {
            let wanted = name.get_ref();
            let exact = names().position(|name| name == wanted);
            let found =
                exact.or_else(|| names().position(|name| name.eq_ignore_ascii_case(wanted)));
            found.ok_or_else(|| toml.error(name, unknown_name("joint", wanted, names())))
        };
        let bar_of = |entry: &BarEntry| match &entry.joints.get_ref()[..] {
            [a, b] => Ok(Bar { joints: [index_of(a)?, index_of(b)?], length: entry.length }),
            _ => Err(toml.error(&entry.joints, "a bar has two joints")),
        };
        let bars = file.bars.iter().map(bar_of).collect::<Result<_>>()?;
        let (centre, tip) = (index_of(&file.crank.centre)?, index_of(&file.crank.tip)?);
        let definition = Definition { name: file.name, joints, bars, centre, tip };
        Self::try_from(definition).with_context(|| toml.origin().to_owned())
    }
}

fn built_in(wanted: &Path) -> Option<(&'static str, &'static str)> {
    BUILT_IN.into_iter().find(|(name, _)| wanted.as_os_str().eq_ignore_ascii_case(name))
}
