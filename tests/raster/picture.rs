//! Decoded pictures, and how far apart two are. The browser tests share this file.
#![allow(dead_code)]

#[derive(Clone)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut data).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgba);
        Self { width: info.width as usize, height: info.height as usize, pixels: data.as_chunks().0.to_vec() }
    }

    /// The picture as it looks on a page of this colour.
    pub fn on(mut self, page: [u8; 3]) -> Self {
        for pixel in &mut self.pixels {
            let share = f64::from(pixel[3]) / 255.0;
            let mix = |at: usize| {
                (f64::from(pixel[at]) * share + f64::from(page[at]) * (1.0 - share)).round() as u8
            };
            *pixel = [mix(0), mix(1), mix(2), 255];
        }
        self
    }

    /// The picture as it looks on a page of its own background's colour, which fills its rounded corners.
    pub fn squared(self) -> Self {
        let [red, green, blue, _] = self.pixels[2 * self.width + self.width / 2];
        self.on([red, green, blue])
    }

    /// The greatest difference in any channel of any pixel, out of 255.
    pub fn worst_difference(&self, other: &Self) -> u8 {
        assert_eq!((self.width, self.height), (other.width, other.height));
        let channels = self.pixels.as_flattened().iter().zip(other.pixels.as_flattened());
        channels.map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }

    /// The greatest difference between the mean colours of squares, which overlooks how edges and letters are smoothed.
    pub fn worst_block(&self, other: &Self, side: usize) -> f64 {
        assert_eq!((self.width, self.height), (other.width, other.height));
        let columns = self.width.div_ceil(side);
        let mut sums = vec![[0_i32; 3]; columns * self.height.div_ceil(side)];
        for (at, (a, b)) in self.pixels.iter().zip(&other.pixels).enumerate() {
            let sum = &mut sums[at / self.width / side * columns + at % self.width / side];
            for (channel, total) in sum.iter_mut().enumerate() {
                *total += i32::from(a[channel]) - i32::from(b[channel]);
            }
        }
        f64::from(sums.as_flattened().iter().map(|sum| sum.abs()).max().unwrap()) / (side * side) as f64
    }
}

pub struct Gif {
    pub repeats: bool,
    pub frames: Vec<Frame>,
}

pub struct Frame {
    /// The seconds from the start of the loop.
    pub begins: f64,
    /// How long it stays, in hundredths of a second.
    pub delay: u32,
    /// How many pixels the frame sets.
    pub stored: usize,
    /// What a viewer then shows.
    pub picture: Picture,
}

impl Gif {
    pub fn read(bytes: &[u8]) -> Self {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes).unwrap();
        let width = usize::from(decoder.width());
        let height = usize::from(decoder.height());
        let mut picture = Picture { width, height, pixels: vec![[0; 4]; width * height] };
        let mut frames = Vec::new();
        let mut elapsed = 0;
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
            let left = usize::from(frame.left);
            let top = usize::from(frame.top);
            let columns = usize::from(frame.width);
            let mut stored = 0;
            for (at, pixel) in frame.buffer.as_chunks().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
            {
                picture.pixels[(top + at / columns) * width + left + at % columns] = *pixel;
                stored += 1;
            }
            let delay = u32::from(frame.delay);
            frames.push(Frame {
                begins: f64::from(elapsed) / 100.0,
                delay,
                stored,
                picture: picture.clone(),
            });
            elapsed += delay;
        }
        Self { repeats: decoder.repeat() == gif::Repeat::Infinite, frames }
    }
}
