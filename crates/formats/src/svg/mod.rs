//! A map to print, in ink on white: one edition for the players and one for their game master.

mod board;
mod city;
mod dungeon;
mod hatching;
mod marks;
mod numbers;
mod outline;
mod page;
mod signs;

use std::borrow::Cow;
use std::io::{self, Write};

use levelsmith_core::city::is_city;
use levelsmith_core::{Level, Point};

use self::marks::Marks;
use self::page::Page;
use crate::floorplan::{Concealment, Floorplan, concealed, entities_by_floor};
use crate::palette::hex;
use crate::picture::icons::Icons;
use crate::picture::overhead::scale_or;
use crate::picture::spread::Pane;
use crate::picture::tiles::panes;
use crate::{Edition, Options, unwritable};

/// The side of a tile in the drawing's units, which are fine enough to need no fractions.
const TILE: i32 = 40;

const INK: &str = "#1d1a20";

/// CSS pixels a tile: a quarter of an inch, or half an inch in a puzzle.
const USUAL_SCALES: [u32; 2] = [24, 48];

pub(crate) fn write(level: &Level, options: Options, out: &mut impl Write) -> io::Result<()> {
    level.verify_entities().map_err(unwritable)?;
    let edition = options.edition.unwrap_or(Edition::GameMaster);
    let usual = USUAL_SCALES[usize::from(level.is_puzzle())];
    let scale = scale_or(options.scale, usual).map_err(unwritable)?;
    let level = &*match edition {
        Edition::Player => concealed(level, Concealment::Rooms).map_err(unwritable)?,
        _ => Cow::Borrowed(level),
    };
    let panes = panes(level, None, true).map_err(unwritable)?;
    let mut marks = Marks::new(level, edition);
    let (icons, entities) = (Icons::new(level), entities_by_floor(level));
    // The page's height follows from its legend, so what is drawn is chosen before anything is.
    let mut drawings = Vec::new();
    let mut plans = Floorplan::all(level).enumerate();
    for pane in &panes {
        let (floor, plan) =
            plans.find(|(floor, _)| *floor == pane.floor as usize).expect("panes are in order");
        let ground = match floor {
            0 if is_city(level) => {
                Ground::City(city::City::of(level, &mut marks).map_err(unwritable)?)
            }
            _ if level.is_puzzle() => Ground::Board,
            _ => Ground::Dungeon(dungeon::Dungeon::of(
                level,
                floor,
                plan,
                &entities[floor],
                &mut marks,
            )),
        };
        let things = marks.choose(&entities[floor], &icons);
        drawings.push((ground, things));
    }
    let notes = board::notes(level, edition).map_err(unwritable)?;

    let page = Page::new(level, edition, panes, marks.legend(), notes);
    page.begin(scale, out)?;
    for (pane, (ground, things)) in page.panes().iter().zip(drawings) {
        page.begin_pane(pane, out)?;
        match ground {
            Ground::City(city) => city.write(out)?,
            Ground::Board => board::write(level, pane.floor as usize, out)?,
            Ground::Dungeon(dungeon) => dungeon.write(bounds(pane), out)?,
        }
        things.write(out)?;
        out.write_all(b"</g>\n")?;
    }
    page.end(out)
}

enum Ground<'a> {
    City(city::City<'a>),
    Board,
    Dungeon(dungeon::Dungeon),
}

/// The attributes of a rectangle round a pane's tiles.
fn bounds(pane: &Pane) -> String {
    let (corner, size) = (pane.first * TILE, (pane.last - pane.first + Point::new(1, 1)) * TILE);
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, corner.x, corner.y, size.x, size.y)
}

fn middle(tile: Point) -> Point {
    tile * TILE + Point::new(TILE / 2, TILE / 2)
}

/// A user's text, on one line. XML has no way to write most control characters, so they are spelt.
fn text(words: &str) -> String {
    let spell =
        |letter: char| match letter.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&letter) {
            true => letter.escape_debug().to_string(),
            false => letter.into(),
        };
    quick_xml::escape::escape(words.chars().map(spell).collect::<String>()).into_owned()
}
