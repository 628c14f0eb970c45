//! A rollout as it was first conceived: the whole field is copied and played forward for one path.

use std::rc::Rc;

use levelsmith::stealth::{Arena, Clock, Hunt, Planner, Pose, Situation, Stay, Step, Tile};

/// The moment at which one guard of a hunt decides.
pub struct Decision<'a> {
    pub hunt: &'a Hunt,
    pub guard: usize,
}

impl Decision<'_> {
    pub fn situation(&self) -> Situation<'_, impl Iterator<Item = Stay>> {
        let (hunt, guard) = (self.hunt, &self.hunt.guards()[self.guard]);
        let others = hunt.guards().iter().enumerate().filter(|&(other, _)| other != self.guard);
        Situation {
            field: hunt.field(),
            now: hunt.now(),
            pose: guard.pose(),
            root: guard.next_move().unwrap_or(Step { pose: guard.pose(), arrives: hunt.now() }),
            mover: hunt.mover(),
            comrades: others.flat_map(|(_, guard)| guard.stays()),
        }
    }

    /// The time in the field after one of the planner's paths, or if the guard saw nothing at all.
    pub fn time_left(
        &self,
        planner: &Planner,
        path: Option<usize>,
        mut view: impl FnMut(Pose) -> Rc<[Tile]>,
    ) -> u64 {
        let Situation { field, now, pose, root, comrades, .. } = self.situation();
        let (arena, comrades) = (self.hunt.arena(), comrades.collect::<Vec<_>>());
        let (clock, mut field) = (Clock::new(arena.rules(), now), field.clone());
        for time in (1..=clock.steps).map(|step| now + u64::from(step * clock.stride)) {
            field.advance(clock.stride);
            let own = path.map(|path| {
                let mut steps = [root].into_iter().chain(planner.path(path));
                steps.rfind(|step| step.arrives <= time).map_or(pose, |step| step.pose)
            });
            let others = comrades.iter().filter(|stay| stay.1.contains(&time)).map(|stay| stay.0);
            others.chain(own).for_each(|pose| field.look(&view(pose)));
        }
        arena
            .surface()
            .tiles()
            .filter_map(|tile| field.age(tile))
            .map(|age| clock.strides(age))
            .sum()
    }
}

/// The view from any pose, which is cast only once.
pub fn viewer(arena: &Arena) -> impl FnMut(Pose) -> Rc<[Tile]> {
    let mut views = vec![[const { None }; 4]; arena.surface().tiles().len()];
    move |pose| {
        let cast = || {
            let mut view = Vec::new();
            arena.view(pose, &mut view);
            view.into()
        };
        Rc::clone(views[pose.tile as usize][pose.facing as usize].get_or_insert_with(cast))
    }
}
