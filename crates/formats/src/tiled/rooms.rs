//! Room templates that were drawn in Tiled.

use levelsmith_core::level::{Floor, Legend, Tile};
use levelsmith_core::template::{Drawing, Ground, Symbol, Template, Templates};
use levelsmith_core::{Error, Point, Result, Size};
use serde_json::Value;

use super::objects::Thing;
use super::read::{Plan, tell};
use super::syntax::{Part, Tree};
use crate::picture::ground_of;
use crate::{Folder, decode};

/// What a tile's class or an object's type may mark.
const MARKS: [(&str, Symbol); 2] = [("door", Symbol::Door), ("spot", Symbol::Spot)];

/// The rooms in a map: each under a rectangle of the type `room`, or else the whole map.
pub fn read_templates(bytes: &[u8], folder: &mut dyn Folder) -> Result<Templates> {
    let tree = Tree::parse(&decode(bytes)?)?;
    // Their symbols are never shown, and need only be none of the map's own.
    let marks =
        [('\u{e000}', "door", false), ('\u{e001}', "door", true), ('\u{e002}', "spot", true)];
    let marks = marks.map(|(symbol, name, walkable)| Tile::new(symbol, name, walkable));
    let plan = Plan::of(tree.root(Part::Map)?, &marks, folder)?;
    tell(folder, &plan.notes);
    let ([floor], size) = (&plan.floors[..], plan.frame.size) else {
        return Err(
            Error::input("the map has several floors").with_help("draw the rooms side by side")
        );
    };
    let mut symbols = symbols(floor, &plan.legend);
    let (mut rooms, mut marked) = (Vec::new(), 0);
    for thing in &plan.things {
        let word = if thing.class.is_empty() { &thing.name } else { &thing.class }.to_lowercase();
        let (mark, [first, last]) = (MARKS.iter().find(|mark| mark.0 == word), thing.extent());
        let fault = match mark {
            None if word != "room" && thing.class.is_empty() && thing.is_ornament => continue,
            None if word != "room" => Error::unknown("type", &word, ["room", "door", "spot"]),
            _ if !size.contains(first) || !size.contains(last) => {
                Error::input("it reaches outside the map")
            }
            None => {
                rooms.push((Some(thing), first, extent(first, last)));
                continue;
            }
            Some(&(_, symbol)) => {
                marked += extent(first, last).area();
                if marked <= Templates::MAX_TILES {
                    extent(first, last)
                        .points()
                        .for_each(|step| symbols[index(size, first + step)] = symbol);
                    continue;
                }
                Error::input("the marks cover more tiles than a set of rooms may have")
            }
        };
        return Err(fault.at(thing.node.title()));
    }
    if rooms.is_empty() {
        rooms.push((None, Point::default(), size));
    }

    let title = |index: usize| {
        rooms[index]
            .0
            .map_or("the map, which has no `room` object".into(), |thing| thing.node.title())
    };
    let room = |(number, &(thing, corner, extent)): (usize, &(Option<&Thing<'_>>, Point, Size))| {
        let name = thing.map(|thing| thing.name.split_whitespace().collect::<Vec<_>>().join("-"));
        let name =
            name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("room-{}", number + 1));
        let cells = extent.points().map(|step| symbols[index(size, corner + step)]);
        let mut drawing = Drawing::new(&name, extent, cells.collect());
        thing
            .iter()
            .try_for_each(|thing| drawing.read_options(&options(thing)))
            .map_err(|error| error.at(title(number)))?;
        Template::new(drawing, |at| match at {
            Some(at) => format!("{}, cell {}", title(number), plan.frame.origin + corner + at),
            None => title(number),
        })
    };
    Templates::new(rooms.iter().enumerate().map(room), title)
}

fn extent(first: Point, last: Point) -> Size {
    Size::new(last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1)
}

fn index(size: Size, at: Point) -> usize {
    at.y as usize * size.width as usize + at.x as usize
}

fn symbols(floor: &Floor, legend: &Legend) -> Vec<Symbol> {
    let symbol =
        |tile: &Tile| match (MARKS.iter().find(|mark| mark.0 == tile.name), ground_of(tile)) {
            (Some(mark), _) => mark.1,
            (_, Ground::Wall) => Symbol::Wall,
            (_, Ground::Floor) => Symbol::Floor,
            (_, Ground::Water) => Symbol::Water,
            (_, Ground::Slow) => Symbol::Slow,
        };
    let symbols: Vec<_> = legend.iter().map(symbol).collect();
    let kinds = floor.tiles.size().points().filter_map(|at| floor.tiles.get(at));
    kinds.map(|kind| symbols[usize::from(kind)]).collect()
}

/// A room's properties, as the words of a `room` line.
fn options(room: &Thing<'_>) -> String {
    let words = |(name, value): (&String, &Value)| match value {
        Value::Bool(false) => String::new(),
        Value::Bool(true) => format!("{name} "),
        Value::String(tags) if name.eq_ignore_ascii_case("tags") => format!("{tags} "),
        Value::String(text) => format!("{name} {text} "),
        _ => format!("{name} {} ", value.to_string().trim_end_matches(".0")),
    };
    room.properties.iter().map(words).collect()
}
