//! The options that override how a world is drawn.

use anyhow::{Result, ensure};
use clap::Args;
use zandbak::glam::{UVec2, Vec3};
use zandbak::{DebugView, Quality, Sandbox, View, Viewpoint};

use crate::cli::values;

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureOptions {
    /// The size of every frame
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::resolution)]
    resolution: UVec2,
    /// low, medium, high or ultra
    #[arg(long, value_name = "NAME", default_value_t)]
    quality: Quality,
    /// Where the camera is, in cells
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    eye: Option<Vec3>,
    /// What it looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    target: Option<Vec3>,
    /// The time of day, from 0 to 24
    #[arg(long, value_name = "H", value_parser = values::number_in(0.0..=24.0))]
    hour: Option<f64>,
    /// picture, or a debug view: awake, remeshed, lod, quads, normals or depth
    #[arg(long, value_name = "NAME", default_value_t)]
    view: DebugView,
}

impl PictureOptions {
    pub fn view_of(&self, sandbox: &Sandbox) -> Result<View> {
        let Self { resolution, quality, eye, target, hour, view: debug } = *self;
        let mut view = View { resolution, quality, hour, debug, ..View::default() };
        let own = sandbox.viewpoint(&view);
        let (eye, target) = (eye.unwrap_or(own.eye), target.unwrap_or(own.target));
        ensure!(eye != target, "the camera's eye and target are both at {eye}");
        view.viewpoint = Some(Viewpoint { eye, target });
        view.validate()?;
        Ok(view)
    }
}
