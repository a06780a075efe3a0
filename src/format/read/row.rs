//! One row of a grid.

/// The entry `-1`, with which many programs mark a row that has no queen.
pub(super) const NO_QUEEN: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    /// A number at either end, which is a label or a cell. Only the whole grid can tell.
    pub ends: [Option<u32>; 2],
    /// The cells between the ends: `Q`, `x` or `.`.
    pub cells: Vec<u8>,
    /// The character for an empty square, a space if it is left blank, or `None` if the row has none.
    pub filler: Option<u8>,
    /// Whether the row could also be a ruled line, as `----` could.
    pub could_be_rule: bool,
    /// The numbers of a row that could also be a list of columns.
    pub numbers: Option<Vec<u32>>,
}

impl Row {
    /// A row as this program writes it: the path that large files take.
    pub fn plain(text: &[u8]) -> Option<Self> {
        let is_plain = !text.is_empty() && text.iter().all(|byte| matches!(byte, b'.' | b'Q'));
        is_plain.then(|| Row { cells: text.into(), filler: Some(b'.'), ..Row::default() })
    }

    /// The row whose cells are run together in one token or given one to a token. A blank token is an empty square.
    pub fn parse(tokens: &[&str]) -> Option<Self> {
        let filler = tokens.iter().flat_map(|token| token.bytes()).find(|byte| b"._-".contains(byte));
        let zeros = tokens.iter().skip(1).any(|&token| token == "0");
        let mut tokens = if filler.is_some() || zeros { without_blank_ends(tokens) } else { tokens };
        let mut row = Row { filler, ..Row::default() };
        let label = |token: &str| token.parse().ok().filter(|_| token.len() <= 5 && !token.starts_with('+'));
        if let [first, rest @ ..] = tokens
            && !rest.is_empty()
            && let Some(number) = label(first)
        {
            (row.ends[0], tokens) = (Some(number), rest);
        }
        if let [rest @ .., last] = tokens
            && !rest.is_empty()
            && let Some(number) = label(last)
        {
            (row.ends[1], tokens) = (Some(number), rest);
        }
        for token in tokens {
            // A blank among 0s is a value that went missing.
            if (token.len() > 1 && tokens.len() > 1) || (token.is_empty() && zeros) {
                return None;
            }
            for byte in if token.is_empty() { " " } else { token }.bytes() {
                let cell = match byte {
                    b'Q' | b'q' | b'1' => b'Q',
                    b'x' | b'X' | b'*' => b'x',
                    b'.' | b'_' | b'-' | b'0' | b' ' => b'.',
                    _ => return None,
                };
                row.filler = row.filler.or((cell == b'.').then_some(byte));
                row.cells.push(cell);
            }
        }
        Some(row)
    }

    /// A row with a letter for its label, as in `A . Q . .`. From Q on, the letter could be a cell.
    pub fn lettered(tokens: &[&str]) -> Option<Self> {
        let (label, cells) = tokens.split_first()?;
        let is_label = matches!(label.as_bytes(), [b'a'..=b'p' | b'A'..=b'P']);
        Row::parse(cells)
            .filter(|row| is_label && row.width([false; 2]) > 2 && row.ends.iter().all(|&end| end <= Some(1)))
    }

    /// A row such as `4 0100`, which could also be a pair of numbers.
    pub fn labelled_bits(text: &str) -> Option<Self> {
        let tokens: Vec<_> = text.split([' ', '\t', '|']).filter(|token| !token.is_empty()).take(4).collect();
        let ([label, bits] | [label, bits, _]) = tokens[..] else { return None };
        let are_bits = bits.len() >= 4 && label.len() < 4 && bits.bytes().all(|byte| matches!(byte, b'0' | b'1'));
        are_bits.then(|| Row::parse(&tokens))?.filter(|row| row.ends[0].is_some())
    }

    /// The row of numbers that are all 0 or 1, but for labels at the ends. No solution's columns are like that.
    pub fn from_numbers(numbers: &[u32]) -> Option<Self> {
        let [first, middle @ .., last] = numbers else { return None };
        let fits = middle.iter().all(|&number| number <= 1) && (*last <= 1 || last == first) && *first != NO_QUEEN;
        // `2 0 1` is a list of columns, rather than a labelled row of two.
        let fits = fits && (*first <= 1 || numbers.len() > 3);
        fits.then(|| Row {
            ends: [Some(*first), Some(*last)],
            cells: middle.iter().copied().map(digit_cell).collect(),
            filler: Some(b'0'),
            numbers: Some(numbers.to_vec()),
            ..Row::default()
        })
    }

    /// The number of cells, where `labelled` tells which ends are labels.
    pub fn width(&self, labelled: [bool; 2]) -> usize {
        self.cells.len() + (0..2).filter(|&end| self.ends[end].is_some() && !labelled[end]).count()
    }

    /// Every cell, where `labelled` tells which ends are labels.
    pub fn all_cells(&self, labelled: [bool; 2]) -> impl Iterator<Item = u8> {
        let end = |end: usize| self.ends[end].filter(|_| !labelled[end]).map(digit_cell);
        end(0).into_iter().chain(self.cells.iter().copied()).chain(end(1))
    }
}

fn digit_cell(digit: u32) -> u8 {
    if digit == 1 { b'Q' } else { b'.' }
}

pub(super) fn without_blank_ends<'a, 'b>(tokens: &'a [&'b str]) -> &'a [&'b str] {
    let start = tokens.iter().position(|token| !token.is_empty()).unwrap_or(tokens.len());
    let end = tokens.iter().rposition(|token| !token.is_empty()).map_or(start, |last| last + 1);
    &tokens[start..end]
}
