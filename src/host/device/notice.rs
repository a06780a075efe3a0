//! News of where a count's work is done. None of it changes the result.

use std::fmt;

use super::description::Device;
use super::error::DeviceError;

/// What a [`Control`](crate::Control::on_notice) is told about devices. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// The device has passed its check, and now takes units.
    Started(Device),
    /// A GPU that was not asked for by name is left out.
    LeftOut(DeviceError),
    /// The device failed, with the driver's reason. Its finished units are kept, and the rest are done elsewhere.
    Lost(Device, String),
    /// Some units do not fit the device, so the CPU does them.
    TooSmall(Device),
    /// The limit on memory leaves no room for this device's part of the driver.
    NoMemory(Device),
    /// Devices were asked for, but this work stays on the CPU.
    OnCpu(CpuOnly),
}

/// Work that no device does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CpuOnly {
    /// The backtracking engine, and the plain audit.
    Backtracking,
    /// A count of symmetric solutions.
    Symmetric,
    /// An estimate of a count.
    Approximation,
    /// A partly filled board that a search, row by row, counts far sooner than the colour engine would.
    Search,
    /// A board that is too large for the colour engine, with few free rows.
    LargeBoard,
}

impl Notice {
    /// Whether something went wrong, which a user should hear even when asking for quiet.
    pub fn is_warning(&self) -> bool {
        matches!(self, Notice::LeftOut(_) | Notice::Lost(..))
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Notice::Started(device) => write!(f, "using {device}"),
            Notice::LeftOut(error) => write!(f, "going on without a GPU: {error}"),
            Notice::Lost(device, cause) => {
                write!(f, "{device} failed ({cause}): its finished units are kept, and the rest are done elsewhere")
            }
            Notice::TooSmall(device) => write!(f, "some units do not fit {device}, so the CPU does them"),
            Notice::NoMemory(device) => write!(f, "the limit on memory leaves no room for {device}"),
            Notice::OnCpu(work) => write!(f, "this stays on the CPU: {work}"),
        }
    }
}

impl fmt::Display for CpuOnly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            CpuOnly::Backtracking => "devices do no backtracking",
            CpuOnly::Symmetric => "devices do not count symmetric solutions",
            CpuOnly::Approximation => "devices make only exact counts",
            CpuOnly::Search => "a search counts this board far sooner than the colour engine, which devices run",
            CpuOnly::LargeBoard => "devices take no board above size 32",
        })
    }
}
