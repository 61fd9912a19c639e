//! Where the world is seen from, and how much of it is shown.

use glam::{IVec3, Mat4, UVec2, UVec3, Vec2, Vec3, Vec4};
use zandbak_compute::{Module, wgsl, wgsl_struct};

pub(crate) const MODULE: Module = wgsl!("camera.wgsl").with(|_, out| {
    out.structure::<CameraUniform>();
});

/// A perspective view. Depth is reversed, and there is no far plane: it is `NEAR / z`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is, in cells.
    pub eye: Vec3,
    /// What it looks at. It never rolls.
    pub target: Vec3,
    /// The angle from the bottom of the image to the top.
    pub fov_y_deg: f32,
    /// The image's size in pixels.
    pub resolution: UVec2,
    /// What is cut away.
    pub slice: Option<Slice>,
}

/// A plane between two layers of cells. Those on one side of it are hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    /// 0, 1 or 2 for `x`, `y` or `z`.
    pub axis: usize,
    /// The plane's place along that axis.
    pub at: u32,
    /// Whether the cells before `at` are hidden, rather than those from `at` on.
    pub hides_low: bool,
}

wgsl_struct! {
    /// A [`Camera`] for shaders.
    pub struct CameraUniform {
        /// Takes a position less `eye`, which keeps its precision far from the origin.
        pub clip_from_relative: Mat4,
        /// Takes `(x, y, 1, 0)` in pixels to a ray whose length along `forward` is 1.
        pub heading_from_pixel: Mat4,
        /// In cells.
        pub eye: Vec3,
        /// [`Camera::NEAR`].
        pub near: f32,
        /// The unit vector towards the target.
        pub forward: Vec3,
        /// A cell at distance `d` is `focal_pixels / d` pixels wide.
        pub focal_pixels: f32,
        /// The lowest cell that the slice leaves.
        pub shown_min: IVec3,
        /// The image's width in pixels.
        pub width: u32,
        /// One past the highest.
        pub shown_max: IVec3,
        /// The image's height in pixels.
        pub height: u32,
    }
}

impl Camera {
    /// Nothing nearer than this many cells is drawn.
    pub const NEAR: f32 = 1.0 / 64.0;
    /// The usual `fov_y_deg`.
    pub const FOV_Y_DEG: f32 = 45.0;

    /// A view with the usual angle, of a whole world.
    pub fn new(eye: Vec3, target: Vec3, resolution: UVec2) -> Self {
        let fov_y_deg = Self::FOV_Y_DEG;
        Self { eye, target, fov_y_deg, resolution, slice: None }
    }

    /// The unit vectors to the right, up and forward. Looking straight down, `+x` is to the right.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        [right, right.cross(forward), forward]
    }

    /// A cell at distance `d` is this over `d` pixels wide.
    pub fn focal_pixels(&self) -> f32 {
        let [cos, sin] = Vec2::from_angle(self.fov_y_deg.to_radians() / 2.0).to_array();
        self.resolution.y as f32 / 2.0 * cos / sin
    }

    /// The unit ray through a point of the image. The first pixel's centre is `(0.5, 0.5)`.
    pub fn ray(&self, pixel: Vec2) -> Vec3 {
        (self.heading_from_pixel() * Vec4::new(pixel.x, pixel.y, 1.0, 0.0)).truncate().normalize()
    }

    /// The projection.
    pub fn clip_from_world(&self) -> Mat4 {
        self.clip_from_relative() * Mat4::from_translation(-self.eye)
    }

    /// Its form for shaders, in a world of this size.
    pub fn uniform(&self, world_size: UVec3) -> CameraUniform {
        let (shown_min, shown_max) = Slice::shown(self.slice, world_size);
        CameraUniform {
            clip_from_relative: self.clip_from_relative(),
            heading_from_pixel: self.heading_from_pixel(),
            eye: self.eye,
            near: Self::NEAR,
            forward: self.axes()[2],
            focal_pixels: self.focal_pixels(),
            shown_min,
            width: self.resolution.x,
            shown_max,
            height: self.resolution.y,
        }
    }

    fn clip_from_relative(&self) -> Mat4 {
        let [right, up, forward] = self.axes();
        let half = self.resolution.as_vec2() / 2.0;
        let x = right * self.focal_pixels() / half.x;
        let y = up * self.focal_pixels() / half.y;
        Mat4::from_cols(x.extend(0.0), y.extend(0.0), Vec4::W * Self::NEAR, forward.extend(0.0))
            .transpose()
    }

    fn heading_from_pixel(&self) -> Mat4 {
        let [right, up, forward] = self.axes();
        let (across, down) = (right / self.focal_pixels(), -up / self.focal_pixels());
        let first = -self.resolution.as_vec2() / 2.0;
        let corner = forward + across * first.x + down * first.y;
        Mat4::from_cols(across.extend(0.0), down.extend(0.0), corner.extend(0.0), Vec4::ZERO)
    }
}

impl Slice {
    /// The box of cells that `slice` leaves of a world: its lowest, and one past its highest.
    pub fn shown(slice: Option<Self>, world_size: UVec3) -> (IVec3, IVec3) {
        let (mut low, mut high) = (UVec3::ZERO, world_size);
        if let Some(Self { axis, at, hides_low }) = slice.filter(|slice| slice.axis < 3) {
            let cut = if hides_low { &mut low } else { &mut high };
            cut[axis] = at.min(world_size[axis]);
        }
        (low.as_ivec3(), high.as_ivec3())
    }
}
