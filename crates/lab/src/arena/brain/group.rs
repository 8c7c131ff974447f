//! Ties a brain, and whatever it starts, to the life of a handle.
//!
//! The system closes handles however their owner ends, so not even a kill leaves a brain running.
//! The group is also apart from the terminal's, so Ctrl-C cannot pass for a brain's crash.

pub use system::Group;

#[cfg(unix)]
mod system {
    use std::{
        io,
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// A process group whose leader kills it once a pipe from this process closes.
    pub struct Group(Child);

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let leader = Command::new("/bin/sh")
                .args(["-c", "trap '' HUP INT TERM; read -r never; kill -s KILL 0"])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            let group = Self(leader);
            Ok((command.process_group(group.id()).spawn()?, group))
        }

        /// The number of the group, and of its leader.
        pub fn id(&self) -> i32 {
            self.0.id().cast_signed()
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            let _ = self.0.wait(); // Closes the pipe first.
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io,
        os::windows::{
            io::{AsRawHandle, HandleOrNull, OwnedHandle},
            process::CommandExt,
        },
        process::{Child, Command},
        ptr,
    };

    use windows_sys::Win32::System::{
        JobObjects::{
            AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
            JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
            SetInformationJobObject,
        },
        Threading::CREATE_NEW_PROCESS_GROUP,
    };

    /// A job object that kills its processes when it is closed.
    pub struct Group(OwnedHandle);

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
            let group = Self::new()?;
            let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            // SAFETY: both handles are open. This fails for a brain that has already exited,
            // which the caller finds out by itself.
            unsafe { AssignProcessToJobObject(group.0.as_raw_handle(), child.as_raw_handle()) };
            Ok((child, group))
        }

        pub fn job(&self) -> &OwnedHandle {
            &self.0
        }

        fn new() -> io::Result<Self> {
            // SAFETY: null asks for the defaults, and nothing else owns the new handle.
            let job = unsafe {
                HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null()))
            };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            // SAFETY: the handle is open, and `limits` has the type and size that `class` asks for.
            let done = unsafe {
                SetInformationJobObject(
                    job.as_raw_handle(),
                    class,
                    ptr::from_ref(&limits).cast(),
                    size,
                )
            };
            if done == 0 { Err(io::Error::last_os_error()) } else { Ok(Self(job)) }
        }
    }
}
