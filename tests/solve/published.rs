//! Published answers that are not ours to ship. `.ci/run quick` runs these tests if it finds their data. By hand:
//!
//! ```sh
//! QUEENS_DATA=FOLDER cargo test --test solve -- --ignored
//! ```

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use queens::format::{ReadOptions, read_problem};

use crate::common::queens;

fn table(name: &str) -> (PathBuf, String) {
    let path = PathBuf::from(std::env::var_os("QUEENS_DATA").expect("QUEENS_DATA names the folder")).join(name);
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    assert!(text.lines().count() > 1, "{path:?} is empty");
    (path, text)
}

#[test]
#[ignore = "needs csplib/verdicts.tsv and its instances under QUEENS_DATA"]
fn csplib_instances_are_read_whole_and_get_their_verdicts() {
    let (path, text) = table("csplib/verdicts.tsv");
    for line in text.lines().skip(1) {
        let [name, diagonals, verdict] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("bad row: {line}") };
        let file = path.with_file_name(name);
        let text = fs::read_to_string(&file).unwrap();
        let (problem, notes) = read_problem(text.as_bytes(), ReadOptions::default()).unwrap();
        let pairs: HashSet<_> = text.split('[').skip(2).filter_map(|pair| pair.split(']').next()).collect();
        let constraints = problem.queens().len() + problem.blocked().len() + problem.excluded().len();
        assert_eq!((constraints, notes.len()), (pairs.len(), 0), "{name}");

        let mut arguments = vec!["solve", file.to_str().unwrap()];
        if diagonals != "-" {
            arguments.extend(["--diagonals", diagonals]);
        }
        let run = queens(&arguments);
        assert_eq!(run.code, Some(if verdict == "solvable" { 0 } else { 1 }), "{line}: {run:?}");
    }
}

#[test]
#[ignore = "needs first-solutions.txt under QUEENS_DATA, with lines such as `4: 2 4 1 3`"]
fn first_solutions_are_the_published_ones() {
    for line in table("first-solutions.txt").1.lines() {
        let (size, columns) = line.split_once(": ").unwrap();
        let found = queens(&["solve", size, "--first", "--base", "1", "--format", "columns"]).success();
        assert_eq!(found.trim_end(), columns);
    }
}
