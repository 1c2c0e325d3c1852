//! One pixel, and the arithmetic of its alpha.

/// Red, green and blue, each multiplied by the alpha that follows them. It is an array, so that a frame
/// can pass to and from the rasteriser and the encoders as plain bytes.
pub(crate) type Pixel = [u8; 4];

pub(super) const TRANSPARENT: Pixel = [0; 4];

const ALPHA: usize = 3;

pub(crate) fn is_opaque(pixel: Pixel) -> bool {
    pixel[ALPHA] == u8::MAX
}

/// Paints `over` on top of `under`.
#[inline]
pub(super) fn composite(under: &mut Pixel, over: Pixel) {
    match over[ALPHA] {
        0 => {}
        u8::MAX => *under = over,
        alpha => {
            let transparency = u16::from(u8::MAX - alpha);
            *under = std::array::from_fn(|channel| {
                // Adding half of the divisor rounds to the nearest.
                let showing_through = (u16::from(under[channel]) * transparency + 127) / 255;
                over[channel].saturating_add(showing_through as u8)
            });
        }
    }
}

/// The pixel's red, green and blue before they were multiplied by its alpha, and that alpha.
pub(crate) fn unpremultiplied([red, green, blue, alpha]: Pixel) -> [u8; 4] {
    if alpha == 0 {
        return TRANSPARENT;
    }
    let divisor = u16::from(alpha);
    let divided = |channel: u8| ((u16::from(channel) * 255 + divisor / 2) / divisor).min(255) as u8;
    [divided(red), divided(green), divided(blue), alpha]
}
