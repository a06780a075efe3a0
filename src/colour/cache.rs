//! A thread's store of indexes, or of streams, within a budget of memory.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Instant;

use crate::Error;

/// What a cache has made, for the estimate.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Made {
    pub items: usize,
    pub bytes: usize,
    pub largest: usize,
    pub seconds: f64,
}

pub(super) trait Held {
    fn bytes(&self) -> usize;
}

pub(super) struct Cache<K, V> {
    items: HashMap<K, V>,
    budget: usize,
    held: usize,
    pub made: Made,
}

impl<K: Hash + Eq + Copy, V: Held> Cache<K, V> {
    /// A cache that holds about `budget` bytes, or one item if that is larger.
    pub fn new(budget: usize) -> Self {
        Cache { items: HashMap::new(), budget, held: 0, made: Made::default() }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.held = 0;
    }

    /// Frees an item that is too large for the budget, before something else as large is made.
    pub fn keep_to_budget(&mut self) {
        if self.held > self.budget {
            self.clear();
        }
    }

    pub fn get(&mut self, key: K, make: impl FnOnce() -> Result<V, Error>) -> Result<&V, Error> {
        if !self.items.contains_key(&key) {
            // Items are used in a cycle, so once they outgrow the budget none would stay until its next use.
            if self.held + self.made.largest > self.budget {
                self.clear();
            }
            let start = Instant::now();
            let item = make()?;
            self.held += item.bytes();
            self.made = Made {
                items: self.made.items + 1,
                bytes: self.made.bytes + item.bytes(),
                largest: self.made.largest.max(item.bytes()),
                seconds: self.made.seconds + start.elapsed().as_secs_f64(),
            };
            self.items.insert(key, item);
        }
        Ok(&self.items[&key])
    }
}
