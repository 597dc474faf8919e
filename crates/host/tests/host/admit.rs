use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use sotto_host::admit;
use sotto_os::Peer;

/// Starts a command that prints one line and then lives until its input is closed.
fn start(command: &[&str]) -> (Child, String) {
    let mut child =
        Command::new(command[0]).args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (child, line)
}

fn own(pid: Option<u32>) -> Option<Peer> {
    Some(Peer { pid, is_same_user: true })
}

#[test]
fn the_owner_is_admitted_but_not_the_hosts_commands_or_strangers() {
    let (mut host, command) = start(&["sh", "-c", "sh -c 'echo $$; read _'; true"]);
    let (mut terminal, pid) = start(&["sh", "-c", "echo $$; read _"]);
    let (pid, command, host_pid) = (pid.trim().parse().ok(), command.trim().parse().ok(), host.id());

    assert_eq!(admit(own(pid), host_pid), Ok(()));
    assert!(admit(Some(Peer { pid, is_same_user: false }), host_pid).unwrap_err().en.contains("another user"));
    assert!(admit(own(command), host_pid).unwrap_err().en.contains("Commands that DSH runs"));

    host.wait().unwrap();
    terminal.wait().unwrap();
    for unknown in [None, own(None), own(Some(0)), own(Some(u32::MAX)), own(pid)] {
        assert!(admit(unknown, host_pid).unwrap_err().en.contains("cannot tell"), "{unknown:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_sandboxed_command_is_refused_even_when_the_host_is_not_its_ancestor() {
    // Keeping our `/proc` lets the command read the id by which we know it.
    let script = "read pid _ < /proc/self/stat; echo $pid; read _";
    for isolation in ["--unshare-pid", "--die-with-parent"] {
        let (mut sandbox, pid) = start(&["bwrap", "--ro-bind", "/", "/", isolation, "sh", "-c", script]);
        let refusal = admit(own(pid.trim().parse().ok()), u32::MAX).unwrap_err();
        assert!(refusal.en.contains("sandboxed process"), "{isolation}: {refusal}");
        sandbox.wait().unwrap();
    }
}
