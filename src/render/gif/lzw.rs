//! GIF's LZW compression, for frames that are mostly unchanged.
//!
//! A general encoder looks up every pixel. This one knows the code for each run of unchanged pixels that it has
//! learned, and steps over the whole run. So its work grows with what changed, and not with the frame's area.

use super::palette::UNCHANGED;

/// An index has this many bits.
const INDEX_BITS: u32 = 8;
const CLEAR: Code = 1 << INDEX_BITS;
const END: Code = CLEAR + 1;
const FIRST_LEARNED: Code = END + 1;
/// A code has at most 12 bits.
const MOST_CODES: usize = 1 << 12;

/// Stands for a string of indices. Below [`CLEAR`], it is that one index.
type Code = u16;

pub(super) struct Encoder {
    output: Bits,
    /// For each code, the codes of its string with one more index.
    longer: Vec<Vec<Extension>>,
    /// The codes for one unchanged pixel, for two, and so on.
    runs: Vec<Code>,
    /// What has been read and not yet written.
    pending: Pending,
}

#[derive(Clone, Copy)]
struct Extension {
    index: u8,
    code: Code,
}

#[derive(Clone, Copy)]
enum Pending {
    /// This many unchanged pixels, which may be none.
    Run(usize),
    Other(Code),
}

impl Encoder {
    pub fn new() -> Self {
        let mut encoder = Self {
            output: Bits { bytes: vec![INDEX_BITS as u8], ..Bits::default() },
            longer: vec![Vec::new(); FIRST_LEARNED.into()],
            runs: vec![UNCHANGED.into()],
            pending: Pending::Run(0),
        };
        encoder.write(CLEAR);
        encoder
    }

    /// Adds this many unchanged pixels.
    pub fn skip(&mut self, mut count: usize) {
        while count > 0 {
            if let Pending::Run(length) = &mut self.pending
                && *length < self.runs.len()
            {
                let step = count.min(self.runs.len() - *length);
                *length += step;
                count -= step;
            } else {
                self.push(UNCHANGED);
                count -= 1;
            }
        }
    }

    pub fn push(&mut self, index: u8) {
        let alone = if index == UNCHANGED { Pending::Run(1) } else { Pending::Other(index.into()) };
        let mut is_run = false;
        let prefix = match self.pending {
            Pending::Run(0) => return self.pending = alone,
            Pending::Run(length) if index == UNCHANGED && length < self.runs.len() => {
                return self.pending = Pending::Run(length + 1);
            }
            Pending::Run(length) => {
                is_run = index == UNCHANGED;
                self.runs[length - 1]
            }
            Pending::Other(code) => code,
        };
        if let Some(known) = self.longer[usize::from(prefix)].iter().find(|known| known.index == index) {
            self.pending = Pending::Other(known.code);
            return;
        }
        self.write(prefix);
        self.pending = alone;
        if self.longer.len() == MOST_CODES {
            return self.start_again();
        }
        let code = self.longer.len() as Code;
        self.longer.push(Vec::new());
        if is_run {
            self.runs.push(code);
        } else {
            self.longer[usize::from(prefix)].push(Extension { index, code });
        }
    }

    /// A frame's data, which starts with the size of an index.
    pub fn finish(mut self) -> Vec<u8> {
        match self.pending {
            Pending::Run(0) => {}
            Pending::Run(length) => self.write(self.runs[length - 1]),
            Pending::Other(code) => self.write(code),
        }
        // A decoder counts one more code after that last one, which may widen the next.
        if self.longer.len() < MOST_CODES {
            self.longer.push(Vec::new());
        }
        self.write(END);
        self.output.finish()
    }

    fn start_again(&mut self) {
        self.write(CLEAR);
        self.longer.truncate(FIRST_LEARNED.into());
        self.longer.iter_mut().for_each(Vec::clear);
        self.runs.truncate(1);
    }

    /// Each code is as wide as the greatest that there is so far.
    fn write(&mut self, code: Code) {
        self.output.push(code, (self.longer.len() - 1).ilog2() + 1);
    }
}

/// Codes packed into bytes, from the lowest bit up.
#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    /// The bits that do not yet fill a byte, and how many they are.
    spare: u32,
    spare_count: u32,
}

impl Bits {
    fn push(&mut self, code: Code, width: u32) {
        self.spare |= u32::from(code) << self.spare_count;
        self.spare_count += width;
        while self.spare_count >= u8::BITS {
            self.bytes.push(self.spare as u8);
            self.spare >>= u8::BITS;
            self.spare_count -= u8::BITS;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        if self.spare_count > 0 {
            self.bytes.push(self.spare as u8);
        }
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use gif::{DecodeOptions, Frame};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The indices that the `gif` crate reads from one row's data. It is told to demand the code that ends them.
    fn decoded(data: Vec<u8>, width: usize) -> Vec<u8> {
        let mut file = gif::Encoder::new(Vec::new(), width as u16, 1, &[0; 768]).unwrap();
        let frame = Frame { width: width as u16, height: 1, buffer: data.into(), ..Frame::default() };
        file.write_lzw_pre_encoded_frame(&frame).unwrap();
        let file = file.into_inner().unwrap();
        let mut options = DecodeOptions::new();
        options.check_lzw_end_code(true);
        options.read_info(file.as_slice()).unwrap().read_next_frame().unwrap().unwrap().buffer.to_vec()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn runs_and_noise_are_read_back(
            stretches in prop::collection::vec((0..12_usize, any::<u8>()), 1..5000),
            longest in 0..5000_usize,
            colors in 1..=u8::MAX,
        ) {
            let mut encoder = Encoder::new();
            encoder.skip(longest);
            let mut expected = vec![UNCHANGED; longest];
            for (unchanged, index) in stretches {
                encoder.skip(unchanged);
                encoder.push(index % colors);
                expected.extend(std::iter::repeat_n(UNCHANGED, unchanged).chain([index % colors]));
            }
            prop_assert!(decoded(encoder.finish(), expected.len()) == expected);
        }
    }

    #[test]
    fn the_end_is_read_wherever_the_codes_widen_or_start_again() {
        // Hardly any pair of neighbours repeats, so each index adds a code.
        let noise: Vec<u8> = (0..4200_usize).map(|at| (at * (2 * (at / 256) + 1)) as u8).collect();
        for boundary in [512, 1024, 2048, 4096] {
            for length in boundary - 270..boundary - 230 {
                let mut encoder = Encoder::new();
                noise[..length].iter().for_each(|&index| encoder.push(index));
                assert!(decoded(encoder.finish(), length) == noise[..length], "{length}");
            }
        }
    }
}
