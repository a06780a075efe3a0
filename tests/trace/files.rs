//! The page replaces a file only with a whole page, and never its own input.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::common::{Run, command_after, run};

const PROBLEM: &str = ".Q..\n....\n....\n....\n";

fn trace(folder: &Path, setup: &str, words: &str) -> Run {
    run(command_after(setup, &Vec::from_iter(["trace"].into_iter().chain(words.split(' ')))).current_dir(folder), b"")
}

#[test]
fn an_input_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("b.txt"), PROBLEM).unwrap();
    symlink("b.txt", path("soft")).and(fs::hard_link(path("b.txt"), path("hard"))).unwrap();
    for words in ["b.txt --html b.txt", "b.txt --html ./soft", "hard --html b.txt", "- --html b.txt"] {
        trace(folder.path(), "exec <b.txt", words).refused(&["holds the problem"]);
        assert_eq!(fs::read_to_string(path("b.txt")).unwrap(), PROBLEM);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_a_good_one_keeps_its_link_and_mode() {
    let folder = tempfile::tempdir().unwrap();
    let (old, link) = (folder.path().join("old"), folder.path().join("page.html"));
    fs::write(&old, "before").and(fs::set_permissions(&old, PermissionsExt::from_mode(0o640))).unwrap();
    symlink("old", &link).unwrap();
    trace(folder.path(), "trap '' XFSZ; ulimit -f 8", "4 --html page.html").refused(&["cannot write"]);
    assert_eq!((fs::read_to_string(&old).unwrap().as_str(), folder.path().read_dir().unwrap().count()), ("before", 2));

    trace(folder.path(), ":", "4 --html page.html").success();
    assert!(link.is_symlink() && fs::read_to_string(&old).unwrap().trim_end().ends_with("</html>"));
    assert_eq!(old.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::remove_file(&old).unwrap();
    trace(folder.path(), ":", "4 --html page.html").success();
    assert!(link.is_symlink() && old.is_file());
    assert!(trace(folder.path(), ":", "4 --html /dev/stdout").success().trim_end().ends_with("</html>"));
}
