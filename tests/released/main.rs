//! Replays what released builds printed. docs/architecture.md says what the promise covers.
//!
//! A transcript is a list of steps, which share one working folder:
//!
//! ```text
//! $ queens check -          the arguments
//! < "1 3 0 2\n"             standard input as a JSON string, if there is any
//! ok: 1 solution of size 4  standard output, in which … stands for a number that may vary
//! [exit 0]
//! ```

#[path = "../common/mod.rs"]
mod common;

fn replay(transcript: &str) {
    let folder = tempfile::tempdir().unwrap();
    let steps: Vec<_> = transcript.split("$ queens").skip(1).collect();
    assert!(steps.len() > 100);
    for step in steps {
        let (arguments, rest) = step.split_once('\n').unwrap();
        let (input, expected) = match rest.strip_prefix("< ").and_then(|rest| rest.split_once('\n')) {
            Some((input, expected)) => (serde_json::from_str(input).unwrap(), expected),
            None => (String::new(), rest),
        };
        let mut command = common::command(&Vec::from_iter(arguments.split_whitespace()));
        let run = common::run(command.current_dir(folder.path()).env("NO_COLOR", "1"), input.as_bytes());
        let found = format!("{}[exit {}]\n", run.stdout, run.code.unwrap());
        assert!(matches(expected, &found), "queens{arguments}\nreleased:\n{expected}\nnow:\n{found}{}", run.stderr);
    }
}

fn matches(expected: &str, found: &str) -> bool {
    let Some((start, rest)) = expected.split_once('…') else { return expected == found };
    found.strip_prefix(start).is_some_and(|found| {
        found.starts_with(|c: char| c.is_ascii_digit())
            && matches(rest, found.trim_start_matches(|c: char| c.is_ascii_digit() || ".e-".contains(c)))
    })
}

#[test]
fn the_commands_of_96773ae_give_what_they_gave() {
    replay(include_str!("96773ae.txt"));
}

#[test]
fn only_the_marked_numbers_may_vary() {
    assert!(matches("{\"seconds\":…}", "{\"seconds\":1.5e-3}"));
    for found in ["{\"seconds\":}", "{\"seconds\":null}", "{\"time\":1}", "{\"seconds\":1}\n"] {
        assert!(!matches("{\"seconds\":…}", found), "{found}");
    }
}
