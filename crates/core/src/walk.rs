/// A play as a picture shows it. A `Spot` is a tile of a level, or the number of a graph's room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk<Spot> {
    /// Whether it ends where the goal can no longer be reached. If not, it wins.
    pub is_trap: bool,
    /// Every spot passed, from the start on. Tiles follow side by side, except across a link.
    pub trail: Vec<Spot>,
    /// What is done on the way, in order: the place in `trail`, and a few words.
    pub deeds: Vec<(usize, String)>,
    /// The doors that stay shut after a trap; in a graph, the rooms behind them.
    pub barred: Vec<Spot>,
}
