//! A still scene as a PNG.

use png::{ColorType, Encoder, EncodingError, PixelDimensions, Unit};

use super::raster::{self, Grid, Pixel, is_opaque, unpremultiplied};
use crate::diagnostic::Error;
use crate::scene::Scene;

/// CSS takes an inch to be 96 pixels.
const CSS_PIXELS_PER_METRE: f64 = 96.0 / 0.0254;

/// The picture at time `t`, with `scale` pixels to each of the scene's.
pub(crate) fn encode(scene: &Scene, t: f64, scale: f64) -> Result<Vec<u8>, Error> {
    let grid = Grid::new(scene, scale)?;
    let pixels = raster::still(&scene.lettered_for(scale), t, grid)?;
    write(&pixels, grid, scale).map_err(|error| Error::new(format!("cannot encode the PNG: {error}")))
}

#[inline(never)]
fn write(pixels: &[Pixel], grid: Grid, scale: f64) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, grid.width as u32, grid.height as u32);
    // With its density stated, a picture at a higher scale is printed sharper and not larger.
    let density = (CSS_PIXELS_PER_METRE * scale).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: density, yppu: density, unit: Unit::Meter }));

    let channels: Vec<u8> = if pixels.iter().copied().all(is_opaque) {
        encoder.set_color(ColorType::Rgb);
        pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect()
    } else {
        encoder.set_color(ColorType::Rgba);
        pixels.iter().copied().flat_map(unpremultiplied).collect()
    };
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&channels)?;
    writer.finish()?;
    Ok(bytes)
}
