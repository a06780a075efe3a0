//! The calls to the OpenCL driver: a built program, and a queue with its buffers. Each call has ended when it returns.
#![expect(unsafe_code, reason = "it calls the driver")]

use std::collections::HashMap;
use std::ptr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytemuck::Pod;
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::CL_DEVICE_TYPE_CPU;
use opencl3::error_codes::{CL_INVALID_BUFFER_SIZE, CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, ClError};
use opencl3::event::Event;
use opencl3::kernel::Kernel;
use opencl3::memory::{Buffer, CL_MEM_READ_WRITE, ClMem};
use opencl3::types::CL_BLOCKING;

use super::handle::Handle;
use super::pace::Pace;
use super::tasks::{self, GROUP};
use super::widths::Widths;
use crate::host::narrow::narrow;
use crate::{Control, Device, Error};

/// A desktop resets a card after a launch of about 2 seconds. This leaves room for one that is far slower than foreseen.
const SLICE_TIME: Duration = Duration::from_millis(40);

/// A slice of fewer work-groups would leave a compute unit idle, and be no quicker.
const GROUPS_A_COMPUTE_UNIT: u32 = 4;

/// Why a device gave no values.
#[derive(Debug)]
pub enum Stop {
    /// The work is too large for its memory or its counters. Less may fit.
    NoRoom,
    /// With the driver's reason.
    Failed(String),
    /// The host stopped it, or has an error of its own.
    Host(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Host(error)
    }
}

impl From<ClError> for Stop {
    fn from(error: ClError) -> Stop {
        match error.0 {
            CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_INVALID_BUFFER_SIZE | CL_OUT_OF_HOST_MEMORY => Stop::NoRoom,
            _ => Stop::Failed(error.to_string()),
        }
    }
}

/// The kernels, built for one device.
pub struct Program {
    program: Handle<opencl3::program::Program>,
    context: Handle<Context>,
    pub compute_units: u32,
    largest_buffer: u64,
    widths: Option<Widths>,
    #[cfg(test)]
    pub plant: super::plant::Plant,
}

impl Program {
    pub fn build(device: &Device) -> Result<Program, Stop> {
        let handle = device.handle();
        let (context, source) = (Handle::new(Context::from_device(&handle)?), tasks::source(device.local_memory));
        let program = opencl3::program::Program::create_and_build_from_source(&context, &source, "-cl-std=CL1.2 -w");
        Ok(Program {
            program: Handle::new(program.map_err(Stop::Failed)?),
            context,
            compute_units: handle.max_compute_units()?.max(1),
            largest_buffer: handle.max_mem_alloc_size()?,
            widths: (handle.dev_type()? & CL_DEVICE_TYPE_CPU != 0).then(Widths::default),
            #[cfg(test)]
            plant: super::plant::Plant::new(device.fault),
        })
    }
}

/// The buffers of a queue.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Store {
    Tasks,
    Starts,
    Numbers,
    Images,
    Columns,
    Pieces,
    /// The shorter pieces that those are made from, and later their cells or their sorted copies.
    Spare,
    Counters,
    Summaries,
    Tables(usize),
    Sums,
}

/// Hands out places in a buffer, one after another.
#[derive(Default)]
pub struct Places(u32);

impl Places {
    /// The kernels add places and lengths in 32 bits, so this much keeps every sum from wrapping.
    const MOST: u64 = 1 << 31;

    /// The first of so many new places.
    pub fn take(&mut self, length: impl Into<u64>) -> Result<u32, Stop> {
        let end = u64::from(self.0) + length.into();
        if end > Self::MOST { Err(Stop::NoRoom) } else { Ok(std::mem::replace(&mut self.0, narrow(end))) }
    }

    pub fn taken(&self) -> u32 {
        self.0
    }
}

pub struct Queue {
    /// With their sizes in bytes.
    buffers: HashMap<Store, (Handle<Buffer<u8>>, u64)>,
    kernels: HashMap<&'static str, Handle<Kernel>>,
    queue: Handle<CommandQueue>,
    program: Arc<Program>,
    /// The most bytes in all the buffers.
    budget: u64,
    /// The most bytes that each buffer has had to hold since [`fullness`](Self::fullness) was last asked.
    needed: HashMap<Store, u64>,
    control: Control,
    /// Launches are paced apart for each value of this, because the same lists take a join far longer in some tables.
    pub kind_of_table: [u32; 2],
    paces: HashMap<(&'static str, [u32; 2]), Pace>,
}

impl Queue {
    pub fn new(program: Arc<Program>, budget: u64, control: Control) -> Result<Queue, Stop> {
        let queue = Handle::new(CommandQueue::create_default(&program.context, 0)?);
        let (buffers, kernels, needed, paces) = Default::default();
        Ok(Queue { buffers, kernels, queue, program, budget, needed, control, kind_of_table: [0; 2], paces })
    }

    pub fn free(&mut self) {
        self.buffers.clear();
    }

    /// The memory that the work since the last call has needed, where 1 is as much as is sure to fit.
    pub fn fullness(&mut self) -> f64 {
        // Buffers keep their size, so a part of the budget is in those that earlier work needed more of.
        let sure = (self.budget / 3 * 2).min(self.program.largest_buffer).min(4 * Places::MOST);
        self.needed.drain().map(|(_, bytes)| bytes).sum::<u64>() as f64 / sure as f64
    }

    /// Makes the buffer hold so many values. What it held may be lost.
    pub fn reserve<T>(&mut self, store: Store, length: u32) -> Result<(), Stop> {
        let bytes = u64::from(length.max(1)) * size_of::<T>() as u64;
        self.needed.entry(store).and_modify(|most| *most = bytes.max(*most)).or_insert(bytes);
        if self.buffers.get(&store).is_none_or(|&(_, size)| size < bytes) {
            self.buffers.remove(&store);
            let free = self.budget - self.buffers.values().map(|&(_, size)| size).sum::<u64>();
            let most = free.min(self.program.largest_buffer);
            // Some more than is needed spares a new buffer for every batch that is a little larger.
            let size = bytes + (bytes / 4).min(most.checked_sub(bytes).ok_or(Stop::NoRoom)? / 8);
            let length = usize::try_from(size).or(Err(Stop::NoRoom))?;
            // SAFETY: no host memory is given.
            let buffer = unsafe { Buffer::create(&self.program.context, CL_MEM_READ_WRITE, length, ptr::null_mut()) }?;
            self.buffers.insert(store, (Handle::new(buffer), size));
        }
        Ok(())
    }

    /// Like [`reserve`](Self::reserve), and sets so many words to 0.
    pub fn clear(&mut self, store: Store, words: u32) -> Result<(), Stop> {
        self.reserve::<u32>(store, words)?;
        let (buffer, _) = self.buffers.get_mut(&store).expect("it is reserved");
        // SAFETY: the buffer holds that many bytes, and the driver copies the pattern.
        wait(unsafe { self.queue.enqueue_fill_buffer(buffer, &[0; 4], 0, 4 * words.max(1) as usize, &[]) })
    }

    pub fn write<T: Pod>(&mut self, store: Store, values: &[T]) -> Result<(), Stop> {
        self.reserve::<T>(store, narrow(values.len()))?;
        let (buffer, _) = self.buffers.get_mut(&store).expect("it is reserved");
        // SAFETY: the call blocks, so `values` outlives it.
        wait(unsafe { self.queue.enqueue_write_buffer(buffer, CL_BLOCKING, 0, bytemuck::cast_slice(values), &[]) })
    }

    /// The first values in a buffer.
    pub fn read<T: Pod>(&self, store: Store, length: usize) -> Result<Vec<T>, Stop> {
        let mut values = vec![T::zeroed(); length];
        let (buffer, bytes) = (&self.buffers[&store].0, bytemuck::cast_slice_mut(&mut values));
        // SAFETY: the call blocks, and writes just those bytes.
        wait(unsafe { self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[]) })?;
        #[cfg(test)]
        self.program.plant.spoil(store == Store::Sums, bytes);
        Ok(values)
    }

    /// Runs a kernel on `tasks`, in slices that are each over soon. `extent` gives a task's number of work-groups, and
    /// the work of one of them in any unit.
    pub fn launch<T: Pod>(
        &mut self,
        name: &'static str,
        tasks: &[T],
        extent: impl Fn(&T) -> (u32, u64),
        stores: &[Store],
    ) -> Result<(), Stop> {
        let (mut extents, mut groups) = (Vec::from_iter(tasks.iter().map(extent)), Places::default());
        let starts = extents.iter().map(|&(count, _)| groups.take(count)).collect::<Result<Vec<_>, _>>()?;
        if groups.taken() == 0 {
            return Ok(());
        }
        self.write(Store::Tasks, tasks)?;
        self.write(Store::Starts, &starts)?;
        for &store in stores {
            self.reserve::<u8>(store, 0)?;
        }
        if !self.kernels.contains_key(name) {
            self.kernels.insert(name, Handle::new(Kernel::create(&self.program.program, name)?));
        }
        let kernel = &self.kernels[name];
        let pace = self.paces.entry((name, self.kind_of_table)).or_insert_with(|| Pace::new(SLICE_TIME));
        let (mut first, mut left) = (0, extents.as_mut_slice());
        while first < groups.taken() {
            self.control.check()?;
            let (count, work) =
                next_slice(&mut left, pace.allowance, GROUPS_A_COMPUTE_UNIT * self.program.compute_units);
            let (threads, group, start) = (count as usize * GROUP as usize, GROUP as usize, Instant::now());
            #[cfg(test)]
            let group = self.program.plant.launch(group)?;
            // SAFETY: every kernel takes these four arguments and then its buffers, and the driver checks their number
            // and sizes.
            unsafe {
                kernel.set_arg(0, &self.buffers[&Store::Tasks].0.get())?;
                kernel.set_arg(1, &self.buffers[&Store::Starts].0.get())?;
                kernel.set_arg::<u32>(2, &narrow(tasks.len()))?;
                kernel.set_arg::<u32>(3, &first)?;
                for (store, place) in stores.iter().zip(4..) {
                    kernel.set_arg(place, &self.buffers[store].0.get())?;
                }
            }
            let run = || {
                // SAFETY: a kernel touches only the places that its tasks name, which the caller has reserved.
                wait(unsafe { self.queue.enqueue_nd_range_kernel(kernel.get(), 1, ptr::null(), &threads, &group, &[]) })
            };
            self.program.widths.as_ref().map_or_else(run, |widths| widths.in_turn(name, threads, run))?;
            pace.observe(work, start.elapsed());
            first += count;
        }
        Ok(())
    }
}

/// A command that was accepted may still fail as it runs.
fn wait(command: Result<Event, ClError>) -> Result<(), Stop> {
    Ok(Handle::new(command?).wait()?)
}

/// Takes work-groups off the front of `extents`, and gives their number and their work. That is within the `allowance`,
/// unless it takes more to have the `least` number.
fn next_slice(extents: &mut &mut [(u32, u64)], allowance: u64, least: u32) -> (u32, u64) {
    // Some drivers count a launch's threads in 32 bits.
    const MOST: u32 = 1 << 22;
    let (mut count, mut work) = (0, 0);
    while let Some((left, each)) = extents.first_mut() {
        let affordable: u32 = narrow((allowance.saturating_sub(work) / *each).min((MOST - count).into()));
        let taken = affordable.max(least.saturating_sub(count)).min(*left);
        (count, work, *left) = (count + taken, work + u64::from(taken) * *each, *left - taken);
        if *left > 0 {
            break;
        }
        extents.split_off_first_mut();
    }
    (count, work)
}

#[test]
fn slices_keep_to_the_allowance_and_cover_every_work_group() {
    let mut extents = [(3, 10), (0, 1), (9, 1), (5, 100)];
    let mut left = extents.as_mut_slice();
    let slices = [(); 5].map(|()| next_slice(&mut left, 35, 2));
    assert_eq!(slices, [(8, 35), (4, 4), (2, 200), (2, 200), (1, 100)]);
    assert!(left.is_empty());
}
