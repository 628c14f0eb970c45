use crate::Tile;

/// Tiles by the time at which they are due. Each is listed once at most, so it never has to grow.
#[derive(Debug)]
pub struct Agenda {
    /// A heap of four children to a parent.
    heap: Vec<(u64, Tile)>,
    /// For each tile, 1 + its place in the heap, or 0.
    places: Vec<u32>,
}

impl Agenda {
    pub fn new(tiles: usize) -> Self {
        Self { heap: Vec::with_capacity(tiles), places: vec![0; tiles] }
    }

    pub fn clear(&mut self) {
        self.heap.drain(..).for_each(|(_, tile)| self.places[tile as usize] = 0);
    }

    #[inline(always)]
    pub fn has(&self, tile: Tile) -> bool {
        self.places[tile as usize] != 0
    }

    /// Lists `tile`, unless it is due by then already.
    #[inline(always)]
    pub fn put(&mut self, tile: Tile, due: u64) {
        let mut place = match self.places[tile as usize] as usize {
            0 => {
                self.heap.push((due, tile));
                self.heap.len() - 1
            }
            listed if self.heap[listed - 1].0 <= due => return,
            listed => listed - 1,
        };
        while place > 0 && self.heap[(place - 1) / 4].0 > due {
            self.set(place, self.heap[(place - 1) / 4]);
            place = (place - 1) / 4;
        }
        self.set(place, (due, tile));
    }

    /// Takes the first tile off, if it is due by `time`.
    #[inline(always)]
    pub fn take(&mut self, time: u64) -> Option<(u64, Tile)> {
        let first = *self.heap.first().filter(|first| first.0 <= time)?;
        let last = self.heap.pop()?;
        if !self.heap.is_empty() {
            let mut place = 0;
            loop {
                let mut least = (last.0, place);
                for child in 4 * place + 1..(4 * place + 5).min(self.heap.len()) {
                    let due = self.heap[child].0;
                    least = std::hint::select_unpredictable(due < least.0, (due, child), least);
                }
                if least.1 == place {
                    break;
                }
                self.set(place, self.heap[least.1]);
                place = least.1;
            }
            self.set(place, last);
        }
        self.places[first.1 as usize] = 0;
        Some(first)
    }

    #[inline(always)]
    fn set(&mut self, place: usize, entry: (u64, Tile)) {
        self.heap[place] = entry;
        self.places[entry.1 as usize] = place as u32 + 1;
    }
}

// A derived copy would have no room to spare, and would allocate in a tick.
impl Clone for Agenda {
    fn clone(&self) -> Self {
        Self { heap: crate::roomy_copy(&self.heap), places: self.places.clone() }
    }
}
