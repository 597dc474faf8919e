//! The method table. A method is its parameter type; this file gives it a name, a result and what it streams.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{decision, host, session, setup, side_call};

pub trait Method: Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    type Result: Serialize + DeserializeOwned + Send + 'static;
    type Item: Serialize + DeserializeOwned + Send + 'static;
}

macro_rules! methods {
    ($($table:ident { $($name:literal: $params:ty => $result:ty $(, streams $item:ty)?;)* })*) => {
        $($(impl crate::Method for $params {
            const NAME: &str = $name;
            type Result = $result;
            type Item = crate::methods::methods!(@item $($item)?);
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
        "awaitStop": setup::AwaitStop => ();
        "setup/check": setup::Check => setup::Readiness;
        "setup/sandbox": setup::CheckSandbox => ();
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
        "usage/read": side_call::ReadUsage => side_call::Usage;
        "rewrite/run": side_call::Rewrite => side_call::Rewritten, streams side_call::Progress;
        "btw/ask": side_call::Btw => side_call::Answered, streams side_call::Progress;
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
        "host/session/create": host::CreateSession => session::SessionId;
        "host/session/list": host::ListSessions => Vec<session::Summary>;
        "host/session/unarchive": host::Unarchive => ();
        "host/session/fork": host::ForkSession => session::SessionId;
        "host/session/facts": host::ReadFacts => host::Facts;
        "host/session/follow": host::FollowSession => (), streams host::Frame;
        "host/session/prompt": host::SendPrompt => ();
        "host/session/unqueue": host::Unqueue => bool;
        "host/session/command": host::ExecuteCommand => ();
        "host/session/cancel": host::Cancel => ();
        "host/session/release": host::Release => ();
        "host/offers": host::ReadOffers => Vec<session::Offer>;
        "host/queue/read": host::ReadInbox => String;
        "host/queue/update": host::UpdateInbox => ();
        "host/images/limits": host::ReadImageLimits => host::ImageLimits;
        "host/decide": host::Settle => ();
    }
}
