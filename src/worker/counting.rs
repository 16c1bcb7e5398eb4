//! Exact counts of a solve: states through the probe, heap through the allocator.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    hint::black_box,
    sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed},
};

use crate::{api::Probe, results::Counts};

/// The probe that counts. Its room is made beforehand, so it leaves the heap figures alone.
pub(crate) struct Counter {
    states: Option<u64>,
    frontier: Option<u64>,
    named: Vec<(&'static str, u64)>,
}

impl Probe for Counter {
    fn expand(&mut self, _: u64, _: impl FnOnce() -> u64) {
        *self.states.get_or_insert(0) += 1;
    }

    fn expand_word(&mut self, _: u64, _: u64, bits: u64) {
        *self.states.get_or_insert(0) += u64::from(bits.count_ones());
    }

    fn frontier(&mut self, waiting: usize) {
        self.frontier = self.frontier.max(Some(waiting as u64));
    }

    fn count(&mut self, name: &'static str, amount: usize) {
        match self.named.iter_mut().find(|(known, _)| std::ptr::eq(*known, name) || *known == name)
        {
            Some((_, count)) => *count = count.saturating_add(amount as u64),
            None => self.named.push((name, amount as u64)),
        }
    }
}

/// Runs one solve and counts its work. No other thread may be busy meanwhile.
pub(crate) fn count<A>(solve: impl FnOnce(&mut Counter) -> A) -> (Counts, A) {
    let installed = watch_heap(|| drop(black_box(Box::new(0_u8)))).1 > 0;
    let mut counter = Counter { states: None, frontier: None, named: Vec::with_capacity(256) };
    let (answer, allocations, heap) = watch_heap(|| solve(&mut counter));
    let counts = Counts {
        states: counter.states,
        frontier: counter.frontier,
        heap: installed.then_some(heap),
        allocations: installed.then_some(allocations),
        counters: counter.named.iter().map(|&(name, count)| (name.into(), count)).collect(),
        ..Counts::default()
    };
    (counts, answer)
}

static WATCHING: AtomicBool = AtomicBool::new(false);
static LIVE_BYTES: AtomicI64 = AtomicI64::new(0);
static PEAK_BYTES: AtomicI64 = AtomicI64::new(0);
static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

/// Returns the result, the number of allocations and the peak of live bytes.
fn watch_heap<A>(work: impl FnOnce() -> A) -> (A, u64, u64) {
    /// Stops the counting even if `work` panics, or later timings would pay for it.
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            WATCHING.store(false, Relaxed);
        }
    }

    LIVE_BYTES.store(0, Relaxed);
    PEAK_BYTES.store(0, Relaxed);
    ALLOCATIONS.store(0, Relaxed);
    WATCHING.store(true, Relaxed);
    let watch = Watch;
    let result = work();
    drop(watch);
    (result, ALLOCATIONS.load(Relaxed), PEAK_BYTES.load(Relaxed).unsigned_abs())
}

/// The system allocator, able to count. Install it in the executable to get the `heap` and
/// `allocations` metrics:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: solverlab::CountingAllocator = solverlab::CountingAllocator;
/// ```
///
/// It counts only in untimed runs. In a timed run it adds one load and one branch per call.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

#[inline(always)]
fn note(allocations: u64, bytes: i64) {
    #[cold]
    fn record(allocations: u64, bytes: i64) {
        ALLOCATIONS.fetch_add(allocations, Relaxed);
        PEAK_BYTES.fetch_max(LIVE_BYTES.fetch_add(bytes, Relaxed).saturating_add(bytes), Relaxed);
    }
    if WATCHING.load(Relaxed) {
        record(allocations, bytes);
    }
}

// SAFETY: every call goes to `System` with its arguments unchanged, and `note` never allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as i64);
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(1, layout.size() as i64);
        // SAFETY: the caller keeps `alloc_zeroed`'s contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        note(1, new_size as i64 - layout.size() as i64);
        // SAFETY: the caller keeps `realloc`'s contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(0, -(layout.size() as i64));
        // SAFETY: the caller keeps `dealloc`'s contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
