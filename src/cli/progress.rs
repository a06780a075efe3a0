//! The progress bar, news of devices, and the warning before long work.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output;
use crate::{Control, Notice, Settings};

const SHOW_AFTER: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const STEPS: u64 = 10_000;

/// Work that takes longer gets a note before it starts.
pub const LONG_SECONDS: f64 = 600.0;

/// For work that the library refuses if it would take a year.
pub fn warn_if_long(seconds: f64, advice: &str) {
    if (LONG_SECONDS..output::YEAR_SECONDS).contains(&seconds) {
        output::tell(format_args!("note: this will take roughly {}; {advice}", output::duration(seconds)));
    }
}

/// Runs `work` with `settings` and `control` put together. On a terminal, a bar shows once it has taken a second.
pub fn with_bar<T>(quiet: bool, settings: Settings, control: Control, work: impl FnOnce(&Settings) -> T) -> T {
    let control = control.on_notice(teller(quiet));
    if quiet || !std::io::stderr().is_terminal() {
        return work(&settings.with_control(control));
    }
    // Workers only store a number, so that drawing never blocks them. Positive floats order as their bits do.
    let done = Arc::new(AtomicU64::new(0));
    let reported = Arc::clone(&done);
    let control = control.on_progress(move |share| {
        reported.fetch_max(share.abs().to_bits(), Relaxed);
    });
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // The work can do without a bar, if the system refuses the thread.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || draw(&done, &finished));
        let _running = running;
        work(&settings.with_control(control))
    })
}

/// Tells each notice once, though work in several steps repeats them.
fn teller(quiet: bool) -> impl Fn(&Notice) {
    let told = Mutex::new(HashSet::new());
    move |notice| {
        let line = format!("{}: {notice}", if notice.is_warning() { "warning" } else { "note" });
        if (notice.is_warning() || !quiet) && told.lock().is_ok_and(|mut told| told.insert(line.clone())) {
            output::tell(line);
        }
    }
}

fn draw(done: &AtomicU64, finished: &mpsc::Receiver<()>) {
    let start = Instant::now();
    let still_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !still_running_after(SHOW_AFTER) {
        return;
    }
    let style = ProgressStyle::with_template("{bar:30} {msg}").expect("the template is valid");
    let bar = ProgressBar::new(STEPS).with_style(style);
    loop {
        let (share, elapsed) = (f64::from_bits(done.load(Relaxed)), start.elapsed().as_secs_f64());
        bar.set_message(if share > 0.0 {
            format!("{:.1}%, about {} left", 100.0 * share, output::duration(elapsed * (1.0 - share) / share))
        } else {
            format!("{} so far", output::duration(elapsed))
        });
        bar.set_position((share * STEPS as f64) as u64);
        if !still_running_after(REDRAW_EVERY) {
            return bar.finish_and_clear();
        }
    }
}
