crate::methods::methods! {
    EngineMethods {}
    HostMethods {}
}
