//! What a level has that its tiles do not show: wall colours, or water where the user's tileset has
//! none. It goes into hidden layers of marks, each of which holds only while the tiles under it say
//! what they said when it was written.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::rc::Rc;

use levelsmith_core::city::WALL_COLOURS;
use levelsmith_core::level::{Floor, Look};
use levelsmith_core::template::Ground;
use levelsmith_core::{Error, Level, Point, Result, Size};

use super::canvas::{Brush, Canvas, Pairs};
use super::code::{Aspect, Code, NOTHING, PLAIN, height_code, height_of};
use super::layers::shift;
use super::meaning::Meanings;
use super::shelf::{Stock, Stocks};
use super::syntax::{Field, Part, Scribe};
use super::terrain::roles;
use crate::picture::ground_of;
use crate::picture::labelled_tiles;
use crate::tileset::{Tileset, Tiling};
use crate::{cause, palette, unwritable};

/// The most different heights in a map, each of which has a tile.
const MAX_HEIGHTS: usize = 4000;

/// Heights that a designer can always paint.
const USUAL_HEIGHTS: std::ops::RangeInclusive<i32> = 0..=9;

const COLUMNS: u32 = 10;
const LARGEST_SIDE: u32 = 64;

/// One hidden layer.
pub(super) struct Sheet {
    pub aspect: Aspect,
    pub codes: Vec<Code>,
    pub holds: Pairs,
}

pub(super) struct Marks {
    /// By floor.
    pub sheets: Vec<Vec<Sheet>>,
    /// The number of each mark's tile.
    pub tiles: BTreeMap<(Aspect, Code), u32>,
    labels: Vec<(String, palette::Colour)>,
    tile_size: Size,
}

/// What `floor` has besides its kinds.
pub(super) fn aspects(floor: &Floor) -> Vec<Aspect> {
    let has = |&aspect: &Aspect| match aspect {
        Aspect::Kind => false,
        Aspect::Height => floor.heights.is_some(),
        _ => symbols(floor, aspect).is_some(),
    };
    Aspect::ALL.into_iter().filter(has).collect()
}

/// A floor's rows of looks or colours, if they have a plain symbol for each tile.
fn symbols(floor: &Floor, aspect: Aspect) -> Option<Vec<&str>> {
    let (rows, size) = (floor.properties.get(aspect.rows())?.as_array()?, floor.tiles.size());
    let is_plain = |row: &&str| {
        row.len() == size.width as usize
            && row.bytes().fold(true, |is, byte| is & (b' '..=b'~').contains(&byte))
    };
    let rows: Option<Vec<_>> = rows.iter().map(|row| row.as_str().filter(is_plain)).collect();
    rows.filter(|rows| rows.len() == size.height as usize)
}

impl Marks {
    pub fn of(level: &Level, tiling: &Tiling<'_>) -> Result<Self> {
        let Size { width, height } = tiling.tileset().tile_size;
        let tile_size = Size::new(width.min(LARGEST_SIDE), height.min(LARGEST_SIDE));
        let mut marks =
            Self { sheets: Vec::new(), tiles: BTreeMap::new(), labels: Vec::new(), tile_size };
        let grounds: Vec<_> = level.legend().iter().map(ground_of).collect();
        if tiling.is_built_in()
            && grounds == [Ground::Wall, Ground::Floor]
            && level.floors().iter().all(|floor| aspects(floor).is_empty())
        {
            return Ok(marks);
        }
        let stocks = Stocks([(1, Rc::new(Stock::of(tiling.tileset().clone())))].into());
        let meanings = Meanings::new(&stocks, level.legend().clone(), &roles(level, tiling))?;
        for floor in 0..level.floors().len() {
            marks.sheets.push(sheets(level, floor, tiling, &meanings)?);
        }

        let mut all = BTreeSet::new();
        for Sheet { aspect, holds, .. } in marks.sheets.iter().flatten() {
            // The whole range, so that there is more to paint with, and a batch shares one picture.
            let usual: Vec<Code> = match aspect {
                Aspect::Kind => {
                    (0..level.legend().len()).map(|place| Meanings::code_at(place as u8)).collect()
                }
                Aspect::Look => Look::ALL.iter().map(|&look| look as Code).collect(),
                Aspect::Height => {
                    USUAL_HEIGHTS.filter_map(|height| height_code(height.into()).ok()).collect()
                }
                Aspect::Colour => (Code::from(b'a')..).take(WALL_COLOURS.len()).collect(),
            };
            all.extend(
                usual
                    .into_iter()
                    .chain(holds.iter().map(|pair| pair[0]))
                    .map(|code| (*aspect, code)),
            );
        }
        if all.iter().filter(|mark| mark.0 == Aspect::Height).count() > MAX_HEIGHTS {
            return Err(Error::input(format!(
                "a map holds at most {MAX_HEIGHTS} different heights"
            )));
        }
        marks.labels =
            all.iter().map(|&(aspect, code)| label(level, &meanings, aspect, code)).collect();
        marks.tiles = all.into_iter().zip(0..).collect();
        Ok(marks)
    }

    /// Its picture is named by its content, since many maps may share a folder.
    pub fn tileset(&self) -> Option<Tileset> {
        let rows = Some((self.labels.len() as u32).div_ceil(COLUMNS)).filter(|&rows| rows > 0)?;
        let mut sum = flate2::Crc::new();
        sum.update(super::properties::spell(&(&self.labels, self.tile_size)).as_bytes());
        let picture = format!("levelsmith-marks-{:08x}.png", sum.sum());
        let size = Size::new(COLUMNS * self.tile_size.width, rows * self.tile_size.height);
        Some(Tileset::new("marks", &picture, size, self.tile_size))
    }

    pub fn picture(&self) -> Vec<u8> {
        labelled_tiles(&self.labels, self.tile_size, COLUMNS)
    }

    /// Says in the open tileset what each tile marks.
    pub fn describe(&self, scribe: &mut Scribe<'_>) {
        for (&(aspect, code), &tile) in &self.tiles {
            scribe.open(Part::Tile, &[("id", Field::Whole(tile.into()))]);
            match aspect {
                Aspect::Height => scribe.property("height", &height_of(code).into()),
                _ => scribe.property(aspect.word(), &self.labels[tile as usize].0.as_str().into()),
            }
            scribe.our_property("mark", &(aspect, code));
            scribe.close();
        }
    }
}

fn label(
    level: &Level,
    meanings: &Meanings,
    aspect: Aspect,
    code: Code,
) -> (String, palette::Colour) {
    let (symbol, shade) =
        (code as u8, |is_pale| if is_pale { palette::FLOOR } else { palette::ROCK });
    match aspect {
        Aspect::Kind => {
            let tile = &level.legend()[meanings.place(code).expect("it came from the legend")];
            (tile.name.chars().take(40).collect(), shade(tile.walkable))
        }
        Aspect::Look => match Look::of_symbol(symbol) {
            Some(look) => (look.name().into(), shade(look.ground().is_walkable())),
            None => (char::from(symbol).into(), palette::FLOOR),
        },
        Aspect::Height => {
            let step = height_of(code).rem_euclid(10) as u8;
            (height_of(code).to_string(), [50 + 22 * step, 80 + 18 * step, 130 + 10 * step])
        }
        Aspect::Colour => {
            let paint = WALL_COLOURS.get(usize::from(symbol.wrapping_sub(b'a')));
            (char::from(symbol).into(), *paint.unwrap_or(&palette::FLOOR))
        }
    }
}

/// Reads the tiles as they will be read back, and marks where that is not the truth.
fn sheets(
    level: &Level,
    number: usize,
    tiling: &Tiling<'_>,
    meanings: &Meanings,
) -> Result<Vec<Sheet>> {
    let (floor, size) = (&level.floors()[number], level.size());
    let wanted = [vec![Aspect::Kind], aspects(floor)].concat();
    let mut canvas = Canvas::new(meanings, size, |aspect| wanted.contains(&aspect));
    for layer in tiling.layers() {
        let (shift, is_astride) = shift(layer.offset.map(f64::from), tiling.tileset().tile_size)?;
        let rule = meanings.rule([&layer.name], &Default::default());
        let (brush, mut y) = (Brush { rule, shift, is_astride, holds: None }, -1);
        let mut stroke = canvas.stroke(&brush);
        let painted: io::Result<()> = tiling.rows(number, layer, |row| {
            y += 1;
            stroke.run(Point::new(0, y), row).map_err(unwritable)
        });
        painted.map_err(cause)?;
        stroke.finish();
    }

    let (mut sheets, width) = (Vec::new(), size.width as usize);
    let (mut kinds, mut truths) = (vec![0; width], vec![NOTHING; width]);
    let usual = [Ground::Wall, Ground::Floor].map(|ground| meanings.code_of(ground));
    for aspect in wanted {
        let rows = symbols(floor, aspect).unwrap_or_default();
        let (mut sheet, mut last) =
            (Sheet { aspect, codes: Vec::new(), holds: Pairs::new() }, None);
        for (y, first) in (0..size.height).zip((0..).step_by(width)) {
            match (aspect, &floor.heights) {
                (Aspect::Kind, _) => {
                    floor.tiles.map_row(y, |kind| kind, &mut kinds);
                    truths
                        .iter_mut()
                        .zip(&kinds)
                        .for_each(|(truth, &kind)| *truth = Meanings::code_at(kind));
                }
                (Aspect::Height, Some(heights)) => {
                    for (truth, &height) in truths.iter_mut().zip(&heights[first..]) {
                        *truth = height_code(height.into())?;
                    }
                }
                _ => truths
                    .iter_mut()
                    .zip(rows[y as usize].bytes())
                    .for_each(|(truth, byte)| *truth = byte.into()),
            }
            for (cell, &truth) in (first..).zip(&truths) {
                let said = canvas.said(aspect, cell);
                let read = if aspect == Aspect::Kind && said <= PLAIN {
                    usual[usize::from(said)]
                } else {
                    aspect.or_blank(said)
                };
                if read != truth {
                    sheet.codes.resize(size.area() as usize, NOTHING);
                    sheet.codes[cell] = truth;
                    sheet.holds.extend(
                        Some([truth, said]).filter(|&pair| last.replace(pair) != Some(pair)),
                    );
                }
            }
        }
        if aspect == Aspect::Kind {
            // The usual look of a cell follows its kind, marks and all.
            canvas
                .kinds_mut()
                .iter_mut()
                .zip(&sheet.codes)
                .for_each(|(cell, &code)| super::canvas::cover(cell, code));
        }
        sheets.extend(Some(sheet).filter(|sheet| !sheet.codes.is_empty()));
    }
    Ok(sheets)
}
