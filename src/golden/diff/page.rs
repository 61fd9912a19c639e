//! A report as one HTML page, with its pictures inside it.

use std::fmt::Write;
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_text;
use image::{DynamicImage, ImageFormat};

use super::{Difference, Finding, Report, pictures};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Zandbak diff</title>
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { margin: 2em; }
td { padding-right: 2em; }
.same { color: #2a9d54; }
.different { color: #e04a3a; }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em; }
figure { margin: 0; }
img { width: 100%; image-rendering: pixelated; }
p { white-space: pre-line; }
</style>
"#;

/// The page for a report on these two results.
pub(super) fn of(report: &Report, golden: &Path, actual: &Path) -> Result<String> {
    let mut page = String::from(HEAD);
    let names = format!("golden: {}\nactual: {}", golden.display(), actual.display());
    writeln!(page, "<h1>{}</h1>", verdict(report.is_same(), report.first_tick))?;
    writeln!(page, "<p>{}</p>\n<table>", encode_text(&names))?;
    for case in &report.cases {
        let (name, verdict) = (encode_text(&case.name), verdict(case.same, case.first_tick));
        writeln!(page, "<tr><td>{name}</td><td>{verdict}</td></tr>")?;
    }
    page += "</table>\n";
    let is_changed = |finding: &&Finding| matches!(&finding.difference, Difference::Frame { errors, .. } if errors.pixels > 0);
    let tolerated = report.tolerated.iter().filter(is_changed);
    for Finding { file, difference } in report.differences.iter().chain(tolerated) {
        if let Some(file) = file {
            writeln!(page, "<h2>{}</h2>", encode_text(file))?;
        }
        writeln!(page, "<p>{}</p>", encode_text(&difference.to_string()))?;
        let [a, b] =
            [golden, actual].map(|of| file.as_ref().map_or(of.into(), |file| of.join(file)));
        page += "<div class=\"pictures\">\n";
        let captions = ["golden", "actual", "difference"];
        for (caption, picture) in captions.into_iter().zip(pictures::of(difference, &a, &b)?) {
            let image = format!(r#"<img alt="{caption}" src="{}">"#, data_uri(&picture)?);
            writeln!(page, "<figure><figcaption>{caption}</figcaption>{image}</figure>")?;
        }
        page += "</div>\n";
    }
    Ok(page + "</html>\n")
}

fn verdict(is_same: bool, first_tick: Option<u64>) -> String {
    let word = if is_same { "same" } else { "different" };
    let when = first_tick.map(|tick| format!(", first at tick {tick}")).unwrap_or_default();
    format!(r#"<span class="{word}">{word}</span>{when}"#)
}

fn data_uri(picture: &DynamicImage) -> Result<String> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.get_ref())))
}
