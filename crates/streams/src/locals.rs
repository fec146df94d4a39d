//! A stream names a local by how recently it was used. That repeats between functions, where its index does not.

/// No browser lets a function have more.
const MOST_LOCALS: usize = 50_000;

/// One function's locals, the latest used first. Those not yet used follow in their own order.
#[derive(Default)]
pub struct RecentLocals(Vec<u32>);

impl RecentLocals {
    /// Uses the local at this rank, and returns its index.
    pub fn use_rank(&mut self, rank: u32) -> Option<u32> {
        let rank = usize::try_from(rank).ok().filter(|&rank| rank < MOST_LOCALS)?;
        while self.0.len() <= rank {
            self.0.push(self.0.len().try_into().ok()?);
        }
        let local = *self.0.get(rank)?;
        // It goes to the front, and each local before it moves back by one.
        self.0.iter_mut().take(rank + 1).fold(local, |carried, place| std::mem::replace(place, carried));
        Some(local)
    }

    /// Uses the local with this index, and returns the rank that it had.
    #[cfg(feature = "sort")]
    pub fn use_index(&mut self, local: u32) -> Option<u32> {
        let rank = (0..).zip(&self.0).find(|(_, known)| **known == local).map_or(local, |(rank, _)| rank);
        self.use_rank(rank).map(|_| rank)
    }
}
