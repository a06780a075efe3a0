//! A seeded mutation fuzzer. `QUEENS_FUZZ_SECONDS` makes it run for that long, and `QUEENS_FUZZ_SEED` varies it.

use std::time::{Duration, Instant};

use queens::Settings;
use queens::check::Checker;
use queens::format::{Base, Format, Kind, ReadOptions, Reader, Writer, read_problem};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::programs::shapes;
use crate::support::solutions;

const QUICK_CASES: u64 = 20_000;

const SAMPLES: [&str; 13] = [
    "letting n = 8\nletting init = [[4,1],[3,3]]\n",
    "letting n = 4\nletting blocks = [[1,1],\n[2,3],\n]\n",
    "n =  5\nnumdiags =  2\ndiags =  [[4, 1], [2, 0]]\n",
    "Solution 1:\n  0 1 2 3\n0 0 1 0 0\n1 0 0 0 1\n2 1 0 0 0\n3 0 0 1 0\nTotal: 1\n",
    "+---+---+\n| Q |   |\n+---+---+\n|   | x |\n+---+---+\n",
    "-Q--\n----\nQ---\n--Q-\n----\n",
    "id,row0,row1,row2,row3\n1,1,3,0,2\n2,2,0,3,1\n",
    "row,col\n0,1\n1,3\n2,0\n3,2\n",
    "q = array1d(1..4, [2, 4, 1, 3]);\n----------\n==========\n",
    "{\"n\": 2, \"boards\": [[['.','Q'],['Q','.']], []]}",
    "4\n(0,1) (1,3) (2,0) (3,2)\n{0: 1, 1: 3, 2: 0, 3: 2}\n2413\n1\n3\n0\n2\n",
    "4 0100\n3 0001\n2 1000\n1 0010\n  abcd\nA Q .\nB . Q\n",
    "[ ][Q]\n[Q][ ]\n,Q,\nQ,,\n,,Q\n8/8/8/3Q4/1Q6/8/8/8 w - - 0 1\n",
];

const FRAGMENTS: &str = "\n~\n\n~\r~ ~,~;~\t~|~[~]~[]~(~)~{~}~\"~'~:~=~#~/~-~.~Q~x~*~0~1~2~10~-1~a1~z26~♛~·~é~İ~─~\u{1b}[~\u{feff}~\
    999999999~4294967294~4294967295~18446744073709551615~n = 0\n~n = 3\n~init = ~diags = ~<svg~</svg>~data-board=\"";

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    fn sometimes<T: Copy>(&mut self, values: &[T]) -> Option<T> {
        (self.below(4) == 0).then(|| *self.pick(values))
    }

    fn span(&mut self, bytes: &[u8], longest: usize) -> std::ops::Range<usize> {
        let start = self.below(bytes.len() + 1);
        start..bytes.len().min(start + self.below(longest + 1))
    }

    fn mutant(&mut self, samples: &[String], fragments: &[&str]) -> Vec<u8> {
        let mut bytes = if self.below(8) == 0 { Vec::new() } else { self.pick(samples).clone().into_bytes() };
        for _ in 0..1 << self.below(5) {
            let longest = *self.pick(&[0, 1, 1, 4, 40]);
            let (old, other) = (self.span(&bytes, longest), self.pick(samples).as_bytes());
            let new = match self.below(8) {
                0 => vec![self.below(256) as u8],
                1 => other[self.span(other, 60)].to_vec(),
                2 => bytes[old.clone()].repeat(self.below(6)),
                3 => Vec::new(),
                _ => self.pick(fragments).as_bytes().to_vec(),
            };
            bytes.splice(old, new);
        }
        bytes
    }
}

/// Does all that the commands do with a file, and gives the number of its boards.
fn exercise(bytes: &[u8], options: ReadOptions, format: Format, settings: &Settings) -> u64 {
    drop(read_problem(bytes, options));
    let (mut checker, mut writer) = (Checker::all(Some(4)), Writer::for_boards(std::io::sink(), format));
    let mut count = 0;
    for board in Reader::new(bytes, options).flatten() {
        count += 1;
        assert_eq!(board.number(), count);
        assert!(board.queens().chain(board.blocked()).all(|square| square.row.max(square.column) < board.size()));
        if board.size() <= 100 {
            drop(writer.write_board(&board));
        }
        drop(checker.check(board.clone()));
        if let Some(finding) = Checker::each().check(board).unwrap() {
            assert!(!finding.to_string().contains(char::is_control));
            drop(finding.picture(true));
        }
    }
    drop((writer.finish(), checker.finish(settings)));
    count
}

#[test]
fn no_input_makes_the_reader_panic() {
    let variable = |name| std::env::var(name).map_or(0, |value| value.parse().expect(name));
    let end = Instant::now() + Duration::from_secs(variable("QUEENS_FUZZ_SECONDS"));
    let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(variable("QUEENS_FUZZ_SEED")));
    let boards: Vec<_> = solutions(4).collect();
    let samples: Vec<_> = shapes(&boards).into_iter().map(|(.., text)| text).chain(SAMPLES.map(String::from)).collect();
    let (fragments, settings) = (FRAGMENTS.split('~').collect::<Vec<_>>(), Settings::default());
    let (mut cases, mut boards) = (0, 0);
    while cases < QUICK_CASES || Instant::now() < end {
        let (bytes, format) = (dice.mutant(&samples, &fragments), *dice.pick(Format::ALL));
        let options = ReadOptions::default()
            .with_size(dice.sometimes(&[0, 1, 2, 4, queens::MAX_SIZE]))
            .with_base(dice.sometimes(&[Base::Zero, Base::One]))
            .with_kind(dice.sometimes(Kind::ALL))
            .with_diagonals(dice.sometimes(&[0, 1, 9]));
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| exercise(&bytes, options, format, &settings)));
        boards += outcome.unwrap_or_else(|_| panic!("{options:?} on b\"{}\"", bytes.escape_ascii()));
        cases += 1;
    }
    println!("{cases} inputs gave {boards} boards");
    assert!(boards > cases / 10, "the mutants hardly reach the reader's later stages");
}
