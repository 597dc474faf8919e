//! The Windows console, set to speak escape sequences and UTF-8 as any other terminal does.

// The standard library has no calls for the console.
#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::null;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use windows_sys::Win32::Foundation::{WAIT_FAILED, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::{
    CONSOLE_SCREEN_BUFFER_INFO, CTRL_BREAK_EVENT, CTRL_C_EVENT, DISABLE_NEWLINE_AUTO_RETURN, ENABLE_ECHO_INPUT,
    ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT, ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_INPUT,
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, ENABLE_WINDOW_INPUT, GetConsoleMode, GetConsoleOutputCP,
    GetConsoleScreenBufferInfo, INPUT_RECORD, KEY_EVENT, ReadConsoleInputW, SetConsoleCtrlHandler, SetConsoleMode,
    SetConsoleOutputCP, WINDOW_BUFFER_SIZE_EVENT,
};
use windows_sys::Win32::System::Threading::{CreateEventW, INFINITE, SetEvent, WaitForMultipleObjects};

use super::reader::Wake;
use super::signals::{Flag, Signals};

const UTF_8: u32 = 65_001;
/// Stays on when the user's modes come back, since the sequences that undo ours are written after that.
const SEQUENCES: u32 = ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING;

/// What [`on_control`] raises and rings: an interrupt, the end, and the bell.
static CONTROLS: Mutex<Option<(Flag, Flag, Arc<OwnedHandle>)>> = Mutex::new(None);

pub struct Terminal {
    input: File,
    output: File,
    bell: Arc<OwnedHandle>,
    resized: Flag,
    typed: Mutex<Typed>,
}

pub struct Modes {
    input: u32,
    output: u32,
    code_page: u32,
}

impl Terminal {
    pub fn open(signals: &Signals) -> io::Result<Self> {
        let open = |name| File::options().read(true).write(true).open(name);
        let (input, output) = (open("CONIN$")?, open("CONOUT$")?);
        // SAFETY: the event is new, and is taken over only if it was made.
        let bell = Arc::new(unsafe {
            let event = CreateEventW(null(), 0, 0, null());
            check((!event.is_null()).into())?;
            OwnedHandle::from_raw_handle(event)
        });
        *lock(&CONTROLS) = Some((signals.interrupted.clone(), signals.ending.clone(), bell.clone()));
        // SAFETY: the handler may run on any thread at any time.
        check(unsafe { SetConsoleCtrlHandler(Some(on_control), 1) })?;
        Ok(Self { input, output, bell, resized: signals.resized.clone(), typed: Mutex::default() })
    }

    pub fn size(&self) -> Option<(u16, u16)> {
        let mut info = CONSOLE_SCREEN_BUFFER_INFO::default();
        // SAFETY: the handle is open.
        check(unsafe { GetConsoleScreenBufferInfo(self.output.as_raw_handle(), &mut info) }).ok()?;
        let window = info.srWindow;
        Some((window.Right.abs_diff(window.Left) + 1, window.Bottom.abs_diff(window.Top) + 1))
    }

    pub fn modes(&self) -> io::Result<Modes> {
        let (mut input, mut output) = (0, 0);
        // SAFETY: the handles are open.
        unsafe {
            check(GetConsoleMode(self.input.as_raw_handle(), &mut input))?;
            check(GetConsoleMode(self.output.as_raw_handle(), &mut output))?;
            Ok(Modes { input, output, code_page: GetConsoleOutputCP() })
        }
    }

    pub fn set_modes(&self, modes: &Modes) -> io::Result<()> {
        // SAFETY: the handles are open.
        unsafe {
            check(SetConsoleMode(self.input.as_raw_handle(), modes.input))?;
            check(SetConsoleMode(self.output.as_raw_handle(), modes.output | SEQUENCES))?;
            check(SetConsoleOutputCP(modes.code_page))
        }
    }

    pub fn in_foreground(&self) -> io::Result<bool> {
        Ok(true)
    }

    pub fn output(&self) -> &File {
        &self.output
    }

    /// Sequences arrive as keys, a character each. `WouldBlock` if what had arrived was no text.
    pub fn read(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut typed = lock(&self.typed);
        if typed.bytes.is_empty() && wait_for(&[&self.input], Some(Duration::ZERO)) == WAIT_OBJECT_0 {
            let (mut records, mut count) = ([INPUT_RECORD::default(); 1_024], 0);
            let room = buffer.len().min(records.len()) as u32;
            // SAFETY: there is room for that many.
            check(unsafe { ReadConsoleInputW(self.input.as_raw_handle(), records.as_mut_ptr(), room, &mut count) })?;
            for record in &records[..count as usize] {
                match record.EventType.into() {
                    // SAFETY: the type says which field is set.
                    KEY_EVENT => unsafe {
                        let key = record.Event.KeyEvent;
                        // A modifier alone has a key code and no character. Ctrl+Space has neither.
                        if key.bKeyDown != 0 && (key.uChar.UnicodeChar != 0 || key.wVirtualKeyCode == 0) {
                            (0..key.wRepeatCount.max(1)).for_each(|_| typed.push(key.uChar.UnicodeChar));
                        }
                    },
                    WINDOW_BUFFER_SIZE_EVENT => {
                        self.resized.raise();
                        self.wake();
                    }
                    _ => {}
                }
            }
        }
        if typed.bytes.is_empty() { Err(io::ErrorKind::WouldBlock.into()) } else { typed.bytes.read(buffer) }
    }

    pub fn wait(&self, for_input: bool, timeout: Option<Duration>) -> io::Result<Wake> {
        if for_input && !lock(&self.typed).bytes.is_empty() {
            return Ok(Wake::Input);
        }
        let sources: [&dyn AsRawHandle; 2] = [&*self.bell, &self.input];
        match wait_for(&sources[..1 + usize::from(for_input)], timeout) {
            WAIT_OBJECT_0 => Ok(Wake::Signal),
            WAIT_TIMEOUT => Ok(Wake::Silence),
            WAIT_FAILED => Err(io::Error::last_os_error()),
            _ => Ok(Wake::Input),
        }
    }

    pub fn has_input_within(&self, timeout: Duration) -> bool {
        let is_waiting = !lock(&self.typed).bytes.is_empty();
        is_waiting || wait_for(&[&self.input], Some(timeout)) == WAIT_OBJECT_0
    }

    pub fn wake(&self) {
        ring(&self.bell);
    }
}

impl Modes {
    pub fn raw(&self) -> Self {
        let cooked = ENABLE_ECHO_INPUT | ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT;
        Self {
            input: self.input & !cooked | ENABLE_VIRTUAL_TERMINAL_INPUT | ENABLE_WINDOW_INPUT,
            output: self.output | DISABLE_NEWLINE_AUTO_RETURN,
            code_page: UTF_8,
        }
    }
}

/// No shell here could continue a stopped process.
pub fn has_job_control() -> io::Result<bool> {
    Ok(false)
}

pub fn stop_job() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub use stop_job as stop_self;

/// UTF-16 on its way to UTF-8.
#[derive(Default)]
struct Typed {
    first_half: Option<u16>,
    bytes: VecDeque<u8>,
}

impl Typed {
    fn push(&mut self, unit: u16) {
        if (0xd800..0xdc00).contains(&unit) {
            self.first_half = Some(unit);
        } else {
            for character in char::decode_utf16(self.first_half.take().into_iter().chain([unit])).flatten() {
                self.bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
            }
        }
    }
}

extern "system" fn on_control(control: u32) -> i32 {
    let is_interrupt = matches!(control, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    if let Some((interrupted, ending, bell)) = &*lock(&CONTROLS) {
        if is_interrupt { interrupted } else { ending }.raise();
        ring(bell);
    }
    // When the window closes, returning ends the process. It exits by itself once its last writes are done.
    if !is_interrupt {
        std::thread::sleep(Duration::MAX);
    }
    1
}

fn wait_for(sources: &[&dyn AsRawHandle], timeout: Option<Duration>) -> u32 {
    let handles: Vec<_> = sources.iter().map(|source| source.as_raw_handle()).collect();
    let timeout = timeout.and_then(|timeout| timeout.as_millis().try_into().ok()).unwrap_or(INFINITE);
    // SAFETY: there are that many handles, and they stay open.
    unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, timeout) }
}

fn ring(bell: &OwnedHandle) {
    // SAFETY: the handle is open.
    unsafe { SetEvent(bell.as_raw_handle()) };
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_halves_of_a_character_are_joined_and_a_lone_one_is_dropped() {
        let mut typed = Typed::default();
        "a中😀".encode_utf16().chain([0xd83d, u16::from(b'b'), 0xde00]).for_each(|unit| typed.push(unit));
        assert_eq!(typed.bytes, "a中😀b".as_bytes());
    }
}
