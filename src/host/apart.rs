//! Calling an OpenCL driver from a thread that can be left behind. A compiler cannot be interrupted, and a card may hang.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::{Control, Error};

const POLL_EVERY: Duration = Duration::from_millis(10);

/// Work that is told to stop ends with its launch. It gets this long, so that it seldom outlives its caller.
const TIME_TO_END: Duration = Duration::from_millis(300);

/// The result of `work`, unless `control` stops the wait for it. It is `None` if its thread was refused, or panicked.
pub(crate) fn apart<T: Send + 'static>(
    control: &Control,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>, Error> {
    let (sender, result) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || drop(sender.send(work())));
    loop {
        let stopped = control.check();
        match result.recv_timeout(if stopped.is_ok() { POLL_EVERY } else { TIME_TO_END }) {
            Err(RecvTimeoutError::Timeout) => stopped?,
            result => return Ok(result.ok()),
        }
    }
}

/// Drops objects of the driver, and waits only briefly for that.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn release(objects: impl Send + 'static) {
    let _ = apart(&Control::new().with_timeout(Duration::ZERO), move || drop(objects));
}

#[test]
fn work_that_hangs_is_left_behind() {
    let (control, (_never, hang)) = (Control::new(), mpsc::channel::<()>());
    assert_eq!(apart(&control, || 7), Ok(Some(7)));
    control.cancel();
    assert_eq!(apart(&control, move || hang.recv()), Err(Error::Cancelled));
}
