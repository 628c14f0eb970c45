use crate::Tile;

/// A move under way, or a pause. One who moves is on the tile that it left until it arrives.
#[derive(Clone, Copy)]
pub struct Stride {
    pub from: Tile,
    pub to: Tile,
    began: u64,
    pub ends: u64,
}

impl Stride {
    /// At rest on `tile`, and free to go on from `time`.
    pub fn rest(tile: Tile, time: u64) -> Self {
        Self { from: tile, to: tile, began: time, ends: time }
    }

    pub fn completed(self) -> Self {
        Self::rest(self.to, self.ends)
    }

    /// The stride that follows this one.
    pub fn then(self, to: Tile, takes: u64) -> Self {
        Self { from: self.to, to, began: self.ends, ends: self.ends + takes }
    }

    /// How much of it is done at `time`, from 0 to 1.
    pub fn progress(self, time: u64) -> f32 {
        (time.saturating_sub(self.began) as f32 / (self.ends - self.began).max(1) as f32).min(1.0)
    }
}
