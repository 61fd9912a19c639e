//! `zandbak linkage`: a linkage's paths, its free swing and its picture.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zandbak::internal::beest::Linkage;
use zandbak::internal::formats::Outputs;
use zandbak::internal::formats::picture::write_png;
use zandbak::internal::text::Inputs;

use super::{Outcome, print};

const PATH_STEP_DEG: usize = 5;
const SWING_SECS: f64 = 5.0;
const PICTURE_SIDE_PX: u32 = 1000;

#[derive(clap::Subcommand)]
pub enum LinkageCommand {
    /// Print the joints' positions every 5 degrees, as CSV
    Path {
        /// A linkage's file, or jansen, klann or chebyshev
        file: PathBuf,
    },
    /// Print the crank's angle as the linkage swings freely for 5 s, as CSV
    Swing {
        /// A linkage's file, or jansen, klann or chebyshev
        file: PathBuf,
        /// The crank angle at which it is let go
        #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = degrees)]
        from: f64,
    },
    /// Draw the linkage and the path of its foot
    Picture {
        /// A linkage's file, or jansen, klann or chebyshev
        file: PathBuf,
        /// Where to write the picture
        #[arg(long, value_name = "FILE")]
        png: PathBuf,
        /// The crank angle to draw it at
        #[arg(long, value_name = "DEGREES", default_value_t = 0.0, allow_negative_numbers = true, value_parser = degrees)]
        at: f64,
    },
}

impl LinkageCommand {
    pub(super) fn execute(self) -> Result<Outcome> {
        match self {
            Self::Path { file } => print_path(&Linkage::load(file, "")?)?,
            Self::Swing { file, from } => print_swing(&Linkage::load(file, "")?, from)?,
            Self::Picture { file, png, at } => {
                let mut inputs = Inputs::default();
                let linkage = inputs.track(|| Linkage::load(file, ""))?;
                Outputs::sparing(&inputs).file(&png, &["png"])?;
                write_png(&png, &linkage.picture(at.to_radians(), PICTURE_SIDE_PX))?;
            }
        }
        Ok(Outcome::Success)
    }
}

fn degrees(text: &str) -> Result<f64> {
    let degrees: f64 = text.parse()?;
    ensure!(degrees.abs() <= 1e6, "an angle must be within a million degrees of 0");
    Ok(degrees)
}

fn print_path(linkage: &Linkage) -> Result<()> {
    let names = linkage
        .joints()
        .iter()
        .flat_map(|joint| ["x", "y"].map(|axis| format!("{}_{axis}", joint.name)));
    print(format_args!("angle_deg,{}", names.map(csv_text).collect::<Vec<_>>().join(",")))?;
    for angle in (0..360).step_by(PATH_STEP_DEG) {
        let values =
            linkage.pose(f64::from(angle).to_radians()).flat_map(|joint| joint.at.to_array());
        print(format_args!("{angle},{}", values.map(csv_number).collect::<Vec<_>>().join(",")))?;
    }
    Ok(())
}

fn print_swing(linkage: &Linkage, from_deg: f64) -> Result<()> {
    print("time_s,angle_deg")?;
    let last_row = (SWING_SECS / Linkage::SWING_ROW_SECS).round() as u32;
    for (row, angle) in (0..=last_row).zip(linkage.swing(from_deg.to_radians())) {
        ensure!(
            angle.is_finite(),
            "the linkage swings too fast to follow: give it in a smaller unit"
        );
        print(format_args!(
            "{:.2},{}",
            f64::from(row) * Linkage::SWING_ROW_SECS,
            csv_number(angle.to_degrees())
        ))?;
    }
    Ok(())
}

/// Twelve decimals, which hides rounding errors, without trailing zeros or a negative zero.
fn csv_number(value: f64) -> String {
    ((value * 1e12).round() / 1e12 + 0.0).to_string()
}

/// A field that a spreadsheet reads as this text, and neither splits nor runs as a formula.
fn csv_text(text: String) -> String {
    let text =
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text };
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}
