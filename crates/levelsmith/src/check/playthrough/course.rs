//! Turns the checker's plays into inputs, and asks it about a game that is under way.

use super::route::Router;
use super::{Input, Playthrough};
use crate::check::judge::{Depth, Finding, Safety, Taking, any_win, judge};
use crate::check::tiles::Survey;
use crate::check::{Action, Ground, Play, Report, Spot, Verdict, check, story};
use crate::level::{Door, Entity, EntityKind, Place};
use crate::{Direction, Error, Level, Point, Result};

impl Playthrough {
    /// Inputs that win from here, or `None` if no play does. With no door or link in the way they
    /// are the fewest; else they need not be. Fails if the checker's budget runs out.
    pub fn winning_inputs(&self) -> Result<Option<Vec<Input>>> {
        let is_goal = |tile| self.stage.is_goal(tile);
        if let Some(steps) = Router::default().route(self, is_goal, |_, _| false) {
            return Ok(Some(steps));
        }
        let rest = self.rest();
        let ground = Ground::of(&rest).map_err(Error::input)?;
        let (survey, world) = Survey::of(&rest, &ground);
        let mut judgement = judge(&world, Taking::AtWill, Depth::Full);
        if matches!(judgement.finding, Finding::Trap { .. } | Finding::Undecided) {
            let moves = any_win(&world)
                .map_err(|_| Error::budget("there are too many ways to play to search them all"))?;
            judgement.finding = moves.map_or(Finding::Unbeatable, |moves| {
                Finding::Safe(Safety { moves: Some(moves), ..Safety::default() })
            });
        }
        let report = story::tell(&world, &survey, &judgement);
        let win = report.play().filter(|_| report.verdict == Verdict::Proved);
        Ok(win.map(|play| self.clone().follow(play).expect("the checker plays by these rules")))
    }

    /// The checker's report on what is left of the game. `Unbeatable` says why it is lost.
    pub fn prospects(&self) -> Report {
        check(&self.rest())
    }

    /// The win or the trap of a report on this level: a new game at its start, and its inputs.
    /// `None` if the report has no play, or one that does not fit the level.
    pub fn replay(&self, report: &Report) -> Option<(Self, Vec<Input>)> {
        let play = report.play()?;
        let is_meant =
            |entity: &&Entity| entity.is_start() && tile(&play.start) == Some(entity.place());
        let starts: Vec<&Entity> = self.level().entities.iter().filter(is_meant).collect();
        starts.iter().find_map(|start| {
            let game = Self::from_start(&self.stage, start).ok()?;
            let mut ending = game.clone();
            let inputs = ending.follow(play)?;
            // Starts that share a tile differ in what they hold, and a trap may catch only one.
            let fits =
                starts.len() == 1 || ending.is_won() || matches!(ending.winning_inputs(), Ok(None));
            fits.then_some((game, inputs))
        })
    }

    /// A level that begins where this game stands.
    fn rest(&self) -> Level {
        let mut rest = self.level().clone();
        let left = std::mem::take(&mut rest.entities).into_iter().enumerate();
        let left = left.filter(|(number, entity)| !entity.is_start() && !self.is_taken(*number));
        for (number, mut entity) in left {
            if let EntityKind::Door(door) = &mut entity.kind {
                if self.is_unlocked(number) {
                    // A paid lock stays, off the map, so that its key still counts as one of several.
                    let paid = Door { needs: std::mem::take(&mut door.needs), ..Door::default() };
                    rest.entities.push(Entity::new(EntityKind::Door(paid), Point::new(-1, -1)));
                }
                door.when.iter_mut().for_each(|when| when.is ^= self.is_flipped(&when.switch));
            }
            rest.entities.push(entity);
        }
        let copies = |(item, count): (&str, u64)| vec![item.to_owned(); count as usize];
        let holds = self.held().flat_map(copies).collect();
        rest.entities.push(Entity::placed(EntityKind::Start { facing: None, holds }, self.place));
        (rest.atlas, rest.recipe) = (None, None);
        rest
    }

    /// Plays `play`, and lists the inputs that it takes.
    fn follow(&mut self, play: &Play) -> Option<Vec<Input>> {
        let mut course = Course { game: self, router: Router::default(), inputs: Vec::new() };
        for step in &play.steps {
            let at = tile(&step.at)?;
            match &step.action {
                Action::Go { door: None, to } => course.walk_by(at, tile(to)?)?,
                Action::Go { door: Some(door), to } => {
                    course.walk(at)?;
                    course.step_onto(tile(door)?)?;
                    course.walk(tile(to)?)?;
                }
                Action::Link { to } => course.operate(at, &EntityKind::Link { to: tile(to)? })?,
                Action::Take { item } => {
                    course.operate(at, &EntityKind::Item { item: item.clone() })?
                }
                Action::Flip { switch } => {
                    course.operate(at, &EntityKind::Switch { switch: switch.clone() })?
                }
            }
        }
        Some(course.inputs)
    }
}

fn tile(spot: &Spot) -> Option<Place> {
    if let Spot::Tile(tile) = spot { Some(*tile) } else { None }
}

/// A game, and the inputs that it has had. Each move gives `None` if it is refused.
struct Course<'a> {
    game: &'a mut Playthrough,
    router: Router,
    inputs: Vec<Input>,
}

impl Course<'_> {
    fn play(&mut self, input: Input) -> Option<()> {
        self.inputs.push(input);
        (!self.game.play(input).event.is_refusal()).then_some(())
    }

    /// Walks, and pays for no door on the way.
    fn walk(&mut self, to: Place) -> Option<()> {
        let is_free = |from, heading| self.game.is_free(from, heading);
        let steps = self.router.route(self.game, |tile| tile == to, is_free)?;
        steps.into_iter().try_for_each(|step| self.play(step))
    }

    /// Walks to `to`, which is beside `by`. A goal need not be entered from the side that a play names.
    fn walk_by(&mut self, by: Place, to: Place) -> Option<()> {
        if self.game.stage.is_goal(to) && self.walk(to).is_some() {
            return Some(());
        }
        self.walk(by)?;
        self.step_onto(to)
    }

    fn step_onto(&mut self, to: Place) -> Option<()> {
        let heading = Direction::ALL.into_iter().find(|&way| self.game.place.step(way) == to)?;
        self.play(Input::Step(heading))
    }

    fn operate(&mut self, at: Place, kind: &EntityKind) -> Option<()> {
        self.walk(at)?;
        let is_meant = |&(_, entity): &(_, usize)| self.game.level().entities[entity].kind == *kind;
        let (rank, entity) = self.game.usable().enumerate().find(is_meant)?;
        self.play(if rank == 0 { Input::Use } else { Input::UseEntity(entity) })
    }
}
