//! A dungeon without positions: rooms, what lies in them, and what the ways between them need.

use crate::level::{Need, SwitchState};

/// Rooms and the directed ways between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoomGraph {
    /// The rooms.
    pub rooms: Vec<GraphRoom>,
    /// The ways. One that can be passed in both directions is here twice.
    pub edges: Vec<GraphEdge>,
    /// The items that the player holds from the start.
    pub brought: Vec<String>,
}

/// A room of a [`RoomGraph`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphRoom {
    /// What its file calls it.
    pub name: String,
    /// Whether the player may begin here.
    pub is_start: bool,
    /// Whether entering it wins.
    pub is_goal: bool,
    /// The items in it.
    pub items: Vec<String>,
    /// The switches in it, which may be flipped any number of times.
    pub switches: Vec<String>,
    /// Its other marks, which have no bearing on play.
    pub scenery: Vec<String>,
}

/// A way of a [`RoomGraph`], in one direction.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphEdge {
    /// The place in `rooms` of the room that it leaves.
    pub from: u32,
    /// That of the room that it enters.
    pub to: u32,
    /// All that must be held to pass. What is spent is one lock for all edges between the two
    /// rooms that spend the same.
    pub needs: Vec<Need>,
    /// The state of a switch in which alone it is open.
    pub when: Option<SwitchState>,
}
