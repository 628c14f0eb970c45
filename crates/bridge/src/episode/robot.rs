//! A puzzle's robot under direct orders: its actions are one long main, which the board runs.

use std::collections::HashSet;

use levelsmith::formats::{self, Options};
use levelsmith::level::Place;
use levelsmith::puzzle::{
    self, Board, Brief, Command, Cube, Effort, Outcome, Program, Rules, Run, Slots,
};
use levelsmith::{Direction, Level, Point, Result, Size};

use super::{Action, Sight, Standing, Thing};

const COMMANDS: [Command; 5] =
    [Command::Walk, Command::Left, Command::Right, Command::Jump, Command::Switch];

#[derive(Clone, Debug)]
pub(super) struct Robot {
    /// With room for any main, and no functions.
    board: Board,
    /// The level's solution with its calls written out, if it wins.
    proved: Option<Vec<Action>>,
    orders: Program,
    run: Run,
    lit: HashSet<Point>,
}

impl Robot {
    pub fn new(level: &Level) -> Result<Self> {
        let mut board = Board::of(level)?;
        let proved = board.brief.solution.as_ref().and_then(|program| actions(&board, program));
        board.brief =
            Brief { slots: [Slots::UNLIMITED].into(), par: None, solution: None, ..board.brief };
        let orders = Program(vec![Vec::new()]);
        Ok(Self { run: board.run(&orders)?, board, proved, orders, lit: HashSet::new() })
    }

    pub fn act(&mut self, action: Action) {
        let command = COMMANDS[usize::from(action)];
        self.orders.0[0].push(command);
        let dark = self.run.dark;
        self.run = self.board.run(&self.orders).expect("the game is over once main is full");
        let at = self.board.cube(self.run.pose).at;
        if self.run.dark < dark {
            self.lit.insert(at);
        } else if self.run.dark > dark {
            self.lit.remove(&at);
        }
    }

    pub fn standing(&self) -> Standing {
        match self.run.outcome {
            Outcome::Won => Standing::Won,
            Outcome::Stopped if self.orders.length() < Slots::UNLIMITED => Standing::Playing,
            _ => Standing::Lost,
        }
    }

    pub fn pose(&self) -> (Place, Direction) {
        (Place::new(self.board.cube(self.run.pose).at, 0), Board::facing(self.run.pose))
    }

    pub fn sights(&self) -> Vec<Sight> {
        let thing = |cube: &Cube| match self.board.brief.rules {
            Rules::Reach => Thing::Goal,
            _ if self.lit.contains(&cube.at) => Thing::LitLight,
            _ => Thing::DarkLight,
        };
        let targets = self.board.cubes().iter().filter(|cube| cube.is_target);
        targets.map(|cube| (Place::new(cube.at, 0), thing(cube), 0)).collect()
    }

    pub fn winning_actions(&self) -> Result<Option<Vec<Action>>> {
        if self.run.outcome == Outcome::Won {
            return Ok(Some(Vec::new()));
        } else if self.run.beats.is_empty() && self.proved.is_some() {
            return Ok(self.proved.clone());
        }
        let left = |&cube: &Cube| Cube {
            is_target: cube.is_target && !self.lit.contains(&cube.at),
            ..cube
        };
        let (cubes, (place, facing)) = (self.board.cubes().iter().map(left).collect(), self.pose());
        let mut rest = Board::new(cubes, place.point(), facing, self.board.brief.clone())?;
        rest.brief.slots = [Slots::UNLIMITED - self.orders.length()].into();
        // With no functions to try, the solver has the route before it has done any work.
        let found = puzzle::solve(&rest, &Effort::work(0))?;
        Ok(found.solution.and_then(|program| actions(&rest, &program)))
    }

    pub fn picture(&self, scale: Option<u32>) -> Result<(Size, Vec<u8>)> {
        formats::still(&self.board, &self.run, scale.map(Options::scale).unwrap_or_default())
    }
}

/// The commands that `program` runs, calls left out, if it wins.
fn actions(board: &Board, program: &Program) -> Option<Vec<Action>> {
    let run = board.run(program).ok().filter(|run| run.outcome == Outcome::Won)?;
    let action = |command| (0..).zip(COMMANDS).find(|(_, known)| *known == command);
    Some(run.beats.iter().filter_map(|beat| Some(action(beat.command)?.0)).collect())
}
