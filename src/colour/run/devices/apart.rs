//! Calling the driver from a thread that can be left behind. A compiler cannot be interrupted, and a card may hang.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::Control;
use crate::colour::gpu::Stop;

const POLL_EVERY: Duration = Duration::from_millis(10);

/// Work that is told to stop ends with its launch. It gets this long, so that it seldom outlives its caller.
const TIME_TO_END: Duration = Duration::from_millis(300);

/// The result of `work`, unless `control` stops the wait for it.
pub fn apart<T: Send + 'static>(
    control: &Control,
    work: impl FnOnce() -> Result<T, Stop> + Send + 'static,
) -> Result<T, Stop> {
    let (sender, result) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work()))).map_err(|error| Stop::Failed(error.to_string()))?;
    loop {
        let stopped = control.check();
        match result.recv_timeout(if stopped.is_ok() { POLL_EVERY } else { TIME_TO_END }) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => stopped?,
            Err(RecvTimeoutError::Disconnected) => return Err(Stop::Failed("its thread panicked".into())),
        }
    }
}

#[test]
fn work_that_hangs_is_left_behind() {
    let (control, (_never, hang)) = (Control::new(), mpsc::channel::<()>());
    assert!(matches!(apart(&control, || Ok(7)), Ok(7)));
    control.cancel();
    assert!(matches!(apart(&control, move || Ok(hang.recv())), Err(Stop::Host(crate::Error::Cancelled))));
}
