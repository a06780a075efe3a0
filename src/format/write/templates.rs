//! Formatting many small boards quickly, on any thread.

use super::layout::Layout;
use crate::MAX_SEARCH_SIZE;
use crate::format::Format;

/// The bytes for every square that a queen can take. A board is the pieces of its queens, joined.
///
/// Row 0's pieces begin with the separator between boards and the last row's end the board, so the boards that
/// [`render`](Self::render) makes go straight to [`Writer::write_rendered`](super::Writer::write_rendered).
#[derive(Clone, Debug)]
pub(crate) struct Templates {
    /// The pieces, padded to `stride` bytes, with `MAX_SEARCH_SIZE` to a row.
    padded: Vec<u8>,
    lengths: Vec<[u16; MAX_SEARCH_SIZE]>,
    stride: usize,
    /// If they are so short, the pieces of each two rows joined, with their length in the last byte. Otherwise empty.
    pairs: Vec<[[[u8; 8]; MAX_SEARCH_SIZE]; MAX_SEARCH_SIZE]>,
}

impl Templates {
    pub(super) fn new(layout: &Layout) -> Self {
        // The empty board is one piece, as if it had one row.
        let rows = layout.size.max(1);
        let pieces: Vec<_> = (0..rows * rows).map(|index| make_piece(layout, index / rows, index % rows)).collect();
        let stride = pieces.iter().map(Vec::len).max().unwrap_or(0).next_power_of_two().max(8);
        let (mut padded, mut lengths) = (vec![0; rows * MAX_SEARCH_SIZE * stride], vec![[0; MAX_SEARCH_SIZE]; rows]);
        for (index, piece) in pieces.iter().enumerate() {
            let (row, column) = (index / rows, index % rows);
            padded[(row * MAX_SEARCH_SIZE + column) * stride..][..piece.len()].copy_from_slice(piece);
            lengths[row][column] = piece.len() as u16;
        }
        let mut templates = Templates { padded, lengths, stride, pairs: Vec::new() };
        templates.pairs = templates.join_pairs().unwrap_or_default();
        templates
    }

    /// An odd last row is joined with nothing, whatever the second column.
    fn join_pairs(&self) -> Option<Vec<[[[u8; 8]; MAX_SEARCH_SIZE]; MAX_SEARCH_SIZE]>> {
        let (rows, mut pairs) = (self.lengths.len(), Vec::new());
        for row in (0..rows).step_by(2) {
            let pair = pairs.push_mut([[[0; 8]; MAX_SEARCH_SIZE]; MAX_SEARCH_SIZE]);
            for (upper, lower) in (0..rows * rows).map(|at| (at / rows, at % rows)) {
                let below = if row + 1 < rows { self.piece(row + 1, lower) } else { &[] };
                let (joined, entry) = ([self.piece(row, upper), below].concat(), &mut pair[upper][lower]);
                entry[..7].get_mut(..joined.len())?.copy_from_slice(&joined);
                entry[7] = joined.len() as u8;
            }
        }
        Some(pairs)
    }

    /// The bytes that a queen on this square adds to its board.
    pub fn piece(&self, row: usize, column: usize) -> &[u8] {
        &self.padded[(row * MAX_SEARCH_SIZE + column) * self.stride..][..usize::from(self.lengths[row][column])]
    }

    /// The space that [`render`](Self::render) needs, which may be more than a board takes.
    pub fn room(&self) -> usize {
        self.lengths.len() * self.stride + 8
    }

    /// Writes one board at the start of `out`, which has at least [`room`](Self::room) bytes, and gives its length.
    #[inline]
    pub fn render(&self, columns: &[u8], out: &mut [u8]) -> usize {
        let columns = if columns.is_empty() { &[0] } else { columns };
        match self.stride {
            _ if !self.pairs.is_empty() => self.copy_pairs(columns, out),
            8 => self.copy_padded::<8>(columns, out),
            16 => self.copy_padded::<16>(columns, out),
            32 => self.copy_padded::<32>(columns, out),
            _ => columns.iter().enumerate().fold(0, |length, (row, &column)| {
                let piece = self.piece(row, column.into());
                out[length..][..piece.len()].copy_from_slice(piece);
                length + piece.len()
            }),
        }
    }

    #[inline]
    fn copy_pairs(&self, columns: &[u8], out: &mut [u8]) -> usize {
        let (mut length, (twos, odd)) = (0, columns.as_chunks::<2>());
        let mut copy = |row: usize, upper: u8, lower: u8| {
            let entry = &self.pairs[row][usize::from(upper) % MAX_SEARCH_SIZE][usize::from(lower) % MAX_SEARCH_SIZE];
            out[length..length + 8].copy_from_slice(entry);
            length += usize::from(entry[7]);
        };
        twos.iter().enumerate().for_each(|(row, &[upper, lower])| copy(row, upper, lower));
        odd.iter().for_each(|&last| copy(twos.len(), last, 0));
        length
    }

    /// A copy of fixed length is one instruction. The next piece overwrites the padding.
    #[inline]
    fn copy_padded<const STRIDE: usize>(&self, columns: &[u8], out: &mut [u8]) -> usize {
        let rows = self.padded.as_chunks::<STRIDE>().0.as_chunks::<MAX_SEARCH_SIZE>().0;
        let (mut length, lengths) = (0, &self.lengths[..columns.len()]);
        let mut copy = |pieces: &[[u8; STRIDE]; MAX_SEARCH_SIZE], lengths: &[u16; MAX_SEARCH_SIZE], column: u8| {
            let column = usize::from(column) % MAX_SEARCH_SIZE;
            out[length..length + STRIDE].copy_from_slice(&pieces[column]);
            length += usize::from(lengths[column]);
        };
        // Four rows a step, since the loop would otherwise cost as much as its body.
        let (rows, lengths, columns) =
            (rows[..columns.len()].as_chunks::<4>(), lengths.as_chunks::<4>(), columns.as_chunks::<4>());
        for ((rows, lengths), columns) in rows.0.iter().zip(lengths.0).zip(columns.0) {
            (0..4).for_each(|row| copy(&rows[row], &lengths[row], columns[row]));
        }
        for ((pieces, lengths), &column) in rows.1.iter().zip(lengths.1).zip(columns.1) {
            copy(pieces, lengths, column);
        }
        length
    }
}

fn make_piece(layout: &Layout, row: usize, column: usize) -> Vec<u8> {
    let mut piece = Vec::new();
    if layout.style.format == Format::Svg {
        // A board's place on the sheet is not known yet, so it travels as a leading byte and its columns.
        piece.extend((row == 0).then_some(0));
        piece.extend((layout.size > 0).then_some(column as u8));
        return piece;
    }
    if row == 0 {
        piece.extend_from_slice(layout.framing().separator);
        layout.head(&mut piece);
    }
    if layout.size > 0 {
        layout.row(&mut piece, row, &[column as u32], row > 0);
    }
    if row + 1 >= layout.size {
        layout.tail(&mut piece);
    }
    piece
}
