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

/// The open squares of boards that between them hold every least solution, and few others, in order.
///
/// The eight images begin with the distances of the four edge queens from the corners. So in a least solution no
/// edge queen is nearer to a corner than the top row's is to the left one.
pub(crate) fn boards_of_least(size: usize) -> impl Iterator<Item = Vec<u32>> {
    (0..size.div_ceil(2)).map(move |first| {
        let last = size - 1;
        let far_enough = |place| (first..=last - first).contains(&place);
        let is_open = |row, column| match row {
            0 => column == first,
            _ => (row != last || far_enough(column)) && ((column != 0 && column != last) || far_enough(row)),
        };
        (0..size).map(|row| (0..size).filter(|&column| is_open(row, column)).map(|c| 1u32 << c).sum()).collect()
    })
}
