//! What a cell of a model looks like.

use zandbak_compute::materials::Traits;

/// Each step of clearness or of glow takes a state of `paint`, so there are few.
const OPACITIES: [f32; 4] = [0.05, 0.15, 0.35, 0.65];
const GLOWS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

/// A colour, and what it does to light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Swatch {
    /// In sRGB.
    pub color: [u8; 3],
    pub light: Light,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Light {
    #[default]
    Matt,
    /// By its step, from the clearest.
    Glass(u8),
    /// By its step, from the dimmest.
    Glow(u8),
}

impl Swatch {
    /// That of a model with no colours. White would be blinding.
    pub const GRAY: Self = Self { color: [184; 3], light: Light::Matt };

    /// How unlike two look. Any difference in light outweighs every one in colour.
    pub fn distance(self, other: Self) -> u64 {
        const WEIGHTS: [u64; 3] = [3, 4, 2];
        const OTHER_LIGHT: u64 = 1 << 20;
        let band =
            |at: usize| WEIGHTS[at] * u64::from(self.color[at].abs_diff(other.color[at])).pow(2);
        (0..3).map(band).sum::<u64>() + OTHER_LIGHT * u64::from(self.light != other.light)
    }
}

impl Light {
    /// The nearest to a material's opacity and glow.
    pub fn of(opacity: f32, glow: f32) -> Self {
        let nearest = |steps: &[f32], value: f32| {
            steps.array_windows().take_while(|&[low, high]| value > (low + high) / 2.0).count()
                as u8
        };
        if glow > GLOWS[0] / 2.0 {
            Self::Glow(nearest(&GLOWS, glow))
        } else if opacity < 0.85 {
            Self::Glass(nearest(&OPACITIES, opacity))
        } else {
            Self::Matt
        }
    }

    pub fn of_traits(traits: &Traits) -> Self {
        Self::of(traits.opacity, traits.glow)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let glasses = (0..OPACITIES.len() as u8).map(Self::Glass);
        [Self::Matt].into_iter().chain(glasses).chain((0..GLOWS.len() as u8).map(Self::Glow))
    }

    pub fn opacity(self) -> f32 {
        if let Self::Glass(step) = self { OPACITIES[usize::from(step)] } else { 1.0 }
    }

    pub fn glow(self) -> f32 {
        if let Self::Glow(step) = self { GLOWS[usize::from(step)] } else { 0.0 }
    }

    /// The state of `paint` that has it.
    pub fn state(self) -> Option<String> {
        match self {
            Self::Matt => None,
            Self::Glass(step) => Some(format!("glass{}", step + 1)),
            Self::Glow(step) => Some(format!("glow{}", step + 1)),
        }
    }
}
