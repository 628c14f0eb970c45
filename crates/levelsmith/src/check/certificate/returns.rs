//! Shows that the player can always get back to the start, and from there to all they have seen.
//!
//! Take any play, and erase its loops. A way to a ward that dominates its own is always on such a
//! loop. So if every other way can be passed backward, the player can retrace what is left.

use super::Descent;
use super::wards::Wards;
use crate::check::budget::Budget;
use crate::check::flood::{Flood, Halt};
use crate::check::world::{NONE, Term};

/// Each barrier that matters stands at the one ward in which its switch is flipped, and leads
/// deeper. Then it can be opened on the way in, and is as it was left on the way out.
pub(super) fn verify_switches(wards: &Wards<'_>, descent: &Descent) -> Option<()> {
    let world = wards.world;
    let mut homes = vec![None; world.switch_names.len()];
    for &(switch, ground) in &wards.levers {
        let (home, ward) = (&mut homes[switch as usize], descent.ward(ground));
        *home = Some(if home.is_none_or(|home| home == ward) { ward } else { NONE });
    }
    let is_tame = |way: u32, term: Term| {
        let Term::Switch { switch, .. } = term else { return true };
        let [from, to] = [world.way(way).from, world.way(way).to];
        let is_home = |place| homes[switch as usize] == Some(descent.ward(place));
        let is_served = wards.is_given(way, term) || wards.has_lever(switch, from);
        // A way that leads nowhere new could still waste a key, so it must be clear if it can be opened.
        let is_lockless = world.terms(way).iter().all(|&term| world.contested_lock(term).is_none());
        let is_way_in =
            |back: u32| world.way(back).to == from && world.terms(back) == world.terms(way);
        if descent.ward(from) == descent.ward(to) {
            return is_served || is_lockless;
        }
        wards.is_given(way, term)
            || is_home(from) && is_served && descent.dominates(from, to)
            || is_home(to)
                && descent.dominates(to, from)
                && (is_lockless || world.ways_from(to).iter().copied().any(is_way_in))
    };
    let mut usable = (0..world.ways.len() as u32).filter(|&way| wards.is_usable[way as usize]);
    (homes.is_empty() || usable.all(|way| world.terms(way).iter().all(|&term| is_tame(way, term))))
        .then_some(())
}

/// The ways that cannot be retraced, if each leads to where the goal is sure.
pub(super) fn last_doors(
    wards: &Wards<'_>,
    descent: &Descent,
    budget: &mut Budget,
) -> Option<Vec<u32>> {
    let (mut doors, mut endings) = (Vec::new(), Vec::<Descent>::new());
    for &way in &descent.crossings {
        let (from, to) = (wards.world.way(way).from, wards.world.way(way).to);
        budget.spend(endings.len() as u64).ok()?;
        if endings.iter().all(|ending| ending.ward(from) == NONE)
            && !is_harmless(wards, descent, way, budget)?
        {
            endings.push(ending(wards, to, budget).filter(|ending| ending.ward(from) == NONE)?);
            doors.push(way);
        }
    }
    Some(doors)
}

/// All that lies beyond `place`, if it can be won from there with nothing but what lies in it.
fn ending(wards: &Wards<'_>, place: u32, budget: &mut Budget) -> Option<Descent> {
    let world = wards.world;
    // Each is kept, and this bounds their memory.
    budget.spend(64 * world.bulk()).ok()?;
    let descent = Descent::of(wards, place, budget)?;
    for &way in &descent.crossings {
        let is_steady = |&term: &Term| match term {
            Term::Switch { .. } => wards.is_given(way, term),
            Term::Item { .. } => world.contested_lock(term).is_none(),
        };
        (world.terms(way).iter().all(is_steady) && is_harmless(wards, &descent, way, budget)?)
            .then_some(())?;
    }
    let mut player = wards.start.clone();
    player.state.place = place;
    Flood::full(player, Halt::AtSpending).goal.map(|_| descent)
}

/// Whether a way wins, leads back, or has a twin that needs no more than it does or than lies there.
fn is_harmless(
    wards: &Wards<'_>,
    descent: &Descent,
    way: u32,
    budget: &mut Budget,
) -> Option<bool> {
    let world = wards.world;
    let (from, to) = (world.way(way).from, world.way(way).to);
    if world.is_goal[to as usize] || descent.dominates(to, from) {
        return Some(true);
    }
    let is_twin = |back: u32| {
        let is_implied = |term: &Term| {
            wards.is_given(back, *term)
                || world.terms(way).contains(term)
                || wards.provides(to, *term)
        };
        [world.way(back).from, world.way(back).to].map(|place| descent.ward(place))
            == [descent.ward(to), descent.ward(from)]
            && world.terms(back).iter().all(is_implied)
    };
    // The two ways through a door follow each other.
    if [way + 1, way.wrapping_sub(1)]
        .into_iter()
        .any(|back| (back as usize) < world.ways.len() && is_twin(back))
    {
        return Some(true);
    }
    let mut tried = 0;
    let has_twin = wards.crossings_from(to).inspect(|_| tried += 1).any(is_twin);
    budget.spend(tried).ok().map(|()| has_twin)
}
