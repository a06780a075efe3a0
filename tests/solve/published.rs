//! Published answers, from the optional folder `../shared/data`. Without it, these tests skip themselves.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::queens;

fn table(name: &str) -> Option<(PathBuf, String)> {
    let path = Path::new("../shared/data").join(name);
    if !path.exists() {
        eprintln!("skipped: there is no {}", path.display());
        return None;
    }
    let text = fs::read_to_string(&path).unwrap();
    Some((path, text))
}

#[test]
fn csplib_instances_get_their_verdicts() {
    let Some((path, text)) = table("csplib/verdicts.tsv") else { return };
    assert!(text.lines().count() > 1);
    for line in text.lines().skip(1) {
        let [name, diagonals, verdict] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("bad row: {line}") };
        let file = path.with_file_name(name);
        let mut arguments = vec!["solve", file.to_str().unwrap()];
        if diagonals != "-" {
            arguments.extend(["--diagonals", diagonals]);
        }
        let run = queens(&arguments);
        assert_eq!(run.code, Some(if verdict == "solvable" { 0 } else { 1 }), "{line}: {run:?}");
    }
}

#[test]
fn first_solutions_are_the_published_ones() {
    let Some((_, text)) = table("first-solutions.txt") else { return };
    assert!(!text.is_empty());
    for line in text.lines() {
        let (size, columns) = line.split_once(": ").unwrap();
        let found = queens(&["solve", size, "--first", "--base", "1", "--format", "columns"]).success();
        assert_eq!(found.trim_end(), columns);
    }
}
