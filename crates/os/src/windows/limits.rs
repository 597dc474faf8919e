//! Limits through a job object and the lowest integrity level.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::ExitStatus;
use std::ptr::null;

use windows_sys::Win32::Foundation::{ERROR_NOT_ENOUGH_QUOTA, STATUS_QUOTA_EXCEEDED};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOB_OBJECT_LIMIT_PROCESS_TIME,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use super::{check, own, security};

/// This process can then write no file and start no other. Nothing that it can do to itself stops it reading files.
pub fn confine_self(memory_bytes: usize, cpu_seconds: u32) -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION { ProcessMemoryLimit: memory_bytes, ..Default::default() };
    let basic = &mut limits.BasicLimitInformation;
    basic.PerProcessUserTimeLimit = i64::from(cpu_seconds) * 10_000_000;
    basic.ActiveProcessLimit = 1;
    basic.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY
        | JOB_OBJECT_LIMIT_PROCESS_TIME
        | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: `limits` is what this class reads. The job outlives its handle, without which nobody can change it.
    unsafe {
        let job = own(CreateJobObjectW(null(), null()))?;
        check(SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size))?;
        check(AssignProcessToJobObject(job.as_raw_handle(), GetCurrentProcess()))?;
    }
    security::distrust_self()
}

pub fn ran_out_of_time(status: ExitStatus) -> bool {
    status.code().is_some_and(|code| code == STATUS_QUOTA_EXCEEDED || code == ERROR_NOT_ENOUGH_QUOTA as i32)
}
