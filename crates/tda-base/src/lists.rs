//! Adjacency lists, for any graph or incidence relation that is built once.

/// Lists of items, one for each key, in one allocation.
///
/// ```
/// let lists = tda_base::Lists::group(3, [(2, 'a'), (0, 'b'), (2, 'c')].into_iter());
/// assert_eq!([lists.of(0), lists.of(1), lists.of(2)], [&['b'][..], &[], &['a', 'c']]);
/// ```
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Groups `(key, item)` by keys below `len`, keeping their order.
    pub fn group(len: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; len + 2];
        entries.clone().for_each(|(key, _)| starts[key + 2] += 1);
        (2..len + 2).for_each(|key| starts[key] += starts[key - 1]);
        let mut items = vec![T::default(); starts[len + 1]];
        entries.for_each(|(key, item)| {
            items[starts[key + 1]] = item;
            starts[key + 1] += 1;
        });
        Self { starts, items }
    }

    /// The items of one key.
    #[inline]
    pub fn of(&self, key: usize) -> &[T] {
        &self.items[self.starts[key]..self.starts[key + 1]]
    }

    /// The items of one key, to reorder or change.
    #[inline]
    pub fn of_mut(&mut self, key: usize) -> &mut [T] {
        &mut self.items[self.starts[key]..self.starts[key + 1]]
    }
}
