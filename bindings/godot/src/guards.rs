//! `LevelsmithGuards`: a node that runs a level's guards, moves its children with them, and watches
//! for an intruder.

use godot::global::Error as Code;
use godot::prelude::*;
use levelsmith::{Error, Result};
use levelsmith_bridge::{Guards, Stance};

use crate::failure::{attempt, code};
use crate::level::LevelsmithLevel;
use crate::patrol::{Patrol, TOP};
use crate::values::{self, Options};

#[derive(GodotClass)]
#[class(init, base = Node2D)]
struct LevelsmithGuards {
    base: Base<Node2D>,
    /// The pixels of a tile.
    #[export]
    #[init(val = Vector2::new(32.0, 32.0))]
    tile_size: Vector2,
    /// Whom the guards look for after each step.
    #[export]
    #[var(get = get_intruder, set = set_intruder)]
    intruder: PhantomVar<Option<Gd<Node2D>>>,
    /// It may be freed at any time.
    intruder_id: Option<InstanceId>,
    patrol: Option<Patrol>,
}

impl LevelsmithGuards {
    fn guards(&self) -> Result<&Guards> {
        self.patrol.as_ref().map(|patrol| &patrol.guards).ok_or_else(not_begun)
    }

    /// Signals come last, and with the node not borrowed, so their receivers may do anything to it.
    fn change(mut this: Gd<Self>, job: impl FnOnce(&mut Patrol) -> Result<()>) -> Code {
        let outcome = code(Code::ERR_INVALID_PARAMETER, || {
            job(this.bind_mut().patrol.as_mut().ok_or_else(not_begun)?)
        });
        let (places, bodies) = (this.bind().places(), this.get_children());
        let bodies = bodies.iter_shared().filter(|child| !child.is_queued_for_deletion());
        let bodies = bodies.filter_map(|child| child.try_cast::<Node2D>().ok());
        bodies.zip(places).for_each(|(mut body, place)| body.set_position(place));
        while this.is_instance_valid() {
            let news = this.bind_mut().patrol.as_mut().and_then(Patrol::next_news);
            let Some((signal, arguments)) = news else { break };
            this.emit_signal(signal, &arguments);
        }
        outcome
    }

    fn place(&self, stance: Stance) -> Vector2 {
        Vector2::new(stance.x + 0.5, stance.y + 0.5) * self.tile_size
    }

    fn places(&self) -> Vec<Vector2> {
        let stances = self.patrol.iter().flat_map(|patrol| patrol.guards.stances());
        stances.map(|stance| self.place(stance)).collect()
    }

    fn intruder_cell(&self) -> Option<Vector2i> {
        let intruder = self.get_intruder().filter(|node| node.is_inside_tree())?;
        let place = self.base().to_local(intruder.get_global_position());
        Some((place / self.tile_size).floor().cast_int())
    }
}

fn not_begun() -> Error {
    Error::input("there are no guards yet").with_help("call `begin` with a level")
}

#[godot_api]
impl INode2D for LevelsmithGuards {
    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, seconds: f64) {
        if this.bind().patrol.is_some() {
            Self::advance(this, seconds);
        }
    }
}

#[godot_api]
impl LevelsmithGuards {
    #[signal]
    fn spotted(guard: i64);

    #[signal]
    fn lost();

    #[signal]
    fn caught(guard: i64);

    #[signal]
    fn alarm_changed(is_alarmed: bool);

    #[signal]
    fn duty_changed(guard: i64, duty: GString);

    #[func]
    fn get_intruder(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.intruder_id?).ok()
    }

    #[func]
    fn set_intruder(&mut self, intruder: Option<Gd<Node2D>>) {
        self.intruder_id = intruder.map(|node| node.instance_id());
    }

    #[func(gd_self)]
    fn begin(
        this: Gd<Self>,
        level: Option<Gd<LevelsmithLevel>>,
        seed: Variant,
        #[opt(default = Options::default())] settings: Options,
    ) -> Code {
        let begun = code(Code::ERR_INVALID_PARAMETER, || {
            let level = level.ok_or_else(|| Error::input("the level is null").blaming("level"))?;
            let guards =
                Guards::new(&level.bind().level, &settings.settings()?, values::seed(&seed)?)?;
            let patrol = Patrol::new(guards, this.bind().patrol.as_ref());
            this.clone().bind_mut().patrol = Some(patrol);
            Ok(())
        });
        if begun == Code::OK { Self::change(this, |_| Ok(())) } else { begun }
    }

    #[func(gd_self)]
    fn advance(this: Gd<Self>, seconds: f64) -> Code {
        let cell = this.bind().intruder_cell();
        Self::change(this, |patrol| patrol.advance(seconds).and_then(|()| patrol.follow(cell)))
    }

    #[func(gd_self)]
    fn look_for(this: Gd<Self>, cell: Vector2i, #[opt(default = TOP)] height: i32) -> Code {
        Self::change(this, |patrol| patrol.look(patrol.tile(cell, height)?))
    }

    #[func(gd_self)]
    fn report(this: Gd<Self>, cell: Vector2i, #[opt(default = TOP)] height: i32) -> Code {
        Self::change(this, |patrol| {
            patrol.tile(cell, height).and_then(|tile| patrol.guards.0.report(tile))
        })
    }

    #[func]
    fn is_alarmed(&self) -> bool {
        self.patrol.as_ref().is_some_and(|patrol| patrol.guards.0.is_alarmed())
    }

    #[func]
    fn get_guards(&self) -> Array<VarDictionary> {
        let describe = |stance: Stance| {
            let step = stance.facing.step();
            vdict! {
                "position": self.place(stance),
                "place": Vector3::new(stance.x, stance.y, stance.z),
                "facing": Vector2i::new(step.x, step.y),
                "duty": stance.duty,
            }
        };
        self.patrol.iter().flat_map(|patrol| patrol.guards.stances()).map(describe).collect()
    }

    #[func]
    fn get_sight(&self) -> PackedByteArray {
        attempt(|| {
            let mut cells = vec![0; self.guards()?.size().area() as usize];
            self.guards()?.write_sight(&mut cells).map(|()| cells.into())
        })
    }

    #[func]
    fn get_field(&self) -> PackedFloat32Array {
        attempt(|| {
            let mut cells = vec![0.0; self.guards()?.size().area() as usize];
            self.guards()?.write_field(&mut cells).map(|()| cells.into())
        })
    }
}
