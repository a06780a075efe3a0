//! Asking the OpenCL driver for its devices. The driver is a shared library, which the first question loads.

use std::sync::OnceLock;

use opencl3::device::{CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CPU, CL_DEVICE_TYPE_GPU, Device as Handle};
use opencl3::error_codes::ClError;
use opencl3::platform::get_platforms;

use super::description::{Device, DeviceKind, LOCAL_BYTES, Unusable, WORK_GROUP};

pub fn devices() -> Vec<Device> {
    handles().iter().enumerate().map(|(number, &handle)| describe(number, handle)).collect()
}

impl Device {
    pub(crate) fn handle(&self) -> Handle {
        handles()[self.number]
    }
}

/// They are listed once, because a driver that is starting up may tell a second thread that it has none.
fn handles() -> &'static [Handle] {
    static HANDLES: OnceLock<Vec<Handle>> = OnceLock::new();
    HANDLES.get_or_init(|| {
        // One maker's broken driver must not hide the devices of another.
        let platforms = get_platforms().into_iter().flatten();
        platforms.flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL)).flatten().map(Handle::new).collect()
    })
}

fn describe(number: usize, handle: Handle) -> Device {
    let kind = match handle.dev_type().unwrap_or(0) {
        kinds if kinds & CL_DEVICE_TYPE_GPU != 0 => DeviceKind::Gpu,
        kinds if kinds & CL_DEVICE_TYPE_CPU != 0 => DeviceKind::Cpu,
        _ => DeviceKind::Other,
    };
    Device {
        number,
        name: handle.name().unwrap_or_default().trim().to_owned(),
        kind,
        memory: handle.global_mem_size().unwrap_or(0),
        unusable: why_unusable(handle).unwrap_or_else(|error| Some(Unusable::Undescribed(error.0))),
        local_memory: handle.local_mem_size().unwrap_or(0),
        shares_memory: kind == DeviceKind::Cpu || handle.host_unified_memory().unwrap_or(false),
        #[cfg(test)]
        fault: None,
    }
}

fn why_unusable(handle: Handle) -> Result<Option<Unusable>, ClError> {
    let (threads, local_memory) = (handle.max_work_group_size()?, handle.local_mem_size()?);
    // The text begins "OpenCL C major.minor".
    let has_compiler = handle.compiler_available()? && handle.opencl_c_version()?.as_str() >= "OpenCL C 1.2";
    let faults = [
        (!handle.available()?, Unusable::Unavailable),
        (!has_compiler, Unusable::NoCompiler),
        (handle.endian_little()? != cfg!(target_endian = "little"), Unusable::ByteOrder),
        (threads < WORK_GROUP as usize, Unusable::SmallWorkGroups(threads)),
        (local_memory < LOCAL_BYTES, Unusable::LittleLocalMemory(local_memory)),
    ];
    Ok(faults.into_iter().find_map(|(applies, why)| applies.then_some(why)))
}
