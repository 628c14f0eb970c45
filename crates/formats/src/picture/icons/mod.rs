//! The signs for entities, which tiles, maps and graphs share.

mod art;
mod items;
mod legend;

use std::collections::HashMap;

use levelsmith_core::level::atlas::Face;
use levelsmith_core::level::{
    Door, Entity, EntityKind, Item, KEY_COLOURS, Need, Place, SwitchState,
};
use levelsmith_core::{Direction, Level};

pub(super) use self::legend::legend;
use super::palette::{self, BARRIERS, Colour, GOAL, GOLD, SECRET, START, STEEL, WHITE, WOOD};
use super::pen::{Pen, Xy};
use crate::survey::entities_of;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Icon<'a> {
    Start,
    Goal,
    Item(&'a str),
    Boss(Option<&'a Face>),
    /// A door that needs so many of an item.
    Lock(&'a str, u32),
    Switch(&'a str),
    Barrier(&'a str, bool),
    OneWay(Direction),
    Door,
    SecretDoor,
    /// Both ends have one number.
    Stairs {
        number: u32,
        is_down: bool,
    },
    Portal(u32),
    Treasure,
    Other(&'a str),
}

/// What it takes to choose the icons of one level.
pub(crate) struct Icons<'a> {
    boss: Option<&'a Face>,
    /// By the two ends of a link, in either order.
    links: HashMap<[Place; 2], u32>,
}

impl<'a> Icons<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (mut links, mut count) = (HashMap::new(), 0);
        for entity in entities_of(level) {
            if let EntityKind::Link { to } = entity.kind
                && !links.contains_key(&[entity.place(), to])
            {
                links.extend([([entity.place(), to], count), ([to, entity.place()], count)]);
                count += 1;
            }
        }
        Self { boss: level.atlas.as_ref().and_then(|atlas| atlas.boss.as_ref()), links }
    }

    /// One icon, or for a door one for each condition.
    pub fn of(&self, entity: &'a Entity) -> Vec<Icon<'a>> {
        vec![match &entity.kind {
            EntityKind::Start { .. } => Icon::Start,
            EntityKind::Goal {} => Icon::Goal,
            EntityKind::Item { item } => Icon::of_item(item, self.boss),
            EntityKind::Switch { switch } => Icon::Switch(switch),
            EntityKind::Door(door) if door.is_open() && entity.is_secret() => Icon::SecretDoor,
            EntityKind::Door(door) if door.is_open() => Icon::Door,
            EntityKind::Door(Door { needs, when, only, .. }) => {
                return Icon::of_lock(needs, when).chain(only.map(Icon::OneWay)).collect();
            }
            EntityKind::Link { to } => {
                match self.links.get(&[entity.place(), *to]).map_or(0, |&number| number) {
                    number if to.floor == entity.floor => Icon::Portal(number),
                    number => Icon::Stairs { number, is_down: to.floor > entity.floor },
                }
            }
            other if other.name() == "treasure" => Icon::Treasure,
            other => Icon::Other(other.name()),
        }]
    }
}

impl<'a> Icon<'a> {
    pub fn of_item(name: &'a str, boss: Option<&'a Face>) -> Self {
        if Item::named(name) == Some(Item::Boss) { Self::Boss(boss) } else { Self::Item(name) }
    }

    pub fn of_lock(needs: &'a [Need], when: &'a Option<SwitchState>) -> impl Iterator<Item = Self> {
        let locks = needs.iter().map(|need| Self::Lock(&need.item, need.count.get()));
        locks.chain(when.iter().map(|when| Self::Barrier(&when.switch, when.is)))
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Start => START,
            Self::Goal => GOAL,
            Self::Item(name) | Self::Lock(name, _) => palette::of_item(name),
            Self::Boss(face) => face.map_or(GOAL, |face| face.colour),
            Self::Switch(_) => BARRIERS[0],
            Self::Barrier(_, is) => BARRIERS[usize::from(is)],
            Self::OneWay(_) => WHITE,
            Self::Door => WOOD,
            Self::SecretDoor => SECRET,
            Self::Stairs { .. } => STEEL,
            Self::Portal(number) => palette::of_hue((275 + number % 360 * 137) % 360),
            Self::Treasure => GOLD,
            Self::Other(name) => palette::of_name(name),
        }
    }

    /// What tells it from others of its look, and ties it to its door or its other end.
    pub fn label(self) -> Option<String> {
        let of_item = |name: &str| match Item::named(name) {
            Some(_) => name.split('-').find(|word| word.parse::<u32>().is_ok()).map(String::from),
            None => Some(initials(name)),
        };
        match self {
            Self::Item(name) => of_item(name),
            Self::Lock(name, 1) if Item::named(name) != Some(Item::Fragment) => of_item(name),
            Self::Lock(name, count) => {
                Some(format!("{}×{count}", of_item(name).unwrap_or_default()))
            }
            Self::Switch(name) | Self::Barrier(name, _) | Self::Other(name) => Some(initials(name)),
            Self::Stairs { number, .. } | Self::Portal(number) => Some(letters(number)),
            _ => None,
        }
        .filter(|label| !label.is_empty())
    }

    /// What only its colour would tell.
    fn colour_word(self) -> Option<&'static str> {
        const LETTERS: [&str; KEY_COLOURS.len()] = ["R", "B", "G", "Y", "P", "O", "C", "Pk"];
        match self {
            Self::Barrier(_, is) => Some(if is { "on" } else { "off" }),
            Self::Item(name) | Self::Lock(name, _) => match Item::named(name)? {
                Item::ColouredKey(number) => Some(LETTERS[number as usize % LETTERS.len()]),
                _ => None,
            },
            _ => None,
        }
    }
}

/// `gold-key` is `G`, `key-item` is `I`, and `switch-12` is `S12`.
fn initials(name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match name.chars().nth(2) {
        None => name.into(),
        Some(_) => {
            let first =
                stem.trim_start_matches("key-").chars().find(|letter| letter.is_alphanumeric());
            first
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(name[stem.len()..].chars().take(5))
                .collect()
        }
    }
}

/// `A` to `Z`, then `AA`.
fn letters(number: u32) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    (number / 26).checked_sub(1).map(letters).unwrap_or_default() + last.encode_utf8(&mut [0])
}

impl Pen<'_> {
    /// Draws icons of one `size` around `middle`, smaller if they would not fit a square of `room`.
    pub fn cluster(&mut self, icons: &[Icon], middle: Xy, size: f32, room: f32) {
        if icons.is_empty() || !self.sees([middle], size.max(room)) {
            return;
        }
        let columns = (icons.len() - 1).isqrt() + 1;
        let size = size.min(room / columns as f32);
        let offset = |index: usize, count: usize| (index as f32 - (count - 1) as f32 / 2.0) * size;
        for (row, line) in icons.chunks(columns).enumerate() {
            let y = middle[1] + offset(row, icons.len().div_ceil(columns));
            for (column, &icon) in line.iter().enumerate() {
                self.icon(icon, [middle[0] + offset(column, line.len()), y], size);
            }
        }
    }
}
