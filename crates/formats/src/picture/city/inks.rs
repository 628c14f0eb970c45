//! A film's palette, by median cut. At a byte a pixel, a film is a third as large and as slow.

use tiny_skia::Pixmap;

use crate::picture::palette::Colour;

/// Colours that agree in this many bits of each channel are one shade.
const BITS: u32 = 6;
const SHADES: usize = 1 << (3 * BITS);

/// A colour, and how much it counts.
type Sample = (Colour, u32);

pub(super) struct Inks {
    /// The first is never used, and stands for no change.
    colours: Vec<Colour>,
    /// The nearest ink to each shade, or 0 until it is asked for.
    nearest: Vec<u8>,
}

#[inline]
fn shade(&[red, green, blue, _]: &[u8; 4]) -> usize {
    [red, green, blue]
        .iter()
        .fold(0, |bits, &channel| bits << BITS | usize::from(channel >> (8 - BITS)))
}

impl Inks {
    /// The 255 inks that suit `frames`.
    pub fn mix(frames: &[Pixmap]) -> Self {
        let mut shades: Vec<Sample> = vec![([0; 3], 0); SHADES];
        for pixel in frames.iter().flat_map(|frame| frame.data().as_chunks::<4>().0) {
            let (colour, count) = &mut shades[shade(pixel)];
            (*colour, *count) = ([pixel[0], pixel[1], pixel[2]], *count + 1);
        }
        // By the root of their counts, the few pixels of a figure get inks of their own.
        let samples = shades.into_iter().filter(|shade| shade.1 > 0);
        let mut pots =
            vec![Pot::new(samples.map(|(colour, count)| (colour, count.isqrt())).collect())];
        while pots.len() < 255
            && let Some(worst) =
                pots.iter_mut().filter(|pot| pot.error > 0).max_by_key(|pot| pot.error)
        {
            let (channel, mean) = (worst.channel, worst.mean);
            let (below, above) =
                worst.samples.iter().partition(|(at, _)| at[channel] <= mean[channel]);
            *worst = Pot::new(below);
            pots.push(Pot::new(above));
        }
        let colours = [[0; 3]].into_iter().chain(pots.iter().map(|pot| pot.mean)).collect();
        Self { colours, nearest: vec![0; SHADES] }
    }

    pub fn palette(&self) -> Vec<u8> {
        self.colours.concat()
    }

    #[inline]
    pub fn nearest(&mut self, pixel: &[u8; 4]) -> u8 {
        let known = &mut self.nearest[shade(pixel)];
        if *known == 0 {
            let distance = |&ink: &usize| -> u32 {
                (0..3).map(|i| u32::from(self.colours[ink][i].abs_diff(pixel[i])).pow(2)).sum()
            };
            *known = (1..self.colours.len()).min_by_key(distance).expect("there is an ink") as u8;
        }
        *known
    }
}

/// Shades that share an ink.
struct Pot {
    samples: Vec<Sample>,
    mean: Colour,
    /// The channel in which they differ most, and by how much.
    channel: usize,
    error: u64,
}

impl Pot {
    fn new(samples: Vec<Sample>) -> Self {
        let sum = |of: &dyn Fn(Colour) -> u64| -> u64 {
            samples.iter().map(|&(colour, weight)| of(colour) * u64::from(weight)).sum()
        };
        let mean = [0, 1, 2].map(|i| (sum(&|colour| colour[i].into()) / sum(&|_| 1)) as u8);
        let errors = (0..3).map(|i| (sum(&|at| u64::from(at[i].abs_diff(mean[i])).pow(2)), i));
        let (error, channel) = errors.max().expect("there are three");
        Self { samples, mean, channel, error }
    }
}
