//! Counts that are killed, interrupted, or out of time or disk.

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use queens::journal::{Error, Job, Shard};
use queens::{Control, Settings, count};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::Folder;
use crate::common::{command, command_after};

fn start(mut command: Command) -> Child {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A count that a shell starts after `setup`.
fn count_after(setup: &str, folder: &Folder, arguments: &[&str]) -> Child {
    start(command_after(setup, &[&["count", "--journal", folder.name()], arguments].concat()))
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

fn wait_for_a_journal(child: &mut Child, folder: &Folder) {
    while folder.text().is_empty() {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_count_killed_at_twenty_random_moments_gives_the_right_total() {
    let total = |size| format!("{}\n", count::published(size).unwrap());
    let (mut random, mut size, mut window) = (SplitMix64::seed_from_u64(6), 17, 200_000);
    let (mut folder, mut done, mut kills, mut kills_here, mut gains) = (Folder::new(), 0.0, 0, 0, 0);
    // Kills that come before the first save prove little, so some must come after one.
    while kills < 20 || gains < 3 {
        let mut child = start(command(&["count", &size.to_string(), "--threads", "2", "--journal", folder.name()]));
        sleep(Duration::from_micros(random.next_u64() % window));
        child.kill().unwrap();
        let ended = child.wait_with_output().unwrap();
        let summary = folder.summary().unwrap();
        assert_eq!(summary.share_confirmed(), 0.0, "saved work was done again");
        if ended.status.code().is_some() {
            assert_eq!(String::from_utf8(ended.stdout).unwrap(), total(size));
            // A machine that finishes so soon needs a larger board.
            size += usize::from(kills_here < 2);
            (folder, done, kills_here) = (Folder::new(), 0.0, 0);
        } else {
            assert!(summary.share_done() >= done);
            if summary.share_done() > done {
                gains += 1;
            } else {
                window += 10_000;
            }
            (done, kills, kills_here) = (summary.share_done(), kills + 1, kills_here + 1);
        }
    }
    assert_eq!(folder.count(&[&size.to_string()]).success(), total(size));
}

#[test]
fn work_is_saved_while_the_count_runs() {
    let folder = Folder::new();
    let mut child = start(command(&["count", "23", "--threads", "1", "--journal", folder.name()]));
    while folder.summary().unwrap().share_done() == 0.0 {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!folder.summary().unwrap().is_complete());
}

#[test]
fn a_cancelled_job_saves_its_work() {
    let (folder, control) = (Folder::new(), Control::new());
    let canceller = control.clone();
    let control = control.on_progress(move |share| {
        if share > 0.3 {
            canceller.cancel();
            // However fast the engine is, it must not finish before the job notices.
            sleep(Duration::from_millis(50));
        }
    });
    let settings = Settings::default().with_control(control);
    let outcome = Job::open(folder.path(), 17, Shard::WHOLE, &settings).unwrap().run(&settings);
    assert!(matches!(outcome, Err(Error::Count(queens::Error::Cancelled))), "{outcome:?}");
    assert!(folder.summary().unwrap().share_done() > 0.2);
    assert_eq!(folder.run(17, 0, 1).total(), Some(95_815_104));
}

#[test]
fn sigint_and_sigterm_exit_with_130_and_nohup_is_respected() {
    for name in ["INT", "TERM"] {
        let folder = Folder::new();
        let mut child = count_after("trap '' HUP", &folder, &["28", "--shard", "1/3", "--threads", "1"]);
        wait_for_a_journal(&mut child, &folder);
        signal(&child, "HUP");
        sleep(Duration::from_millis(200));
        assert_eq!(child.try_wait().unwrap(), None);
        signal(&child, name);
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stdout.len()), (Some(130), 0));
        assert_eq!(folder.summary().unwrap().damage(), []);
    }
}

#[test]
fn a_count_that_runs_out_of_time_saves_its_work() {
    let (folder, mut seconds) = (Folder::new(), 0.2);
    while folder.summary().unwrap().share_done() == 0.0 {
        let run = folder.count(&["24", "--timeout", &seconds.to_string()]);
        assert!(run.code == Some(3) && run.stdout.is_empty() && run.stderr.contains("saved"), "{run:?}");
        seconds *= 2.0;
    }
    assert_eq!(folder.summary().unwrap().damage(), []);
}

/// A library loaded before the C library stands in for a file server that has stopped answering.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_second_interrupt_ends_a_save_that_is_stuck() {
    let (folder, scratch) = (Folder::new(), Folder::new());
    let source = "#[no_mangle] extern \"C\" fn fdatasync(_: i32) -> i32 { loop { std::thread::park() } }";
    scratch.write("stuck.rs", source);
    let mut rustc = Command::new(std::path::Path::new(env!("CARGO")).with_file_name("rustc"));
    assert!(rustc.args(["--crate-type=cdylib", "stuck.rs"]).current_dir(scratch.path()).status().unwrap().success());
    let mut count = command(&["count", "24", "--journal", folder.name()]);
    count.env("LD_PRELOAD", scratch.path().join("libstuck.so"));

    let mut child = start(count);
    wait_for_a_journal(&mut child, &folder);
    signal(&child, "INT");
    sleep(Duration::from_millis(1500));
    assert_eq!(child.try_wait().unwrap(), None, "one interrupt waits for the save");
    signal(&child, "INT");
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("interrupted again"));
}

/// A shell goes on after a command that handles Ctrl-C and exits, so each loop must stop by itself.
#[test]
fn the_loops_in_the_docs_stop_after_an_interrupted_command() {
    let loops = include_str!("../../docs/long-runs.md").lines().filter(|line| line.contains("; do "));
    let loops = Vec::from_iter(loops.filter(|line| !line.contains("& done")));
    assert_eq!(loops.len(), 2);
    for line in loops {
        let script =
            format!("stop() {{ echo started; return 130; }}; queens() {{ stop; }}; rsync() {{ stop; }}; {line}");
        let output = Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), "started\n", "{line}");
    }
}

/// A limit on the size of files stands in for the full disk, which only root could make.
#[test]
fn a_failed_write_stops_the_count_and_it_resumes() {
    // The second count would outlast the tests if the failure did not stop it.
    for (blocks, size) in [(0, "15"), (1, "25")] {
        let folder = Folder::new();
        let ended = count_after(&format!("ulimit -f {blocks}"), &folder, &[size]).wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(ended.stderr).unwrap().starts_with("error: cannot write the journal"));
        assert!(folder.summary().unwrap().damage().iter().all(|damage| damage.only_torn));
        if blocks == 0 {
            assert_eq!(folder.files().len(), 0);
            assert_eq!(folder.count(&[size]).success(), "2279184\n");
        }
    }
}
