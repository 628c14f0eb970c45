//! The player of a cave or a dungeon.

use levelsmith::formats::palette::ROCK;
use levelsmith::formats::{Easel, Patch};
use levelsmith::level::{Door, Entity, EntityKind, Place};
use levelsmith::{Direction, Error, Input, Level, Playthrough, Point, Result, Size};

use super::{Action, Sight, Standing, TAGS, Thing};

const INPUTS: [Input; 5] = [
    Input::Step(Direction::North),
    Input::Step(Direction::East),
    Input::Step(Direction::South),
    Input::Step(Direction::West),
    Input::Use,
];

/// The pixels that a picture is wide or high, if no scale is given.
const PICTURE_SIDE: u32 = 768;

#[derive(Clone, Debug)]
pub(super) struct Walker {
    game: Playthrough,
    /// Of the items and switches, in order. Those past the last tag have none.
    pub names: Vec<String>,
}

impl Walker {
    pub fn new(level: &Level) -> Result<Self> {
        let game = Playthrough::new(level)?;
        let brought = game.held().map(|(item, _)| item);
        let mut names: Vec<String> =
            level.entities.iter().filter_map(name).chain(brought).map(String::from).collect();
        names.sort_unstable();
        names.dedup();
        Ok(Self { game, names })
    }

    pub fn act(&mut self, action: Action) {
        self.game.play(INPUTS[usize::from(action)]);
    }

    pub fn standing(&self) -> Standing {
        if self.game.is_won() { Standing::Won } else { Standing::Playing }
    }

    pub fn pose(&self) -> (Place, Direction) {
        (self.game.place(), Direction::North)
    }

    fn tag(&self, name: &str) -> u8 {
        let place = self.names.binary_search_by(|known| known.as_str().cmp(name)).ok();
        place.filter(|place| place + 1 < TAGS).map_or(0, |place| place as u8 + 1)
    }

    pub fn holds(&self) -> Vec<(u8, u64)> {
        let flipped = self.names.iter().filter(|name| self.game.is_flipped(name));
        let all = self.game.held().chain(flipped.map(|name| (name.as_str(), 1)));
        all.map(|(name, count)| (self.tag(name), count)).collect()
    }

    pub fn sights(&self) -> Vec<Sight> {
        let mut sights = Vec::new();
        for (number, entity) in self.game.level().entities.iter().enumerate() {
            let (thing, size) = match &entity.kind {
                EntityKind::Door(door) => {
                    (self.door(number, door), Size::new(door.width.get(), door.height.get()))
                }
                EntityKind::Goal {} => (Thing::Goal, Size::new(1, 1)),
                EntityKind::Item { .. } if !self.game.is_taken(number) => {
                    (Thing::Item, Size::new(1, 1))
                }
                EntityKind::Switch { .. } => (Thing::Switch, Size::new(1, 1)),
                EntityKind::Link { .. } => (Thing::Link, Size::new(1, 1)),
                _ => continue,
            };
            let tag = name(entity).map_or(0, |name| self.tag(name));
            let sight = |offset| (Place::new(entity.at + offset, entity.floor), thing, tag);
            sights.extend(size.points().map(sight));
        }
        sights.sort_by_key(|&(_, thing, _)| thing != Thing::OpenDoor);
        sights
    }

    fn door(&self, number: usize, door: &Door) -> Thing {
        use Thing::*;
        let takes = door.needs.iter().any(|need| need.spends) && !self.game.is_unlocked(number);
        match (self.game.is_open(number), door.only) {
            (true, Some(way)) => [OnlyNorth, OnlyEast, OnlySouth, OnlyWest][way as usize],
            (true, None) => OpenDoor,
            (false, _) if takes => Lock,
            (false, _) => Gate,
        }
    }

    pub fn winning_actions(&self) -> Result<Option<Vec<Action>>> {
        let action = |input| {
            let found = (0..).zip(INPUTS).find(|(_, known)| *known == input);
            found.map(|(action, _)| action).ok_or_else(|| {
                Error::input("the winning play uses one of several things that share a tile")
                    .with_help("give each item, switch and link a tile of its own")
            })
        };
        let inputs = self.game.winning_inputs()?;
        inputs.map(|inputs| inputs.into_iter().map(action).collect()).transpose()
    }

    /// The player is drawn as the start.
    pub fn picture(&self, scale: Option<u32>) -> Result<(Size, Vec<u8>)> {
        let (mut level, place) = (self.game.level().clone(), self.game.place());
        let all = std::mem::take(&mut level.entities).into_iter().enumerate();
        let is_gone = |number| self.game.is_taken(number) || self.game.is_unlocked(number);
        let left = all.filter(|(number, entity)| !entity.is_start() && !is_gone(*number));
        let player = Entity::placed(EntityKind::Start { facing: None, holds: Vec::new() }, place);
        level.entities = left.map(|(_, entity)| entity).chain([player]).collect();

        let (size, corner) = (level.size(), Place::new(Point::default(), place.floor));
        let scale = scale.unwrap_or((PICTURE_SIDE / size.width.max(size.height)).clamp(2, 24));
        let pixels =
            Easel::default().draw(&level, Patch { corner, size, scale, entities: true })?;
        let opaque = |&[red, green, blue, alpha]: &[u8; 4]| match alpha {
            0 => ROCK,
            _ => [red, green, blue],
        };
        let pixels = pixels.as_chunks().0.iter().flat_map(opaque).collect();
        Ok((Size::new(size.width * scale, size.height * scale), pixels))
    }
}

/// The item or the switch that `entity` is, or that it asks for first.
fn name(entity: &Entity) -> Option<&str> {
    match &entity.kind {
        EntityKind::Item { item: name } | EntityKind::Switch { switch: name } => Some(name),
        EntityKind::Door(Door { needs, when, .. }) => {
            needs.first().map(|need| &need.item).or(when.as_ref().map(|when| &when.switch))
        }
        _ => None,
    }
    .map(String::as_str)
}
