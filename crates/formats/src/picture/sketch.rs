//! The map of a dungeon in characters, for a terminal.

use levelsmith_core::level::{Item, Place};
use levelsmith_core::{Direction, Level, Point};

use super::icons::{Icon, legend};
use super::map::MapView;
use super::palette::{BACKDROP, Colour, OUTLINE, TEXT, WAY, darker};
use super::sheet::Scene;
use super::spread::Pane;
use crate::survey::atlas_of;

/// The characters of a room and of the gap east of it. Each is a line high, with a line below.
const ROOM: i32 = 4;
const GAP: i32 = 2;

/// A character of a [`sketch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// It is printable and one column wide.
    pub symbol: char,
    /// Its colour.
    pub ink: Colour,
    /// The colour behind it.
    pub paper: Colour,
}

const BLANK: Glyph = Glyph { symbol: ' ', ink: TEXT, paper: BACKDROP };

/// The lines of a dungeon's map and legend, if the level is a dungeon that fits in `columns`.
pub fn sketch(level: &Level, columns: usize) -> Option<Vec<Vec<Glyph>>> {
    let map = MapView::new(level, atlas_of(level)?, None);
    let panes = map.spread().panes();
    let width_of = |pane: &Pane| pane.columns().len() * (ROOM + GAP) as usize + GAP as usize;
    let width = panes.iter().map(width_of).max().filter(|&width| width <= columns)?;
    let mut lines = Vec::new();
    for pane in panes {
        lines
            .extend((panes.len() > 1).then(|| words(&format!("  Floor {}", pane.floor)).collect()));
        lines.extend(floor(&map, pane, width_of(pane)));
    }
    let entries: Vec<Vec<_>> = (legend(map.icons()).into_iter())
        .map(|(icons, name)| {
            let signs = icons.into_iter().flat_map(|icon| [glyph(icon), BLANK]);
            words("  ").chain(signs).chain(words(&name)).collect()
        })
        .collect();
    let width = width.max(columns.min(78));
    let mut line = Vec::new();
    for entry in entries {
        if line.len() + entry.len() > width {
            lines.push(std::mem::take(&mut line));
        }
        line.extend(entry);
    }
    lines.push(line);
    lines.iter_mut().for_each(|line| line.resize(width, BLANK));
    Some(lines)
}

fn words(text: &str) -> impl Iterator<Item = Glyph> {
    text.chars().map(|symbol| Glyph {
        symbol: if symbol.is_ascii_graphic() || symbol == ' ' { symbol } else { '?' },
        ..BLANK
    })
}

fn floor(map: &MapView, pane: &Pane, width: usize) -> Vec<Vec<Glyph>> {
    let mut lines = vec![vec![BLANK; width]; 2 * pane.rows().len() + 1];
    let mut put = |cell: Place, [x, y]: [i32; 2], glyphs: &[Glyph]| {
        if cell.floor == pane.floor && map.spread().middle(cell).is_some() {
            let at = cell.point() - pane.first;
            let line = &mut lines[(2 * at.y + 1 + y) as usize];
            line[(GAP + at.x * (ROOM + GAP) + x) as usize..]
                .iter_mut()
                .zip(glyphs)
                .for_each(|(old, new)| *old = *new);
        }
    };
    let mut numbered = vec![false; map.tints.len()];
    for cell in pane
        .rows()
        .flat_map(|y| pane.columns().map(move |x| Place::new(Point::new(x, y), pane.floor)))
    {
        let Some(area) = map.area_at(cell) else { continue };
        let paper = map.tints[area as usize];
        let joins = |cell: Place| map.area_at(cell) == Some(area);
        let (east, south) = (cell.step(Direction::East), cell.step(Direction::South));
        let run = |is_long: bool| {
            vec![Glyph { paper, ..BLANK }; (ROOM + GAP * i32::from(is_long)) as usize]
        };
        put(cell, [0, 0], &run(joins(east)));
        if joins(south) {
            put(cell, [0, 1], &run(joins(east) && joins(east.step(Direction::South))));
        }
        if !std::mem::replace(&mut numbered[area as usize], true) && area < 1000 {
            let number = area.to_string();
            put(
                cell,
                [0, 0],
                &words(&number)
                    .map(|glyph| Glyph { ink: OUTLINE, paper, ..glyph })
                    .collect::<Vec<_>>(),
            );
        }
    }
    for (cell, icons) in &map.things {
        let glyphs: Vec<_> = icons.iter().take(ROOM as usize).map(|&icon| glyph(icon)).collect();
        put(*cell, [(ROOM - glyphs.len() as i32).min(2), 0], &glyphs);
    }
    for ([one, other], icons) in &map.doors {
        let mut glyphs = [Glyph { paper: darker(WAY, 0.4), ..BLANK }; GAP as usize];
        glyphs.iter_mut().zip(icons.iter().cycle()).for_each(|(old, &icon)| *old = glyph(icon));
        let first = if (one.y, one.x) < (other.y, other.x) { one } else { other };
        put(*first, if one.y == other.y { [ROOM, 0] } else { [1, 1] }, &glyphs);
    }
    lines
}

/// A thing is a letter in its colour, and its door is that letter on its colour.
fn glyph(icon: Icon) -> Glyph {
    let label = icon.label().and_then(|label| label.chars().last()).filter(char::is_ascii_graphic);
    let symbol = match icon {
        Icon::Start => 'S',
        Icon::Goal => 'G',
        Icon::Boss(_) => 'B',
        Icon::Item(name) | Icon::Lock(name, _) => match Item::named(name) {
            Some(Item::SmallKey | Item::ColouredKey(_)) => 'k',
            Some(Item::BossKey | Item::Fragment) => 'K',
            Some(Item::UniqueKey(_)) => label.unwrap_or('u'),
            Some(Item::Boss) => 'B',
            _ => name.chars().next().filter(char::is_ascii_graphic).unwrap_or('?'),
        },
        Icon::Switch(_) => '/',
        Icon::Barrier(..) => '#',
        Icon::OneWay(way) => ['↑', '→', '↓', '←'][way as usize],
        Icon::Stairs { is_down: true, .. } => '>',
        Icon::Stairs { .. } => '<',
        Icon::Portal(_) => 'O',
        Icon::Treasure => '$',
        Icon::Door | Icon::SecretDoor | Icon::Other(_) => label.unwrap_or('?'),
    };
    match icon {
        Icon::Lock(..) | Icon::Barrier(..) => Glyph { symbol, ink: OUTLINE, paper: icon.colour() },
        _ => Glyph { symbol, ink: icon.colour(), paper: BACKDROP },
    }
}
