//! Entities: which of them an edition shows, with what sign and under what words.

use std::collections::BTreeMap;
use std::io::{self, Write};

use levelsmith_core::city::{Adornment, PowerLine, is_city};
use levelsmith_core::level::{Entity, EntityKind, Item};
use levelsmith_core::{Direction, Level, Point};

use super::signs::{self, Sign};
use super::{INK, TILE, hex, text};
use crate::Edition;
use crate::floorplan::{is_door, leaves};
use crate::palette::{Colour, lighter};
use crate::picture::icons::{Icon, Icons};
use crate::picture::shortened;
use crate::survey::atlas_of;

/// The most letters that are printed of a caption.
const CAPTION: usize = 30;

pub(super) struct Marks<'a> {
    level: &'a Level,
    /// Whether this is the game master's edition.
    pub tells_all: bool,
    /// The rooms that have been given a number.
    pub rooms: u32,
    /// The signs in use, each with the first colour that it was given.
    legend: BTreeMap<Sign, Colour>,
}

struct Mark {
    sign: Sign,
    colour: Colour,
    heading: Direction,
    caption: String,
}

/// The marks of one floor.
pub(super) struct Things {
    /// How much larger than a tile a sign is drawn.
    zoom: f32,
    /// The two ends of each, and whether it is secret.
    leaves: Vec<([Point; 2], bool)>,
    /// By the row and the column of their middle.
    marks: BTreeMap<(i32, i32), Vec<Mark>>,
}

impl<'a> Marks<'a> {
    pub fn new(level: &'a Level, edition: Edition) -> Self {
        Self { level, tells_all: edition != Edition::Player, rooms: 0, legend: BTreeMap::new() }
    }

    /// Whether each tile is a room or a cube, and has no space to spare.
    pub fn is_tight(&self) -> bool {
        self.level.is_puzzle()
            || atlas_of(self.level).is_some_and(|atlas| atlas.room_size.is_none())
    }

    /// Puts `sign` in the legend.
    pub fn explain(&mut self, sign: Sign) {
        self.legend.entry(sign).or_insert([255; 3]);
    }

    pub fn legend(self) -> Vec<(Sign, Colour)> {
        self.legend.into_iter().collect()
    }

    pub fn choose(&mut self, entities: &[&Entity], icons: &Icons) -> Things {
        let level = self.level;
        let zoom = if self.is_tight() {
            0.8
        } else if level.size().short_side() < 30 {
            1.1
        } else {
            1.4
        };
        let mut things = Things { zoom, leaves: Vec::new(), marks: BTreeMap::new() };
        for &entity in entities {
            if is_door(entity) {
                let in_units =
                    |[x, y]: [f32; 2]| Point::new((2.0 * x) as i32, (2.0 * y) as i32) * (TILE / 2);
                let leaves = leaves(level, entity).into_iter();
                things.leaves.extend(leaves.map(|leaf| (leaf.map(in_units), entity.is_secret())));
                self.explain(if entity.is_secret() { signs::SECRET } else { signs::DOOR });
            }
            let middle = (entity.at + entity.far_corner() + Point::new(1, 1)) * (TILE / 2);
            for icon in icons.of(entity) {
                if let Some(mark) = self.mark(entity, icon) {
                    self.legend.entry(mark.sign).or_insert(mark.colour);
                    things.marks.entry((middle.y, middle.x)).or_default().push(mark);
                }
            }
        }
        things
    }

    fn mark(&self, entity: &Entity, icon: Icon) -> Option<Mark> {
        let is_task = self.level.is_puzzle() || is_city(self.level);

        let (sign, caption, is_public) = match icon {
            Icon::Start if self.level.is_puzzle() => (signs::ROBOT, String::new(), true),
            Icon::Start => (signs::START, String::new(), true),
            Icon::Goal => (signs::GOAL, String::new(), is_task),
            Icon::Stairs { is_down: true, .. } => (signs::DOWN, icon.label()?, true),
            Icon::Stairs { .. } => (signs::UP, icon.label()?, true),
            Icon::Portal(_) => {
                (signs::PORTAL, icon.label().filter(|_| self.tells_all).unwrap_or_default(), true)
            }
            Icon::Boss(_) => (signs::BOSS, String::new(), false),
            Icon::Item(name) if Item::is_foe(name) => (signs::FOES, spoken(name), false),
            Icon::Item(name) if name.contains("key") => (signs::KEY, spoken(name), false),
            Icon::Item(name) => (signs::ITEM, spoken(name), false),
            Icon::Lock(name, 1) => (signs::LOCK, spoken(name), false),
            Icon::Lock(name, count) => (signs::LOCK, format!("{count} × {}", spoken(name)), false),
            Icon::Switch(name) => (signs::SWITCH, spoken(name), false),
            Icon::Barrier(name, is) => (
                signs::BARRIER,
                format!("{} {}", spoken(name), if is { "on" } else { "off" }),
                false,
            ),
            Icon::OneWay(_) => (signs::ONE_WAY, String::new(), false),
            Icon::Treasure => (signs::TREASURE, String::new(), false),
            Icon::Other("light") => (signs::LIGHT, String::new(), is_task),
            Icon::Other("guard") => (signs::GUARD, String::new(), false),
            Icon::Other(Adornment::TYPE | PowerLine::TYPE) if is_city(self.level) => return None,
            Icon::Other(name) => (signs::OTHER, spoken(name), false),
            Icon::Door | Icon::SecretDoor => return None,
        };
        let heading = match (icon, &entity.kind) {
            (Icon::OneWay(way), _) => way,
            (_, &EntityKind::Start { facing: Some(way), .. }) if sign == signs::ROBOT => way,
            _ => Direction::North,
        };
        let colour = lighter(icon.colour(), 0.1);
        (is_public || self.tells_all).then_some(Mark { sign, colour, heading, caption })
    }
}

/// `red-key` as `red key`. A name that the user chose stays as it is.
fn spoken(name: &str) -> String {
    match Item::named(name) {
        Some(Item::Fragment) => "fragment".into(),
        Some(_) => name.replace('-', " "),
        None => name.into(),
    }
}

impl Things {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for &([from, to], is_secret) in &self.leaves {
            let stroke =
                |from: Point, to: Point| format!("M{} {}L{} {}", from.x, from.y, to.x, to.y);
            writeln!(out, r#"<path d="{}" stroke="{INK}" stroke-width="6"/>"#, stroke(from, to))?;
            if is_secret {
                let Point { x, y } = from + to;

                signs::SECRET.place(
                    Point::default(),
                    &transform([x as f32 / 2.0, y as f32 / 2.0], 0, self.zoom.min(1.2)),
                    out,
                )?;
                continue;
            }
            let out_by = if from.x == to.x { Point::new(7, -7) } else { Point::new(-7, 7) };
            let (corner, size) = (from - out_by, to - from + out_by * 2);
            let leaf = format!(
                r#"x="{}" y="{}" width="{}" height="{}""#,
                corner.x, corner.y, size.x, size.y
            );
            writeln!(out, r##"<rect {leaf} fill="#fff" stroke="{INK}" stroke-width="2.4"/>"##)?;
        }
        let (size, pitch) = (self.zoom * self.zoom * 14.0, 30.0 * self.zoom);
        for (&(y, x), marks) in &self.marks {
            for (index, Mark { sign, colour, heading, .. }) in marks.iter().enumerate() {
                let aside = pitch * (index as f32 - (marks.len() - 1) as f32 / 2.0);
                let placed =
                    transform([x as f32 + aside, y as f32], 90 * *heading as u32, self.zoom);
                sign.place(
                    Point::default(),
                    &format!(r#"{placed} color="{}""#, hex(*colour)),
                    out,
                )?;
            }
        }
        // Last, so that no sign covers them. The first copy is a white rim for the second.
        for (&(y, x), marks) in &self.marks {
            let captions = marks.iter().filter(|mark| !mark.caption.is_empty());
            for (line, mark) in (1..).zip(captions) {
                let y = y as f32 + 17.0 * self.zoom + size * (line as f32 - 0.1);
                let words = format!(
                    r#"x="{x}" y="{y:.0}" font-size="{size:.0}" font-style="italic">{}"#,
                    text(&shortened(&mark.caption, CAPTION))
                );
                let rim = format!(r##"stroke="#fff" stroke-width="{:.0}""##, 0.36 * size);
                write!(out, "<text {rim} {words}</text><text {words}")?;
                if mark.caption.chars().nth(CAPTION).is_some() {
                    write!(out, "<title>{}</title>", text(&mark.caption))?;
                }
                out.write_all(b"</text>\n")?;
            }
        }
        Ok(())
    }
}

fn transform([x, y]: [f32; 2], degrees: u32, zoom: f32) -> String {
    format!(r#" transform="translate({x} {y})rotate({degrees})scale({zoom})""#)
}
