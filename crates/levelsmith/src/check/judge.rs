//! The layers of the checker, cheapest first.

use super::budget::{Budget, Spent};
use super::certificate::{Balance, Chart, balance};
use super::flood::{Flood, Halt};
use super::player::{Move, Player, State};
use super::search::{Classes, Ending, Oracle, shortest_trap};
use super::tour::Tour;
use super::world::{NONE, World};
use super::{guide, tidy};

/// A few seconds, and a few hundred megabytes.
const VERDICT_WORK: u64 = 1 << 29;
/// What is added for each part of the world, so that the linear layers always finish.
const WORK_A_PART: u64 = 1 << 10;
/// The further work to shorten a trap that is known.
pub(super) const SHORTENING_WORK: u64 = 1 << 26;

/// The most quick tries at an ending before it is searched for.
const HINTED_TOURS: usize = 24;

/// When items are picked up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Taking {
    /// If the player wants.
    AtWill,
    OnEntry,
}

/// How much is wanted of a safe world.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    /// Only whether it has a certificate.
    Certificate,
    /// The verdict of all layers, with its play.
    Full,
}

pub(crate) enum Finding {
    Safe(Safety),
    Unbeatable,
    Trap { moves: Vec<Move>, is_shortest: bool },
    Undecided,
}

#[derive(Default)]
pub(crate) struct Safety {
    /// A winning play, unless none was asked for.
    pub moves: Option<Vec<Move>>,
    /// How often its player could have opened another lock.
    pub choices: u32,
    /// Whether it is also proved that no order of play puts a place out of reach, short of winning.
    pub is_thorough: bool,
}

pub(crate) struct Judgement {
    /// The worst over all starts, or else that of the first.
    pub finding: Finding,
    /// The start that it is about.
    pub start: usize,
    /// For each place, false if no play from any start gets there.
    pub is_in_reach: Vec<bool>,
}

/// The world must have a start.
pub(crate) fn judge(world: &World<'_>, taking: Taking, depth: Depth) -> Judgement {
    let mut budget = Budget(VERDICT_WORK + WORK_A_PART * world.bulk());
    let mut all = Judgement {
        finding: Finding::Undecided,
        start: 0,
        is_in_reach: vec![false; world.places() as usize],
    };
    // Starts on one ground are alike. These are the grounds of the last start that was charted.
    let mut judged: Option<(usize, Vec<u32>)> = None;
    for (number, start) in world.starts.iter().enumerate() {
        if let Some((other, grounds)) = &judged
            && let other = &world.starts[*other]
            && other.holds == start.holds
            && grounds[other.place as usize] == grounds[start.place as usize]
        {
            continue;
        }
        let player = Player::new(world, start);
        let mut case = Case { start: &player, taking, depth, budget: &mut budget };
        let (finding, grounds) =
            case.judge(&mut all.is_in_reach).unwrap_or((Finding::Undecided, None));
        judged = grounds.map(|grounds| (number, grounds));
        match (&mut all.finding, finding) {
            (Finding::Safe(first), Finding::Safe(safety)) => {
                first.is_thorough &= safety.is_thorough
            }
            (_, finding) if number == 0 => all.finding = finding,
            (_, finding @ Finding::Unbeatable) | (Finding::Safe(_), finding) => {
                (all.finding, all.start) = (finding, number)
            }
            _ => {}
        }
        if matches!(all.finding, Finding::Unbeatable | Finding::Undecided) {
            break;
        }
    }
    all
}

/// A play that wins from the first start, whether or not another can be trapped.
pub(super) fn any_win(world: &World<'_>) -> Result<Option<Vec<Move>>, Spent> {
    let start = Player::new(world, &world.starts[0]);
    let mut budget = Budget(VERDICT_WORK + WORK_A_PART * world.bulk());
    Case::consult(&start, &mut Oracle::new(&start, Ending::Won, true), &mut budget)
}

/// The question for one start.
pub(super) struct Case<'a, 'b> {
    pub start: &'a Player<'a>,
    pub taking: Taking,
    depth: Depth,
    pub budget: &'b mut Budget,
}

impl<'a> Case<'a, '_> {
    fn judge(&mut self, is_in_reach: &mut [bool]) -> Result<(Finding, Option<Vec<u32>>), Spent> {
        self.budget.spend(4 * self.start.world.bulk())?;
        let utmost = Flood::full(self.start.clone(), Halt::Never);
        utmost.order.iter().for_each(|&place| is_in_reach[place as usize] = true);
        if utmost.goal.is_none() {
            return Ok((Finding::Unbeatable, None));
        }
        let Some(chart) = Chart::of(self.start, &utmost, self.budget) else {
            let is_wanted = self.depth == Depth::Full;
            return Ok((if is_wanted { self.search_states()? } else { Finding::Undecided }, None));
        };
        let finding = match balance(&chart, self.start, &utmost, self.budget) {
            Balance::Sound { is_thorough } if self.depth == Depth::Certificate => {
                Finding::Safe(Safety { is_thorough, ..Safety::default() })
            }
            Balance::Sound { is_thorough } => {
                let tour = self
                    .tour(|flood, way| (!flood.has(flood.player.world.way(way).to)).then_some(0))?;
                Finding::Safe(Safety { is_thorough, ..self.win(&chart, tour)? })
            }
            Balance::Doubtful(_) if self.depth == Depth::Certificate => Finding::Undecided,
            Balance::Doubtful(suspects) => self.search_classes(&chart, &suspects)?,
        };
        Ok((finding, Some(chart.grounds)))
    }

    pub(super) fn tour(
        &mut self,
        rank: impl Fn(&Flood<'a>, u32) -> Option<u32>,
    ) -> Result<Tour<'a>, Spent> {
        Tour::new(self.start, rank, self.budget)
    }

    /// The play of a tour that reaches the goal.
    fn win(&mut self, chart: &Chart, tour: Tour<'_>) -> Result<Safety, Spent> {
        let choices = tour.choices;
        let guided = match tour.flood.goal {
            Some(_) => guide::walk(self.start, chart, &tour.errands(), self.budget)?,
            None => None,
        };
        let moves = match guided {
            Some(moves) => moves,
            None => {
                let mut oracle = Oracle::new(self.start, Ending::Won, true);
                Self::consult(self.start, &mut oracle, self.budget)?.ok_or(Spent)?
            }
        };
        Ok(Safety { moves: Some(self.told(moves)), choices, is_thorough: false })
    }

    /// A tour that comes to `ending`: by following hints if that is enough, and else by search.
    fn tour_to(
        &mut self,
        ending: Ending,
        classes: &mut Classes<'_>,
    ) -> Result<Option<Tour<'a>>, Spent> {
        let world = self.start.world;
        let mut is_put_off = vec![false; world.ways.len()];
        for _ in 0..HINTED_TOURS {
            let hinted = self.tour(|flood, way| match (ending, flood.has(world.way(way).to)) {
                (Ending::Won, true) => None,
                (_, true) => Some(0),
                _ => Some(
                    1 + u32::from(!classes.is_promising(way))
                        + 2 * u32::from(is_put_off[way as usize]),
                ),
            })?;
            if hinted.flood.goal.is_some() != (ending == Ending::Stuck) {
                let flood = Flood::full(
                    self.start.later(&hinted.spending(&self.start.state)),
                    Halt::AtSpending,
                );
                let is_stuck = flood.goal.is_none()
                    && !flood.halted.iter().any(|&way| flood.player.can_afford(way));
                if ending == Ending::Won || is_stuck {
                    return Ok(Some(hinted));
                }
            }
            // A tour that ends the wrong way is tried again, with its last spending put off.
            let Some(way) = hinted.spent_on().find(|&way| !is_put_off[way as usize]) else { break };
            is_put_off[way as usize] = true;
        }
        if !classes.leads_from(&self.start.state.opened, self.budget)? {
            return Ok(None);
        }
        let turns = classes.schedule();
        let turn = |way| {
            world
                .terms(way)
                .iter()
                .filter_map(|&term| world.contested_lock(term))
                .map(|lock| turns[lock as usize])
                .max()
        };
        self.tour(|_, way| turn(way).filter(|&turn| turn != NONE)).map(Some)
    }

    fn search_classes(&mut self, chart: &Chart, suspects: &[bool]) -> Result<Finding, Spent> {
        let [mut winning, mut losing] = [Ending::Won, Ending::Stuck]
            .map(|ending| Classes::new(self.start, chart, ending, suspects));
        let Some(win) = self.tour_to(Ending::Won, &mut winning)? else {
            return Ok(Finding::Unbeatable);
        };
        let Some(trap) = self.tour_to(Ending::Stuck, &mut losing)? else {
            return Ok(Finding::Safe(self.win(chart, win)?));
        };

        // Since items can be fetched at any time, taking them changes nothing but what can be opened.
        let mut is_lost =
            |state: &State, budget: &mut Budget| Ok(!winning.leads_from(&state.opened, budget)?);
        if let Ok(Some(moves)) =
            shortest_trap(self.start, true, |_| false, &mut is_lost, &mut Budget(SHORTENING_WORK))
        {
            return Ok(self.shortest(&moves));
        }
        let moves = guide::walk(self.start, chart, &trap.errands(), self.budget)?.ok_or(Spent)?;
        let mut player = self.start.clone();
        moves.iter().for_each(|&step| player.make(step));
        let is_trap = is_lost(&player.state, self.budget)?;
        is_trap.then(|| Finding::Trap { moves: self.told(moves), is_shortest: false }).ok_or(Spent)
    }

    /// The finding for a shortest trap that was found with every item taken on entry.
    pub(super) fn shortest(&self, moves: &[Move]) -> Finding {
        let moves = tidy::take_only_needed(self.start, &tidy::take_on_entry(self.start, moves));
        Finding::Trap { moves: self.told(moves), is_shortest: true }
    }

    /// A play with just the items that its player takes.
    pub(super) fn told(&self, moves: Vec<Move>) -> Vec<Move> {
        match self.taking {
            Taking::OnEntry => tidy::take_on_entry(self.start, &moves),
            Taking::AtWill => moves,
        }
    }
}
