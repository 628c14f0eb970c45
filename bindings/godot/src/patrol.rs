//! Guards over time, and the signals that follow from what they do.

use std::collections::VecDeque;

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
    news: VecDeque<News>,
    is_followed: bool,
    is_seen: bool,
    is_caught: bool,
    is_alarmed: bool,
}

/// A signal, and its arguments.
pub type News = (&'static str, Vec<Variant>);

impl Patrol {
    /// An alarm that the `former` patrol told of is called off.
    pub fn new(guards: Guards, former: Option<&Self>) -> Self {
        let duties = guards.stances().map(|stance| stance.duty).collect();
        Self {
            guards,
            owed: 0.0,
            duties,
            news: VecDeque::new(),
            is_followed: false,
            is_seen: false,
            is_caught: false,
            is_alarmed: former.is_some_and(|former| former.is_alarmed),
        }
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

    pub fn look(&mut self, tile: Tile) -> Result<()> {
        let hunt = &mut self.guards.0;
        let (witness, captor) = (hunt.witness(tile), hunt.captor(tile));
        witness.map(|_| hunt.report(tile)).transpose()?;
        self.notice(witness, captor);
        Ok(())
    }

    /// Looks for the node's own intruder. One that is gone, in a wall or off the map is hidden.
    pub fn follow(&mut self, cell: Option<Vector2i>) -> Result<()> {
        let tile = cell.and_then(|cell| self.tile(cell, TOP).ok());
        // Only once, since a game without such an intruder calls `look` itself.
        if std::mem::replace(&mut self.is_followed, tile.is_some()) && tile.is_none() {
            self.notice(None, None);
        }
        tile.map_or(Ok(()), |tile| self.look(tile))
    }

    fn notice(&mut self, witness: Option<usize>, captor: Option<usize>) {
        let number = |guard: usize| vec![(guard as i64).to_variant()];
        match witness {
            Some(guard) if !self.is_seen => self.news.push_back(("spotted", number(guard))),
            None if self.is_seen => self.news.push_back(("lost", Vec::new())),
            _ => {}
        }
        self.news.extend(captor.filter(|_| !self.is_caught).map(|guard| ("caught", number(guard))));
        (self.is_seen, self.is_caught) = (witness.is_some(), captor.is_some());
    }

    /// One at a time, so that each is still true after what the last one's receivers did.
    pub fn next_news(&mut self) -> Option<News> {
        if let Some(news) = self.news.pop_front() {
            return Some(news);
        }
        if self.is_alarmed != self.guards.0.is_alarmed() {
            self.is_alarmed ^= true;
            return Some(("alarm_changed", vec![self.is_alarmed.to_variant()]));
        }
        let duties = self.guards.0.guards().iter().map(|guard| guard.duty().name());
        let mut duties = self.duties.iter_mut().zip(duties).zip(0_i64..);
        let ((told, duty), number) = duties.find(|((told, duty), _)| **told != *duty)?;
        *told = duty;
        Some(("duty_changed", vec![number.to_variant(), duty.to_variant()]))
    }
}
