//! Linkages as TOML, and the built-in ones.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use glam::DVec2;
use serde::Deserialize;
use toml::Spanned;

use super::{Bar, Definition, Joint, Linkage};
use crate::formats::toml_text;

const BUILT_IN: [(&str, &str); 3] = [
    ("jansen", include_str!("../../../worlds/linkages/jansen.toml")),
    ("klann", include_str!("../../../worlds/linkages/klann.toml")),
    ("chebyshev", include_str!("../../../worlds/linkages/chebyshev.toml")),
];

type Name = Spanned<String>;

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

    /// A built-in linkage by its name, or else a file, whose path is relative to `folder`.
    pub fn load(name_or_path: impl AsRef<Path>, folder: impl AsRef<Path>) -> Result<Self> {
        let wanted = name_or_path.as_ref();
        let is_wanted = |(name, _): &(&str, &str)| wanted.as_os_str().eq_ignore_ascii_case(name);
        if let Some((name, text)) = BUILT_IN.into_iter().find(is_wanted) {
            return Self::from_toml(name, text);
        }
        let path = folder.as_ref().join(wanted);
        let text = toml_text::read(&path).with_context(|| {
            let names = Self::built_in_names().collect::<Vec<_>>().join(", ");
            format!("{} is not a built-in linkage ({names}) and cannot be read", path.display())
        })?;
        Self::from_toml(&path.display().to_string(), &text)
    }

    /// Reads a linkage. `origin` names the text in errors.
    pub fn from_toml(origin: &str, text: &str) -> Result<Self> {
        let file: LinkageFile = toml_text::parse(origin, text)?;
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
            exact.or_else(|| names().position(|name| name.eq_ignore_ascii_case(wanted))).ok_or_else(
                || {
                    let message = toml_text::unknown_name("joint", wanted, names());
                    toml_text::error_at(origin, text, name.span(), message)
                },
            )
        };
        let bar_of = |entry: &BarEntry| match &entry.joints.get_ref()[..] {
            [a, b] => Ok(Bar { joints: [index_of(a)?, index_of(b)?], length: entry.length }),
            _ => {
                Err(toml_text::error_at(origin, text, entry.joints.span(), "a bar has two joints"))
            }
        };
        let bars = file.bars.iter().map(bar_of).collect::<Result<_>>()?;
        let (centre, tip) = (index_of(&file.crank.centre)?, index_of(&file.crank.tip)?);
        let definition = Definition { name: file.name, joints, bars, centre, tip };
        Self::try_from(definition).with_context(|| origin.to_owned())
    }
}
