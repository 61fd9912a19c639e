//! The brightness of pixels, which a heightmap reads as heights.

use image::{ColorType, DynamicImage};

/// A value for each pixel, in the units of the image's samples, or NaN where it is wholly transparent.
pub fn of_image(image: &DynamicImage) -> Vec<f32> {
    match image.as_flat_samples_u16() {
        Some(wide) => of_samples(wide.samples, image.color()),
        None => of_samples(image.as_bytes(), image.color()),
    }
}

/// Gray as it is, or a colour's luma. Gamma is ignored, since the numbers are heights and not light.
fn of_samples<T: Copy + Into<f32>>(samples: &[T], color: ColorType) -> Vec<f32> {
    let pixels = samples.chunks_exact(color.channel_count().into());
    let brightness = |pixel: &[T]| match *pixel {
        [red, green, blue, ..] => luma([red, green, blue].map(T::into)),
        _ => pixel[0].into(),
    };
    let mut values: Vec<f32> = pixels.clone().map(brightness).collect();
    if color.has_alpha() {
        super::hide_transparent(&mut values, pixels.map(|pixel| pixel[pixel.len() - 1].into()));
    }
    values
}

/// Rec. 709 luma, in a form that leaves a gray exactly as it is.
pub fn luma([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}
