//! Every question on the same structured boards. A search that ran away on one of them would never end.

use queens::count::{self, Engine};
use queens::heatmap::Heatmap;
use queens::list::Listing;
use queens::sample::Sample;
use queens::{Error, MAX_SEARCH_SIZE, Problem, Settings, Solution, Square, solve};

use crate::common::oracle::assert_solves;
use crate::common::structured::{all_solutions, board, random_solution, transposed, trap};

fn columns(solutions: impl Iterator<Item = Result<Solution, Error>>) -> Vec<Vec<u32>> {
    solutions.map(|solution| solution.unwrap().columns().to_vec()).collect()
}

#[track_caller]
fn assert_all_agree(problem: &Problem, expected: &[Vec<u32>], seed: u64) {
    let (settings, size, total) = (&Settings::default(), problem.size(), expected.len() as u128);
    let listing = Listing::new(problem).unwrap();
    assert!(columns(listing.iter(settings)) == expected, "list");
    assert_eq!(listing.write(std::io::sink(), queens::format::Format::Columns, settings).unwrap(), total);
    let skipped = expected.len() * 2 / 3;
    assert!(columns(listing.skip(skipped as u128, settings).unwrap().iter(settings)) == expected[skipped..], "skip");

    let first = solve::first(problem, settings).unwrap();
    assert_eq!(first.as_ref().map(Solution::columns), expected.first().map(Vec::as_slice));
    assert_eq!(count::approximate(problem, None, seed, settings).unwrap().exact, Some(total));
    if size - problem.queens().len() <= MAX_SEARCH_SIZE {
        assert!(count::rough_seconds(Engine::Auto, problem, settings).unwrap() < 3600.0);
        assert_eq!(count::count(problem, settings), Ok(total));
    }
    if size <= MAX_SEARCH_SIZE {
        let sample = Sample::new(problem, 5, seed, settings).unwrap();
        assert_eq!(sample.population(), total);
        let drawn = columns(sample);
        assert!(drawn.len() == if total > 0 { 5 } else { 0 } && drawn.iter().all(|board| expected.contains(board)));
        let mut heat = vec![vec![0; size]; size];
        expected.iter().flat_map(|board| board.iter().enumerate()).for_each(|(row, &at)| heat[row][at as usize] += 1);
        assert!(Heatmap::new(problem, settings).unwrap().rows().eq(heat.iter().map(Vec::as_slice)), "heat map");
    }
}

#[test]
fn boards_that_a_count_of_rows_rules_out() {
    for size in [25, 31, 33, 41] {
        // An odd board has more even rows than odd columns. Three columns, or three rows, cannot share two lines.
        let one_colour = board(size, |row, column| (row + column) % 2 == 1);
        let three_in_two = board(size, |row, column| ![3, 12, 22].contains(&column) || [20, 24].contains(&row));
        let mut crowded = three_in_two.clone();
        crowded.place(Square::new(0, 18)).unwrap();
        for problem in [one_colour, transposed(&three_in_two), three_in_two, crowded] {
            assert_all_agree(&problem, &[], 1);
        }
    }
}

#[test]
fn boards_with_a_few_solutions_among_many_dead_ends() {
    for seed in 0..12 {
        let size = [20, 24, 29, 32, 36, 50][seed as usize % 6];
        let (trap, _) = trap(size, size - [0, 8, 12][seed as usize % 3], seed);
        let (small, planted) = (size.min(18 + seed as usize % 3), random_solution(size, seed));
        let sparse =
            board(size, |row, column| planted[row] == column || (row * size + column + 2).pow(3) % 1009 < 5000 / size);
        let planted = random_solution(small, seed);
        let one_colour = board(small, |row, column| (row + column) % 2 == 1 || planted[row] == column);
        for problem in [transposed(&trap), trap, sparse, one_colour] {
            let expected = all_solutions(&problem);
            assert!(!expected.is_empty());
            assert_all_agree(&problem, &expected, seed);
        }
    }
}

#[test]
fn narrow_last_rows_do_not_hold_up_the_first_boards() {
    // With three columns for two rows, every square is in some solution, and yet most pairs of top queens are in none.
    for (size, narrow) in [(24, &[0, 5][..]), (24, &[0, 2, 5]), (33, &[0, 2, 5])] {
        let (problem, settings) =
            (board(size, |row, column| row < size - 2 || narrow.contains(&column)), Settings::default());
        let boards = columns(Listing::new(&problem).unwrap().with_limit(20).iter(&settings));
        assert_eq!(boards[0], solve::first(&problem, &settings).unwrap().unwrap().columns());
        assert!(boards.len() == 20 && boards.is_sorted_by(|a, b| a < b));
        boards.iter().for_each(|board| assert_solves(&problem, board));
    }
}

#[test]
fn an_estimate_keeps_the_branch_that_looks_hopeless() {
    let settings = Settings::default();
    for seed in 0..3 {
        let (problem, branches) = trap(42, 22, seed);
        let truth = branches.iter().map(|branch| count::count(branch, &settings).unwrap() as f64).sum::<f64>().ln();
        for problem in [transposed(&problem), problem] {
            let found = count::approximate(&problem, Some(0.1), seed, &settings).unwrap();
            assert!(
                found.runs > 0 && (found.ln_count - truth).abs() < found.ln_high - found.ln_low,
                "{found:?}, not {truth}"
            );
        }
    }
}
