//! The work at each line of a solve, in an executable that has been built to count it.

use crate::results::Counts;

/// The functions of `counter.c`.
pub(crate) struct LineCounter {
    switch: extern "C" fn(i32),
    take_counts: extern "C" fn() -> *const std::ffi::c_char,
}

impl LineCounter {
    /// `None` in any other build.
    pub fn find() -> Option<Self> {
        #[cfg(target_os = "linux")]
        // SAFETY: these are the names of two functions of `counter.c`, which have these types.
        return unsafe {
            use std::{ffi::c_void, mem::transmute};
            let find = |name: &std::ffi::CStr| libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
            Some(Self {
                switch: transmute::<*mut c_void, Option<extern "C" fn(i32)>>(find(
                    c"solverlab_count",
                ))?,
                take_counts: transmute::<
                    *mut c_void,
                    Option<extern "C" fn() -> *const std::ffi::c_char>,
                >(find(c"solverlab_take_counts"))?,
            })
        };
        #[cfg(not(target_os = "linux"))]
        None
    }

    pub fn count<A>(&self, solve: impl FnOnce() -> A) -> (Counts, A) {
        (self.switch)(1);
        let answer = solve();
        (self.switch)(0);
        // SAFETY: the function gives a C string, which lasts until its next call.
        let text = unsafe { std::ffi::CStr::from_ptr((self.take_counts)()) };
        (crate::json::parse(&text.to_string_lossy()).unwrap_or_default(), answer)
    }
}
