//! The author's SVG or PNG file as a picture. It is only ever shown as an image, so nothing in it runs or is fetched.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kurbo::{Point, Rect, Size};
use quick_xml::events::{BytesStart, Event};

use super::art::{Art, Content};
use crate::diagnostic::Diagnostic;

/// In pixels. This keeps a decoded PNG within 128 MiB.
const LONGEST_SIDE: u32 = 4096;
/// A rasteriser recurses into each level of an SVG.
const DEEPEST: usize = 128;
/// A picture that is thinner than this share of its length could not be seen.
const THINNEST: f64 = 1e-4;

/// The picture in the file called `name`, with its middle for its origin.
#[inline(never)]
pub(crate) fn read_image(name: &str, bytes: &[u8]) -> Result<Art, Diagnostic> {
    let is_png = bytes.starts_with(b"\x89PNG");
    let size = if is_png { png_size(bytes) } else { svg_size(bytes) };
    let size = size.map_err(|flaw| {
        Diagnostic::new(format!("{name} cannot be a picture: {flaw}"))
            .hint("save it as a PNG, or as an SVG in UTF-8")
    })?;
    let media_type = if is_png { "image/png" } else { "image/svg+xml" };
    Ok(Art {
        content: Content::Image(format!("data:{media_type};base64,{}", STANDARD.encode(bytes))),
        bounds: Rect::from_center_size(Point::ZERO, size / size.max_side() * Art::SIDE),
    })
}

/// Every row is decoded, since a browser shows nothing of a file that is damaged.
fn png_size(bytes: &[u8]) -> Result<Size, String> {
    let damaged = |error: png::DecodingError| format!("it is a damaged PNG ({error})");
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    if width.max(height) > LONGEST_SIDE {
        return Err("it is over the limit of 4,096 px a side".into());
    }
    while reader.next_row().map_err(damaged)?.is_some() {}
    Ok(Size::new(width.into(), height.into()))
}

fn svg_size(bytes: &[u8]) -> Result<Size, String> {
    const NO_PICTURE: &str = "it is neither a PNG nor an SVG";
    let mut reader = quick_xml::Reader::from_str(str::from_utf8(bytes).map_err(|_| NO_PICTURE)?);
    let mut size = None;
    let mut depth: usize = 0;
    loop {
        let event = reader.read_event().map_err(|error| match size {
            Some(_) => format!("it is a damaged SVG ({error})"),
            None => NO_PICTURE.into(),
        })?;
        if let (Event::Start(root) | Event::Empty(root), None) = (&event, size) {
            if root.local_name().as_ref() != "svg" {
                return Err(NO_PICTURE.into());
            }
            size = Some(root_size(root)?);
        }
        match event {
            Event::Start(_) if depth == DEEPEST => {
                return Err(format!("it is over the limit of {DEEPEST} levels"));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 && size.is_some() => return Err("it is an SVG that is cut short".into()),
            Event::Eof => return size.ok_or_else(|| NO_PICTURE.into()),
            _ => {}
        }
    }
}

/// Only the ratio of its sides matters, so their unit does not.
fn root_size(root: &BytesStart<'_>) -> Result<Size, String> {
    let attribute = |name: &str| Some(root.try_get_attribute(name).ok()??.value.into_owned());
    if root.name().prefix().is_none() && attribute("xmlns").is_none() {
        return Err(
            "its <svg> lacks xmlns=\"http://www.w3.org/2000/svg\", without which no browser shows it".into(),
        );
    }
    let side = |name: &str| attribute(name)?.trim().trim_end_matches(char::is_alphabetic).parse::<f64>().ok();
    let of_view_box = || {
        let view_box = attribute("viewBox")?;
        let mut numbers =
            view_box.split([',', ' ', '\t', '\r', '\n']).filter_map(|number| number.parse().ok());
        numbers.nth(2).zip(numbers.next())
    };
    let size = side("width").zip(side("height")).or_else(of_view_box).map(Size::from);
    size.filter(|size| size.is_finite() && size.min_side() > THINNEST * size.max_side().abs())
        .ok_or_else(|| "its <svg> has neither a viewBox nor a width and a height".into())
}
