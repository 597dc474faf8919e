//! Records a workspace and puts it back.
