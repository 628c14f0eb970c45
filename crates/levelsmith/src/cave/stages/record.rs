//! Turns what a watcher is shown into stages with captions.

use levelsmith_core::{Region, Regions, morphology};

use super::{Making, Pass, Stage, Watcher, figures};
use crate::cave::carve::Carver;
use crate::cave::{Cave, CaveBlueprint, Connect, Method};
use crate::wording::{counted, thousands};
use crate::{Attempt, BitGrid, Level, Point, Rejection};

/// What the stages of carving may take together, and their least and greatest number.
const CARVING_BYTES: u64 = 32 << 20;
const CARVING_STAGES: (u64, u64) = (4, 120);

pub(super) struct Record<'a> {
    cave: &'a Cave,
    blueprint: &'a CaveBlueprint,
    /// The most stages of carving.
    room: u32,
    stages: Vec<Stage>,
    diagram: Option<BitGrid>,
    places: Option<BitGrid>,
    /// The count of carved cells at which growth gets its next stage.
    due: u32,
    kept_regions: u64,
}

impl<'a> Record<'a> {
    pub fn new(cave: &'a Cave, blueprint: &'a CaveBlueprint) -> Self {
        let bytes = size_of_val(BitGrid::new(blueprint.size).words()) as u64;
        let room = (CARVING_BYTES / bytes).clamp(CARVING_STAGES.0, CARVING_STAGES.1) as u32;
        let (stages, diagram, places) = (Vec::new(), None, None);
        Self { cave, blueprint, room, stages, diagram, places, due: 0, kept_regions: 0 }
    }

    /// Makes an attempt, and forgets the one before.
    pub fn attempt(&mut self, attempt: Attempt) -> Result<Level, Rejection> {
        let CaveBlueprint { carver, mask, .. } = self.blueprint;
        (self.stages, self.due) = (Vec::new(), 0);
        if let Carver::Smoothed(smoothed) = carver {
            self.stages = smoothed.retrace(mask.as_ref(), attempt, self.room);
            self.diagram = smoothed.diagram(attempt);
        }
        self.blueprint.make(attempt, self)
    }

    pub fn into_making(mut self, level: Level, discarded: Vec<String>) -> Making {
        figures::count_changes(&mut self.stages);
        if self.cave.connect == Connect::None {
            // Nothing needed them, but they show what connecting would have to do.
            let floor = self.latest().clone();
            self.push_regions(&Regions::of(&floor), floor.clone());
            self.places = Some(floor);
        }
        if self.cave.secrets > 0 {
            let rooms = u64::from(self.cave.secrets);
            let caption =
                format!("The rock hides {}, each behind one door.", counted(rooms, "secret room"));
            self.push_dug(
                Stage::new(Pass::Secrets, caption, (&level).into()).with("secret rooms", rooms),
            );
        }
        self.stages.push(figures::finished(&level, self.cave));
        let places = self.places.map(|places| (places, self.cave.passage_width));
        Making { stages: self.stages, level, discarded, diagram: self.diagram, places }
    }

    fn floor_of(&self, places: &BitGrid) -> BitGrid {
        morphology::covered(places, self.cave.passage_width)
    }

    fn latest(&self) -> &BitGrid {
        &self.stages.last().expect("carving has a stage").floor
    }

    fn push_dug(&mut self, stage: Stage) {
        let dug = figures::only_in(&stage.floor, self.latest()).count();
        self.stages.push(stage.with("dug", dug));
    }

    fn push_fitting(&mut self, floor: &BitGrid) {
        let caption = match (self.cave.passage_width, self.cave.chunk) {
            (1, Some(_)) => "A gate opens on each edge, where the next chunk has its own.".into(),
            (1, None) => "Floor that the mask's walls cut off is filled in.".into(),
            (side, _) => format!("The floor is fitted to a player of {side}x{side} tiles."),
        };
        self.stages.push(Stage::new(Pass::Fitting, caption, floor.clone()));
    }

    fn push_regions(&mut self, regions: &Regions<'_>, floor: BitGrid) {
        let count = u64::from(regions.count());
        let caption = match count {
            0 => "There is no floor, and so no region.".into(),
            1 => "The floor is one region already.".into(),
            _ => format!("The floor is in {}, with no way between them.", counted(count, "region")),
        };
        let largest = regions.largest();
        let largest = self.floor_of(&regions.only(|region| Some(region) == largest));
        let stage = Stage::new(Pass::Regions, caption, floor);
        self.stages.push(stage.with("regions", count).with("largest", largest.count()));
    }

    fn filling_caption(&self, filled: u64) -> String {
        let regions = counted(filled, "region");
        match self.cave.connect {
            Connect::Largest => format!("Only the largest stays: rock fills {regions}."),
            _ if self.cave.secrets > 0 => {
                format!("Rock fills {regions}, too small for a tunnel or set aside for secrets.")
            }
            _ => format!("Rock fills {regions}, too small to be worth a tunnel."),
        }
    }
}

impl Watcher for Record<'_> {
    fn growth(&mut self, carved: u32, target: u32, look: impl FnOnce() -> (BitGrid, Vec<Point>)) {
        if carved < self.due {
            return;
        }
        let step = target.div_ceil(self.room - 1).max(1);
        self.due =
            if carved == target { u32::MAX } else { ((carved / step + 1) * step).min(target) };
        let (mut floor, diggers) = look();
        if let Some(mask) = &self.blueprint.mask {
            floor.merge(&mask.floor, |carved, forced| carved | forced);
        }
        let [done, all] = [carved, target].map(|cells| thousands(cells.into()));
        let stage = if self.cave.method == Method::Diggers {
            let unit = if self.cave.passage_width > 1 { "blocks" } else { "cells" };
            let caption = format!("Diggers carve as they wander: {done} of {all} {unit}.");
            Stage::new(Pass::Digging, caption, floor).with("diggers", diggers.len() as u64)
        } else {
            let caption =
                format!("Particles stick where they touch the cave: {done} of {all} cells.");
            Stage::new(Pass::Growth, caption, floor)
        };
        self.stages.push(Stage { diggers, ..stage });
    }

    fn fates(
        &mut self,
        places: &BitGrid,
        regions: &Regions<'_>,
        is_kept: impl Fn(Region) -> bool + Sync,
    ) {
        self.stages.retain(|stage| stage.pass < Pass::Fitting);
        self.places = Some(places.clone());
        let floor = self.floor_of(places);
        if &floor != self.latest() {
            self.push_fitting(&floor);
        }

        self.push_regions(regions, floor);

        let count = u64::from(regions.count());
        self.kept_regions = (0..regions.count()).filter(|&region| is_kept(region)).count() as u64;
        if self.kept_regions < count {
            let floor = self.floor_of(&regions.only(is_kept));
            let filled = figures::only_in(self.latest(), &floor).count();
            let stage =
                Stage::new(Pass::Filling, self.filling_caption(count - self.kept_regions), floor);
            self.stages.push(stage.with("regions", self.kept_regions).with("filled", filled));
        }
    }

    fn dug(&mut self, pass: Pass, places: &BitGrid) {
        let (name, count, caption) = if pass == Pass::Tunnels {
            let regions = counted(self.kept_regions, "region");
            ("tunnels", self.kept_regions - 1, format!("Short tunnels join {regions} into one."))
        } else {
            let loops = u64::from(self.cave.loops);
            (
                "loops",
                loops,
                format!("Long ways round are cut short by {}.", counted(loops, "loop")),
            )
        };
        if count > 0 {
            self.push_dug(Stage::new(pass, caption, self.floor_of(places)).with(name, count));
        }
    }
}
