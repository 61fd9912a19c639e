//! The brightness of pixels, which a heightmap reads as heights.

use image::DynamicImage;

/// A value for each pixel, in the units of the image's samples.
pub fn of_image(image: &DynamicImage) -> Vec<f32> {
    let channels = image.color().channel_count().into();
    match image.as_flat_samples_u16() {
        Some(wide) => of_samples(wide.samples, channels, f32::from),
        None => of_samples(image.as_bytes(), channels, f32::from),
    }
}

/// A value for each pixel of `channels` samples: gray as it is, or a colour's luma. Alpha and gamma
/// are ignored, since the numbers are heights and not light.
pub fn of_samples<T: Copy>(samples: &[T], channels: usize, widen: impl Fn(T) -> f32) -> Vec<f32> {
    let brightness = |pixel: &[T]| match *pixel {
        [red, green, blue, ..] => luma([red, green, blue].map(&widen)),
        _ => widen(pixel[0]),
    };
    samples.chunks_exact(channels).map(brightness).collect()
}

/// Rec. 709 luma, in a form that leaves a gray exactly as it is.
pub fn luma([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}
