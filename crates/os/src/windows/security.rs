//! Who a process is, and who may use a file or pipe.

use std::ffi::c_void;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle, RawHandle};
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::LocalFree;
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW, ConvertStringSidToSidW,
    GetNamedSecurityInfoW, SDDL_REVISION_1, SE_FILE_OBJECT,
};
use windows_sys::Win32::Security::{
    ACCESS_ALLOWED_ACE, DACL_SECURITY_INFORMATION, GetAce, GetLengthSid, GetTokenInformation, IsTokenRestricted,
    OWNER_SECURITY_INFORMATION, PSID, SECURITY_ATTRIBUTES, SID_AND_ATTRIBUTES, SetTokenInformation,
    TOKEN_ADJUST_DEFAULT, TOKEN_INFORMATION_CLASS, TOKEN_QUERY, TokenIntegrityLevel, TokenUser,
};
use windows_sys::Win32::System::SystemServices::{ACCESS_ALLOWED_ACE_TYPE, ACCESS_DENIED_ACE_TYPE, SE_GROUP_INTEGRITY};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken, PROCESS_QUERY_LIMITED_INFORMATION};

use super::{check, own, process, wide};

/// The system and the administrators, who can take any file as root can.
const ALL_POWERFUL: [&str; 2] = ["S-1-5-18", "S-1-5-32-544"];
const INTEGRITY_PREFIX: &str = "S-1-16-";

pub struct Identity {
    pub user: String,
    pub integrity: u32,
    pub is_restricted: bool,
}

impl Identity {
    pub fn ours() -> io::Result<Self> {
        Self::of(std::process::id())
    }

    pub fn of(pid: u32) -> io::Result<Self> {
        let token = token(process::open(pid, PROCESS_QUERY_LIMITED_INFORMATION)?.as_raw_handle(), TOKEN_QUERY)?;
        let level = sid_in(&token, TokenIntegrityLevel)?;
        let integrity = level.strip_prefix(INTEGRITY_PREFIX).and_then(|level| level.parse().ok());
        Ok(Self {
            user: sid_in(&token, TokenUser)?,
            integrity: integrity.ok_or(io::ErrorKind::InvalidData)?,
            // SAFETY: the token is open.
            is_restricted: unsafe { IsTokenRestricted(token.as_raw_handle()) } != 0,
        })
    }
}

/// Runs `create` with the attributes of an object that only this user may open, as may only they what is made in it.
pub fn privately<T>(create: impl FnOnce(*mut SECURITY_ATTRIBUTES) -> io::Result<T>) -> io::Result<T> {
    let user = Identity::ours()?.user;
    let (rules, mut descriptor) = (wide(format!("O:{user}D:P(A;OICI;FA;;;{user})")), Local(null_mut()));
    // SAFETY: the text ends in a zero, and the size is optional.
    check(unsafe {
        ConvertStringSecurityDescriptorToSecurityDescriptorW(
            rules.as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        )
    })?;
    let length = size_of::<SECURITY_ATTRIBUTES>() as u32;
    create(&mut SECURITY_ATTRIBUTES { nLength: length, lpSecurityDescriptor: descriptor.0, bInheritHandle: 0 })
}

/// Whether no other user owns the file or is granted anything on it.
pub fn is_private(path: &Path) -> io::Result<bool> {
    let user = Identity::ours()?.user;
    let (path, wanted) = (wide(path), OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION);
    let (mut owner, mut list, mut descriptor) = (null_mut(), null_mut(), Local(null_mut()));
    // SAFETY: the owner, the list and its entries lie in `descriptor`, and each is read only once it is known to be there.
    unsafe {
        let is_trusted = |sid| name_of(sid).is_ok_and(|name| name == user || ALL_POWERFUL.contains(&name.as_str()));
        let (group, audit) = (null_mut(), null_mut());
        let error = GetNamedSecurityInfoW(
            path.as_ptr(),
            SE_FILE_OBJECT,
            wanted,
            &mut owner,
            group,
            &mut list,
            audit,
            &mut descriptor.0,
        );
        // No list at all admits everyone.
        if error != 0 || owner.is_null() || list.is_null() || !is_trusted(owner) {
            return Ok(false);
        }
        Ok((0..(*list).AceCount).all(|index| {
            let mut entry: *mut ACCESS_ALLOWED_ACE = null_mut();
            GetAce(list, index.into(), (&raw mut entry).cast()) != 0
                && match (*entry).Header.AceType.into() {
                    ACCESS_ALLOWED_ACE_TYPE => is_trusted((&raw mut (*entry).SidStart).cast()),
                    kind => kind == ACCESS_DENIED_ACE_TYPE,
                }
        }))
    }
}

/// Drops this process, for good, to the integrity level that may write to nothing.
pub fn distrust_self() -> io::Result<()> {
    let (untrusted, mut sid) = (wide(format!("{INTEGRITY_PREFIX}0")), Local(null_mut()));
    // SAFETY: the text ends in a zero, and the label and its identifier outlive the call that reads them.
    unsafe {
        let token = token(GetCurrentProcess(), TOKEN_ADJUST_DEFAULT)?;
        check(ConvertStringSidToSidW(untrusted.as_ptr(), &mut sid.0))?;
        let label = SID_AND_ATTRIBUTES { Sid: sid.0, Attributes: SE_GROUP_INTEGRITY as u32 };
        let size = size_of_val(&label) as u32 + GetLengthSid(sid.0);
        check(SetTokenInformation(token.as_raw_handle(), TokenIntegrityLevel, (&raw const label).cast(), size))
    }
}

fn token(process: RawHandle, access: u32) -> io::Result<OwnedHandle> {
    let mut token = null_mut();
    // SAFETY: the call checks the handle, and on success has opened the token.
    unsafe { check(OpenProcessToken(process, access, &mut token)).and_then(|()| own(token)) }
}

/// For a class whose answer is one identifier with its attributes.
fn sid_in(token: &OwnedHandle, class: TOKEN_INFORMATION_CLASS) -> io::Result<String> {
    // The identifier, of at most 68 bytes, follows the first element.
    let mut answer = [SID_AND_ATTRIBUTES::default(); 16];
    let size = size_of_val(&answer) as u32;
    // SAFETY: the buffer has that size, and on success its first element points into it.
    unsafe {
        check(GetTokenInformation(token.as_raw_handle(), class, answer.as_mut_ptr().cast(), size, &mut 0))?;
        name_of(answer[0].Sid)
    }
}

/// # Safety
/// `sid` points to a security identifier.
unsafe fn name_of(sid: PSID) -> io::Result<String> {
    let mut name = Local(null_mut());
    // SAFETY: on success `name` is ASCII in 16-bit units, which is read up to its closing zero.
    unsafe {
        check(ConvertSidToStringSidW(sid, (&raw mut name.0).cast()))?;
        let units = (0..).map(|index| *name.0.cast::<u16>().add(index));
        Ok(units.take_while(|unit| *unit != 0).map(|unit| char::from(unit as u8)).collect())
    }
}

/// Memory that a call allocates for us, or null.
struct Local(*mut c_void);

impl Drop for Local {
    fn drop(&mut self) {
        // SAFETY: it is ours to free, and null is allowed.
        unsafe { LocalFree(self.0) };
    }
}
