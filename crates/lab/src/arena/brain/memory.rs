//! The most memory that a brain's processes have held, by the system's own accounting.
//!
//! The system keeps each process's peak, so a brief one counts however seldom this looks. Only a
//! process that starts and ends between two looks is missed, and on Windows not even that.

use std::time::{Duration, Instant};

use super::group::Group;

const INTERVAL: Duration = Duration::from_millis(100);

/// The highest reading so far.
#[derive(Default)]
pub struct MemoryWatch {
    peak: Option<u64>,
    looked_at: Option<Instant>,
}

impl MemoryWatch {
    /// Takes a reading, unless the last one is recent.
    pub fn glance(&mut self, group: &Group) {
        if self.looked_at.is_none_or(|at| at.elapsed() >= INTERVAL) {
            self.peak = self.peak.max(system::peak(group, false));
            self.looked_at = Some(Instant::now());
        }
    }

    /// The peak in bytes since the last call. Only Linux can forget the one before that.
    pub fn take(&mut self, group: &Group) -> Option<u64> {
        self.peak.take().max(system::peak(group, true))
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    use super::Group;

    /// The sum of the peak resident sets.
    pub fn peak(group: &Group, then_reset: bool) -> Option<u64> {
        let names = fs::read_dir("/proc").ok()?.flatten().map(|entry| entry.file_name());
        let ids = names.filter_map(|name| name.to_str()?.parse().ok());
        // SAFETY: this call takes and gives only numbers.
        let members =
            ids.filter(|&id| id != group.id() && unsafe { libc::getpgid(id) } == group.id());
        let peak_of = |id| {
            let status = fs::read(format!("/proc/{id}/status")).ok()?;
            let status = String::from_utf8_lossy(&status);
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
            if then_reset {
                _ = fs::write(format!("/proc/{id}/clear_refs"), "5"); // If refused, the peak stays.
            }
            Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
        };
        members.filter_map(peak_of).reduce(|sum, bytes| sum + bytes)
    }
}

#[cfg(target_os = "macos")]
mod system {
    use std::mem;

    use super::Group;

    /// The sum of the peak footprints.
    pub fn peak(group: &Group, _then_reset: bool) -> Option<u64> {
        let mut ids: [libc::pid_t; 1024] = [0; 1024];
        let bytes = size_of_val(&ids) as libc::c_int;
        // SAFETY: the buffer has that many bytes.
        unsafe { libc::proc_listpgrppids(group.id(), ids.as_mut_ptr().cast(), bytes) };
        let peak_of = |id| {
            // SAFETY: the struct is plain numbers, and is the one that this flavour fills.
            unsafe {
                let mut usage: libc::rusage_info_v4 = mem::zeroed();
                let status =
                    libc::proc_pid_rusage(id, libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
                (status == 0).then_some(usage.ri_lifetime_max_phys_footprint)
            }
        };
        let members = ids.into_iter().filter(|&id| id != 0 && id != group.id());
        members.filter_map(peak_of).reduce(|sum, bytes| sum + bytes)
    }
}

#[cfg(windows)]
mod system {
    use std::{os::windows::io::AsRawHandle, ptr};

    use windows_sys::Win32::System::JobObjects::{
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
        QueryInformationJobObject,
    };

    use super::Group;

    /// The most that the job's processes have had committed together.
    pub fn peak(group: &Group, _then_reset: bool) -> Option<u64> {
        let mut usage = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&usage) as u32);
        let (job, place) = (group.job().as_raw_handle(), ptr::from_mut(&mut usage).cast());
        // SAFETY: the handle is open, and `usage` has the type and size that `class` asks for.
        let done = unsafe { QueryInformationJobObject(job, class, place, size, ptr::null_mut()) };
        Some(usage.PeakJobMemoryUsed as u64).filter(|&bytes| done != 0 && bytes > 0)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
mod system {
    pub fn peak(_: &super::Group, _then_reset: bool) -> Option<u64> {
        None
    }
}
