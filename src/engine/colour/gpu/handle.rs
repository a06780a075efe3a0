//! Owning the driver's objects. The wrappers of `opencl3` panic if a release fails, and on a lost device every one may.
#![expect(unsafe_code, reason = "it calls the driver")]

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use opencl3::memory::ClMem;
use opencl3::{command_queue, context, event, kernel, memory, program};

pub trait Object {
    /// # Safety
    /// It must not be used or dropped afterwards.
    unsafe fn release(&self);
}

macro_rules! objects {
    ($($object:ty: $release:path,)*) => {$(
        impl Object for $object {
            unsafe fn release(&self) {
                // SAFETY: the wrapper holds one reference to the object, and the caller gives it up.
                let _ = unsafe { $release(self.get()) };
            }
        }
    )*};
}

objects! {
    context::Context: context::context::release_context,
    program::Program: program::release_program,
    command_queue::CommandQueue: command_queue::release_command_queue,
    kernel::Kernel: kernel::release_kernel,
    memory::Buffer<u8>: memory::release_mem_object,
    event::Event: event::release_event,
}

pub struct Handle<T: Object>(ManuallyDrop<T>);

impl<T: Object> Handle<T> {
    pub fn new(object: T) -> Self {
        Handle(ManuallyDrop::new(object))
    }
}

impl<T: Object> Drop for Handle<T> {
    fn drop(&mut self) {
        // SAFETY: this is the last use, and the wrapper is never dropped.
        unsafe { self.0.release() }
    }
}

impl<T: Object> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Object> DerefMut for Handle<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
