use crate::methods::methods;

methods! {
    EngineMethods {}
    HostMethods {}
}
