//! A first-in, first-out queue of indices, which holds each at most once.

pub(super) struct Queue {
    /// Its length is a power of two, and always leaves a free slot.
    ring: Vec<usize>,
    pushed: usize,
    popped: usize,
    has: Vec<bool>,
}

impl Queue {
    /// An empty queue for the indices below `count`.
    pub fn of_none(count: usize) -> Self {
        Self { ring: vec![0; (count + 1).next_power_of_two()], pushed: 0, popped: 0, has: vec![false; count] }
    }

    #[inline]
    pub fn push(&mut self, index: usize) {
        self.push_if(true, index);
    }

    /// Takes no branch, because a processor cannot predict which cells a guess will change.
    #[inline]
    pub fn push_if(&mut self, is_wanted: bool, index: usize) {
        let free_slot = self.pushed & (self.ring.len() - 1);
        self.ring[free_slot] = index;
        self.pushed += usize::from(is_wanted & !self.has[index]);
        self.has[index] |= is_wanted;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let index = self.ring[self.popped & (self.ring.len() - 1)];
        self.popped += 1;
        self.has[index] = false;
        Some(index)
    }

    pub fn is_empty(&self) -> bool {
        self.pushed == self.popped
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
