use crate::session;

crate::methods::methods! {
    EngineMethods {
        "session/list": session::List => Vec<session::Summary>;
        "session/resume": session::Resume => session::SessionId;
    }
    HostMethods {}
}
