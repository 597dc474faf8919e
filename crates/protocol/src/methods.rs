//! A method is its parameter type; `methods!` gives it a name, a result and what it streams.
//!
//! This table has those of the conversation. A side feature has its own, beside its types.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{controls, decision, files, host, library, reading, session, setup, side_call, transcript};

pub trait Method: Clone + Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    type Result: Serialize + DeserializeOwned + Send + 'static;
    type Item: Serialize + DeserializeOwned + Send + 'static;
}

macro_rules! methods {
    ($($table:ident { $($name:literal: $params:ty => $result:ty $(, streams $item:ty)?;)* })*) => {
        $($(impl $crate::Method for $params {
            const NAME: &str = $name;
            type Result = $result;
            type Item = methods!(@item $($item)?);
        })*)*

        #[cfg(test)]
        pub(crate) fn export(module: &mut crate::typescript::Module) {
            $(
                let rows: &[String] = &[$(module.method::<$params>()),*];
                module.table(stringify!($table), rows);
            )*
        }
    };
    (@item) => { () };
    (@item $item:ty) => { $item };
}

pub(crate) use methods;

methods! {
    EngineMethods {
        "hello": setup::Hello => setup::Welcome;
        "setup/check": setup::Check => setup::Readiness;
        "setup/sandbox": setup::CheckSandbox => ();
        "setup/store": setup::CheckStore => ();
        "setup/discover": setup::Discover => Vec<String>;
        "setup/login": setup::Login => ();
        "session/create": session::Create => session::SessionId;
        "session/fork": session::Fork => session::SessionId;
        "session/follow": session::Follow => (), streams Vec<session::Update>;
        "session/prompt": session::Prompt => ();
        "session/withdraw": session::Withdraw => bool;
        "session/command": session::RunCommand => ();
        "session/interrupt": session::Interrupt => ();
        "session/stop": session::Stop => ();
        "session/detach": session::Detach => ();
        "session/offers": session::ListOffers => Vec<session::Offer>;
        "queue/read": session::ReadQueued => String;
        "queue/update": session::UpdateQueued => ();
        "images/check": session::CheckImages => ();
        "decision/answer": decision::Decide => ();
        "usage/read": side_call::ReadUsage => side_call::Usage, streams library::IndexProgress;
        "rewrite/run": side_call::Rewrite => side_call::Rewritten, streams side_call::Progress;

        "session/resume": session::Resume => session::SessionId;
        "library/find": library::FindSessions => Vec<library::ListedSession>;
        "library/refresh": library::RefreshIndex => (), streams library::IndexProgress;
        "library/preview": library::PreviewSession => Vec<library::Said>;
        "library/rename": library::RenameSession => String;
        "library/archive": library::ArchiveSession => ();

        "reading/page": reading::ReadPage => reading::TranscriptPage, streams reading::ReplyPiece;
        "reading/tail": reading::TailEntries => (), streams Vec<session::Update>;
        "reading/all": reading::ReadAllEntries => (), streams Vec<transcript::Entry>;
        "reading/find": reading::FindEntry => Option<transcript::EntryId>;
        "reading/lastReply": reading::ReadLastReply => Option<String>;
        "reading/zip": reading::ExportZip => ();

        "model/find": controls::FindModels => controls::Models;
        "model/choose": controls::ChooseModel => ();
        "model/subagents": controls::ReadSubagentModels => Vec<side_call::Route>;
        "model/allowSubagents": controls::AllowSubagentModels => ();
        "preset/list": controls::ListPresets => Vec<controls::PresetOffer>;
        "preset/choose": controls::ChoosePreset => ();
        "permission/list": controls::ListPermissions => Vec<controls::PermissionOffer>;
        "job/list": controls::ListJobs => (), streams Vec<controls::JobInfo>;
        "job/follow": controls::FollowJob => (), streams controls::JobReport;
        "job/stop": controls::StopJob => ();
        "plugin/list": controls::ListPlugins => Vec<controls::PluginEntry>;
        "plugin/change": controls::ChangePlugin => controls::PluginChanged, streams String;

        "files/complete": files::Complete => Vec<files::Candidate>;
    }
    HostMethods {
        "host/hello": host::Greet => setup::HostInfo;
        "host/watch": host::Watch => (), streams host::Activity;
        "host/exit": host::Exit => ();
        "host/sandbox": host::ProbeSandbox => bool;
        "host/defaults": host::ReadDefaults => host::Defaults;
        "host/catalog": host::ReadCatalog => Vec<host::Provider>;
        "host/model": host::DescribeModel => host::ModelInfo;
        "host/discover": host::DiscoverModels => Vec<String>;
        "host/login": host::SaveLogin => ();
        "host/generate": host::Generate => host::Generated, streams host::Piece;
        "host/session/create": host::Relayed<session::Create> => session::SessionId;
        "host/session/unarchive": host::Unarchive => ();
        "host/session/fork": host::Relayed<session::Fork> => session::SessionId;
        "host/session/facts": host::ReadFacts => host::Facts;
        "host/session/follow": host::FollowSession => (), streams host::Frame;
        "host/session/prompt": host::SendPrompt => ();
        "host/session/unqueue": host::Relayed<session::Withdraw> => bool;
        "host/session/command": host::ExecuteCommand => ();
        "host/session/cancel": host::Cancel => ();
        "host/session/release": host::Release => ();
        "host/offers": host::Relayed<session::ListOffers> => Vec<session::Offer>;
        "host/queue/read": host::Relayed<session::ReadQueued> => String;
        "host/queue/update": host::Relayed<session::UpdateQueued> => ();
        "host/images/limits": host::ReadImageLimits => host::ImageLimits;
        "host/decide": host::Relayed<decision::Decide> => ();

        "host/library/held": library::ReadHeld => library::Holdings;
        "host/library/watch": library::WatchHeld => (), streams library::HeldSession;
        "host/library/stored": library::ListStored => Vec<library::StoredSession>;
        "host/library/read": library::ReadSaid => library::SaidPage;
        "host/library/has": library::IsStored => bool;
        "host/library/marks": library::ReadSessionMarks => library::SessionMarks;
        "host/library/rename": library::SaveTitle => String;
        "host/library/archive": library::PutInArchive => ();

        "host/reading/stretch": reading::ReadStretch => reading::Stretch, streams host::Event;
        "host/reading/tail": reading::TailEvents => (), streams host::Frame;
        "host/reading/zip": host::Relayed<reading::ExportZip> => ();

        "host/controls/model/list": controls::ReadModels => controls::Models;
        "host/controls/model/choose": host::Relayed<controls::ChooseModel> => ();
        "host/controls/model/subagents": host::Relayed<controls::ReadSubagentModels> => Vec<side_call::Route>;
        "host/controls/model/allowSubagents": host::Relayed<controls::AllowSubagentModels> => ();
        "host/controls/preset/list": host::Relayed<controls::ListPresets> => Vec<controls::PresetOffer>;
        "host/controls/preset/choose": host::Relayed<controls::ChoosePreset> => ();
        "host/controls/permission/list": host::Relayed<controls::ListPermissions> => Vec<controls::PermissionOffer>;
        "host/controls/job/list": host::Relayed<controls::ListJobs> => (), streams Vec<controls::JobInfo>;
        "host/controls/job/follow": host::Relayed<controls::FollowJob> => (), streams controls::JobReport;
        "host/controls/job/stop": host::Relayed<controls::StopJob> => ();
        "host/controls/plugin/list": host::Relayed<controls::ListPlugins> => Vec<controls::PluginEntry>;
        "host/controls/plugin/change": host::Relayed<controls::ChangePlugin> => controls::PluginChanged, streams String;
    }
}
