//! Guards over time, and the signals that follow from what they do.

use godot::prelude::*;
use levelsmith::stealth::Tile;
use levelsmith::{Error, Point, Result};
use levelsmith_bridge::Guards;

/// As a height: the top of the column.
pub const TOP: i32 = -1;

/// The guards, and what the signals have told of them.
pub struct Patrol {
    pub guards: Guards,
    /// What is left of a millisecond, so that no frame rate slows the clock.
    owed: f64,
    duties: Vec<&'static str>,
    is_seen: bool,
    is_caught: bool,
    is_alarmed: bool,
}

/// A signal, and its arguments.
pub type News = Vec<(&'static str, Vec<Variant>)>;

impl Patrol {
    pub fn new(guards: Guards) -> Self {
        let duties = guards.stances().map(|stance| stance.duty).collect();
        Self { guards, owed: 0.0, duties, is_seen: false, is_caught: false, is_alarmed: false }
    }

    pub fn tile(&self, cell: Vector2i, height: i32) -> Result<Tile> {
        self.guards.tile(Point::new(cell.x, cell.y), (height != TOP).then_some(height))
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        if !(0.0..=86_400.0).contains(&seconds) {
            let refusal = format!("`seconds` is from 0 to 86400, not {seconds}");
            return Err(Error::input(refusal).blaming("seconds"));
        }
        let milliseconds = self.owed + seconds * 1000.0;
        self.owed = milliseconds.fract();
        self.guards.0.tick(milliseconds as u32);
        Ok(())
    }

    pub fn look(&mut self, tile: Tile, news: &mut News) -> Result<()> {
        let hunt = &mut self.guards.0;
        let (witness, captor) = (hunt.witness(tile), hunt.captor(tile));
        witness.map(|_| hunt.report(tile)).transpose()?;
        let number = |guard: usize| vec![(guard as i64).to_variant()];
        match witness {
            Some(guard) if !self.is_seen => news.push(("spotted", number(guard))),
            None if self.is_seen => news.push(("lost", Vec::new())),
            _ => {}
        }
        news.extend(captor.filter(|_| !self.is_caught).map(|guard| ("caught", number(guard))));
        (self.is_seen, self.is_caught) = (witness.is_some(), captor.is_some());
        Ok(())
    }

    pub fn tell_changes(&mut self, news: &mut News) {
        if self.is_alarmed != self.guards.0.is_alarmed() {
            self.is_alarmed ^= true;
            news.push(("alarm_changed", vec![self.is_alarmed.to_variant()]));
        }
        for ((told, guard), number) in self.duties.iter_mut().zip(self.guards.0.guards()).zip(0..) {
            if std::mem::replace(told, guard.duty().name()) != *told {
                news.push(("duty_changed", vec![i64::to_variant(&number), told.to_variant()]));
            }
        }
    }
}
