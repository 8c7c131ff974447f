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
            self.peak = self.peak.max(system::peak(group));
            self.looked_at = Some(Instant::now());
        }
    }

    /// The peak in bytes since the last call. Only Linux can forget the one before that.
    pub fn take(&mut self, group: &Group) -> Option<u64> {
        let peak = self.peak.take().max(system::peak(group))?;
        #[cfg(target_os = "linux")]
        let peak = {
            system::forget_peaks(group);
            peak.saturating_sub(system::shared(group))
        };
        Some(peak)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;

    use super::Group;

    /// The sum of the peak resident sets.
    pub fn peak(group: &Group) -> Option<u64> {
        total(group, "status", &["VmHWM:"])
    }

    /// What other processes hold too, such as libraries, which Gomocup does not count. This is too
    /// slow to ask while a clock runs.
    pub fn shared(group: &Group) -> u64 {
        total(group, "smaps_rollup", &["Shared_Clean:", "Shared_Dirty:"]).unwrap_or(0)
    }

    pub fn forget_peaks(group: &Group) {
        for id in members(group) {
            _ = fs::write(format!("/proc/{id}/clear_refs"), "5"); // If refused, the peak stays.
        }
    }

    /// The bytes in these lines of each member's file.
    fn total(group: &Group, file: &str, keys: &[&str]) -> Option<u64> {
        let texts = members(group).filter_map(|id| fs::read(format!("/proc/{id}/{file}")).ok());
        let text = String::from_utf8_lossy(&Vec::from_iter(texts.flatten())).into_owned();
        let values = text.lines().filter_map(|it| keys.iter().find_map(|key| it.strip_prefix(key)));
        let kilobytes = values.filter_map(|it| it.split_whitespace().next()?.parse::<u64>().ok());
        Some(kilobytes.reduce(|sum, more| sum + more)? << 10)
    }

    /// All but the leader, which is the referee's.
    fn members(group: &Group) -> impl Iterator<Item = i32> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        // SAFETY: this call takes and gives only numbers.
        ids.filter(|&id| id != group.id() && unsafe { libc::getpgid(id) } == group.id())
    }
}

#[cfg(target_os = "macos")]
mod system {
    use std::mem;

    use super::Group;

    /// The sum of the peak footprints.
    pub fn peak(group: &Group) -> Option<u64> {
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
    pub fn peak(group: &Group) -> Option<u64> {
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
    pub fn peak(_: &super::Group) -> Option<u64> {
        None
    }
}
