//! A heap that puts a step's blocks at the same addresses in every run, and never reuses one.
//!
//! Each step has a region of its own. Outside steps the system's allocator serves, so a check can
//! allocate while a step is suspended. The program has one thread.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;

const REGION: usize = 1 << 27;
const REGIONS: usize = 256;
/// Each block follows a header that holds its length, and both start on a multiple of this.
const ALIGN: usize = 64;

thread_local! {
    static BASE: Cell<*mut u8> = const { Cell::new(ptr::null_mut()) };
    static USED: [Cell<usize>; REGIONS] = const { [const { Cell::new(0) }; REGIONS] };
    /// The open region, and its use so far, which is at one address whichever region it is.
    static CURRENT: Cell<Option<(usize, usize)>> = const { Cell::new(None) };
}

struct Arena;

#[global_allocator]
static HEAP: Arena = Arena;

// SAFETY: a region's blocks are aligned and disjoint, and the callers of `reset` hold none.
unsafe impl GlobalAlloc for Arena {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some((region, before)) = CURRENT.get() else {
            // SAFETY: the caller upholds the same contract.
            return unsafe { System.alloc(layout) };
        };
        let len = ALIGN + layout.size().next_multiple_of(ALIGN);
        if layout.align() > ALIGN || len > REGION - before {
            return ptr::null_mut();
        }
        CURRENT.set(Some((region, before + len)));
        let header = start(region).wrapping_add(before);
        // SAFETY: the header is aligned, and inside the mapping.
        unsafe { header.cast::<usize>().write(layout.size()) };
        header.wrapping_add(ALIGN)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if locate(block.addr() as u64).is_none() {
            // SAFETY: the block came from `System`.
            unsafe { System.dealloc(block, layout) }
        }
    }
}

fn start(region: usize) -> *mut u8 {
    BASE.get().wrapping_add(region * REGION)
}

/// The bytes that a region has handed out.
pub fn used(region: usize) -> usize {
    USED.with(|used| used[region].get())
}

/// Empties every region.
///
/// # Safety
///
/// No block from the arena may be used afterwards.
pub unsafe fn reset() {
    if BASE.get().is_null() {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: this asks for a new mapping, anywhere.
        let base = unsafe { libc::mmap(ptr::null_mut(), REGIONS * REGION, access, flags, -1, 0) };
        assert_ne!(base, libc::MAP_FAILED, "no room for the arena");
        BASE.set(base.cast());
    }
    for region in 0..REGIONS {
        // SAFETY: these bytes are mapped, and the caller has done with them.
        unsafe { start(region).write_bytes(0, USED.with(|used| used[region].take())) };
    }
}

/// Runs `operation` with its allocations in `region`. The arena must have been [`reset`] once.
pub fn within<T>(region: usize, operation: impl FnOnce() -> T) -> T {
    assert!(region < REGIONS && !BASE.get().is_null());
    CURRENT.set(Some((region, used(region))));
    let result = operation();
    let (_, after) = CURRENT.take().expect("regions do not nest");
    USED.with(|used| used[region].set(after));
    result
}

/// The region that holds `address`, and the offset in it.
pub fn locate(address: u64) -> Option<(usize, usize)> {
    let offset = (address as usize).wrapping_sub(BASE.get().addr());
    (!BASE.get().is_null() && offset < REGIONS * REGION)
        .then_some((offset / REGION, offset % REGION))
}

/// What each block of a region holds now.
///
/// # Safety
///
/// No block from the region may still be in use, and the result must not outlive a [`reset`].
pub unsafe fn blocks<'a>(region: usize) -> Vec<&'a [u8]> {
    // SAFETY: these bytes are mapped, and nothing writes to them.
    let mut rest = unsafe { std::slice::from_raw_parts(start(region), used(region)) };
    let mut blocks = Vec::new();
    while let Some(&header) = rest.first_chunk() {
        let len = usize::from_ne_bytes(header);
        blocks.push(&rest[ALIGN..][..len]);
        rest = &rest[ALIGN + len.next_multiple_of(ALIGN)..];
    }
    blocks
}
