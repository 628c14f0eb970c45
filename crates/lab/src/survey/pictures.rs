//! Sample levels on a page, and the contact sheet.

use std::io::Cursor;

use levelsmith::formats::{Format, Options, View};
use levelsmith::wording::{counted, thousands};
use levelsmith::{Error, Level, Result, Seed};
use rayon::prelude::*;

use super::{Measures, Sample, Survey};
use crate::findings::{Findings, figure};
use crate::page::Page;
use crate::playtest::thumbnail;

/// Larger levels are not drawn.
const MOST_TILES: u64 = 1 << 22;
const MOST_ON_A_SHEET: u64 = 400;

/// The longer side of a picture on a page and on the sheet, and the gap between two there.
const ON_PAGE: usize = 480;
const ON_SHEET: usize = 240;
const GAP: usize = 8;

/// A level to show. It is made again, so that a survey need keep none.
pub(super) struct Shot<'a> {
    pub sample: &'a Sample<'a>,
    pub seed: Seed,
    pub name: String,
    pub remark: String,
}

impl Survey {
    /// Refuses what is too much for a [sheet](Measures::sheet), before any level is made.
    pub fn verify_sheet(&self) -> Result<()> {
        if self.count.saturating_mul(self.variants.len() as u64) <= MOST_ON_A_SHEET
            && self.can_be_drawn()
        {
            return Ok(());
        }
        let tiles = thousands(MOST_TILES);
        Err(Error::input(format!(
            "a sheet holds at most {MOST_ON_A_SHEET} levels, of at most {tiles} tiles each"
        )))
    }

    fn can_be_drawn(&self) -> bool {
        self.variants.iter().all(|variant| variant.plan.size().area() <= MOST_TILES)
    }
}

impl Measures<'_> {
    /// Every level with its seed, and all of them in one picture, `sheet.png`.
    pub fn sheet(&self) -> Result<Findings> {
        let (count, variants) = (self.survey.count as usize, self.samples.len());
        self.survey.verify_sheet()?;
        let (mut page, shots) = (self.page(), self.shots(count));
        let pictures = self.gallery(&mut page, &shots)?;
        let mut pictures = pictures.iter();
        // A seed with no level leaves a gap, so that a place on the sheet tells the seed.
        let rows = self.samples.iter().flat_map(|sample| &sample.rows);
        let cells: Vec<_> =
            rows.map(|row| row.values.as_ref().and_then(|_| pictures.next())).collect();
        let columns = if variants > 1 && count > 1 {
            count
        } else {
            (cells.len() as f64).sqrt().ceil() as usize
        };
        let sheet = Pixels::grid(&cells, columns).to_png();
        let summary = format!("{}, {columns} in a row\n", counted(shots.len() as u64, "level"));
        Ok(self.finish(page, summary, vec![("sheet.png", sheet)]))
    }

    pub(super) fn first_levels(&self, page: &mut Page, each: usize) -> Result<()> {
        page.heading("The first levels");
        self.gallery(page, &self.shots(each)).map(drop)
    }

    fn shots(&self, each: usize) -> Vec<Shot<'_>> {
        let told = &self.metrics[..self.survey.metrics.len().min(self.metrics.len()).min(3)];
        let mut shots = Vec::new();
        for sample in &self.samples {
            for row in sample.made().take(each) {
                let values = told.iter().filter_map(|&(place, metric)| {
                    Some(format!("{} {}", metric.name, figure(row.value(place)?)))
                });
                let name = match self.survey.varied.is_empty() {
                    true => format!("Seed {}", row.seed),
                    false => format!("{}: seed {}", sample.label, row.seed),
                };
                shots.push(Shot {
                    sample,
                    seed: row.seed,
                    name,
                    remark: Vec::from_iter(values).join(", "),
                });
            }
        }
        shots
    }

    /// Returns the pictures at their size on a sheet.
    pub(super) fn gallery(&self, page: &mut Page, shots: &[Shot]) -> Result<Vec<Pixels>> {
        if !self.survey.can_be_drawn() {
            page.paragraph(&format!(
                "Levels of more than {} tiles are not drawn.",
                thousands(MOST_TILES)
            ));
            return Ok(Vec::new());
        }
        let draw = |shot: &Shot| {
            let pixels = Pixels::of_png(&picture(&shot.sample.variant.plan.generate(shot.seed)?)?);
            Ok((pixels.within(ON_PAGE).to_png(), pixels.within(ON_SHEET)))
        };
        let drawn: Vec<_> = shots.par_iter().map(draw).collect();
        let (pngs, small): (Vec<_>, Vec<_>) = drawn.into_iter().collect::<Result<_>>()?;
        page.gallery(
            pngs.iter().zip(shots).map(|(png, shot)| (&**png, &*shot.name, &*shot.remark)),
        );
        Ok(small)
    }
}

fn picture(level: &Level) -> Result<Vec<u8>> {
    let side = level.size().width.max(level.size().height);
    let options = match (&level.atlas, side) {
        // A dungeon's picture is cut down to its rooms.
        (Some(_), ..=1000) => Options::scale(4).with_view(View::Tiles),
        (None, ..=480) => return thumbnail(level),
        _ => Options::scale(1),
    };
    Format::Png.encode(level, options)
}

/// Red, green, blue and alpha, row by row.
pub(super) struct Pixels {
    width: usize,
    height: usize,
    colours: Vec<[u8; 4]>,
}

impl Pixels {
    fn of_png(png: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().expect("we drew it");
        let mut bytes = vec![0; reader.output_buffer_size().expect("we drew it")];
        let frame = reader.next_frame(&mut bytes).expect("we drew it");
        let colour = |pixel: &[u8]| match *pixel {
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        };
        let colours = bytes.chunks(frame.color_type.samples()).map(colour).collect();
        Self { width: frame.width as usize, height: frame.height as usize, colours }
    }

    /// No longer than `side`. Each pixel is the mean of those that it replaces.
    fn within(&self, side: usize) -> Self {
        let longest = self.width.max(self.height).max(side);
        let [width, height] =
            [self.width, self.height].map(|length| (length * side / longest).max(1));
        let mut sums = vec![([0_u32; 4], 0); width * height];
        for (y, row) in self.colours.chunks(self.width).enumerate() {
            let sums = &mut sums[y * height / self.height * width..];
            for (x, colour) in row.iter().enumerate() {
                let (sum, count) = &mut sums[x * width / self.width];
                sum.iter_mut().zip(colour).for_each(|(sum, &part)| *sum += u32::from(part));
                *count += 1;
            }
        }
        let colours =
            sums.into_iter().map(|(sum, count)| sum.map(|sum| (sum / count) as u8)).collect();
        Self { width, height, colours }
    }

    /// Each in the middle of its cell, on clear ground.
    fn grid(cells: &[Option<&Self>], columns: usize) -> Self {
        let largest =
            |side: fn(&&Self) -> usize| cells.iter().flatten().map(side).max().unwrap_or(1) + GAP;
        let (wide, high) = (largest(|one| one.width), largest(|one| one.height));
        let (width, height) = (columns * wide, cells.len().div_ceil(columns) * high);
        let mut colours = vec![[0; 4]; width * height];
        for (index, cell) in
            cells.iter().enumerate().filter_map(|(index, cell)| Some((index, (*cell)?)))
        {
            let left = index % columns * wide + (wide - cell.width) / 2;
            let top = index / columns * high + (high - cell.height) / 2;
            for (y, row) in (top..).zip(cell.colours.chunks(cell.width)) {
                colours[y * width + left..][..cell.width].copy_from_slice(row);
            }
        }
        Self { width, height, colours }
    }

    fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder
            .write_header()
            .and_then(|mut out| out.write_image_data(self.colours.as_flattened()));
        written.expect("memory takes all");
        bytes
    }
}
