//! Steering the host: models, presets, permissions, jobs and plugins.

use macro_rules_attribute::apply;

use crate::session::SessionId;
use crate::side_call::Route;

/// The models that `name` could mean, which is all of them if it is empty. Fails if none of them offers `effort`.
#[apply(wire)]
pub struct FindModels {
    pub name: String,
    pub effort: Option<String>,
}

#[apply(wire)]
pub struct ReadModels {}

#[apply(wire)]
pub struct Models {
    pub offers: Vec<ModelOffer>,
    pub unlisted: Vec<UnlistedProvider>,
}

#[apply(wire)]
pub struct ModelOffer {
    /// With the effort that the model uses when none is chosen.
    pub route: Route,
    pub efforts: Vec<String>,
    pub takes_images: bool,
    pub context_window: Option<u64>,
}

/// A provider whose models the host could not read.
#[apply(wire)]
pub struct UnlistedProvider {
    pub provider: String,
    pub error: String,
}

/// Returns once the host has saved the choice. With no effort, none is kept from the model before.
#[apply(wire)]
pub struct ChooseModel {
    pub route: Route,
    pub session: Option<SessionId>,
    pub as_default: bool,
}

/// The models that an agent may give its subagents. With none, they use their parent's.
#[apply(wire)]
pub struct ReadSubagentModels {}

#[apply(wire)]
pub struct AllowSubagentModels {
    pub routes: Vec<Route>,
}

/// Fails if `session` can no longer change its preset.
#[apply(wire)]
pub struct ListPresets {
    pub session: Option<SessionId>,
}

#[apply(wire)]
pub struct PresetOffer {
    pub id: String,
    pub description: Option<String>,
    /// Why it cannot be used.
    pub broken: Option<String>,
}

#[apply(wire)]
pub struct ChoosePreset {
    pub session: SessionId,
    pub id: String,
}

#[apply(wire)]
pub struct ListPermissions {}

#[apply(wire)]
pub struct PermissionOffer {
    pub id: String,
    pub description: Option<String>,
    pub reach: Reach,
    /// Whether the agent asks for more when it needs it.
    pub asks: bool,
}

/// What the agent may change.
#[apply(wire)]
#[derive(Copy, PartialEq)]
pub enum Reach {
    Nothing,
    Workspace,
    Everything,
}

/// Streams the jobs and subagents of a session and of its subagents, running ones first, now and after each change.
#[apply(wire)]
pub struct ListJobs {
    pub session: SessionId,
}

#[apply(wire)]
pub struct JobInfo {
    pub handle: JobHandle,
    /// The host's word for it, such as `bash` or `workflow`.
    pub kind: String,
    pub label: String,
    pub state: JobState,
    /// Progress or outcome, if the job reports any.
    pub detail: Option<String>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum JobHandle {
    Job { id: String, owner: SessionId },
    Subagent { id: SessionId, parent: SessionId },
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobState {
    Running,
    Stopping,
    /// A subagent that runs in another program.
    Unknown,
    Failed,
    Killed,
    Completed,
    /// A subagent that is not working. The host does not say how it fared.
    Ended,
}

/// Streams a job's state now and after each change, until it ends. The agent's own reading is not affected.
#[apply(wire)]
pub struct FollowJob {
    pub id: String,
    pub owner: SessionId,
}

#[apply(wire)]
pub struct JobReport {
    pub job: JobInfo,
    /// The end of its output, raw.
    pub tail: String,
    pub truncated: bool,
}

#[apply(wire)]
pub struct StopJob {
    pub handle: JobHandle,
}

/// The user's own plugins first.
#[apply(wire)]
pub struct ListPlugins {}

#[apply(wire)]
pub struct PluginEntry {
    pub name: String,
    pub version: Option<String>,
    pub origin: PluginOrigin,
    pub enabled: bool,
    pub problem: Option<String>,
}

#[apply(wire)]
#[derive(Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PluginOrigin {
    User,
    Sotto,
    Host,
}

/// Streams the package manager's latest line. Cancelling undoes an installation that is still fetching.
#[apply(wire)]
pub enum ChangePlugin {
    /// A package name, a Git address or an absolute path.
    Install(String),
    Remove(String),
}

#[apply(wire)]
pub struct PluginChanged {
    pub name: String,
    pub needs_restart: bool,
    pub warnings: Vec<String>,
}
