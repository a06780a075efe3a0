//! The eight symmetries of the board.

/// Whether the solution with these columns is the least, lexicographically, of its eight images.
pub(crate) fn is_least(columns: &[u8]) -> bool {
    let last = columns.len().saturating_sub(1) as u8;
    let mut transposed = [0; crate::MAX_SEARCH_SIZE];
    for (row, &column) in columns.iter().enumerate() {
        transposed[usize::from(column)] = row as u8;
    }
    let own = || columns.iter().copied();
    [columns, &transposed[..columns.len()]].into_iter().all(|image| {
        let (upright, mirror) = (image.iter().copied(), |column| last - column);
        own().le(upright.clone())
            && own().le(upright.clone().rev())
            && own().le(upright.clone().map(mirror))
            && own().le(upright.rev().map(mirror))
    })
}
