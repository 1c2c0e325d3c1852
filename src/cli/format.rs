//! The output formats.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;

/// A format that `render` writes. It displays as its name in a sentence, such as "SVG".
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    Svg,
    Png,
    Gif,
    Mp4,
    Html,
}

impl Format {
    /// The format that a file's extension stands for, in any letter case.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        if extension == "htm" {
            return Some(Self::Html);
        }
        Self::value_variants().iter().copied().find(|format| format.extension() == extension)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Mp4 => "mp4",
            Self::Html => "html",
        }
    }

    pub fn is_raster(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Mp4)
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::Gif | Self::Mp4)
    }

    pub fn can_be_still(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.extension().to_uppercase())
    }
}
