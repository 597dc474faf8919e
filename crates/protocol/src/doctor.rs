//! What a host lacks of the things that Sotto uses, and what is lost by it.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use crate::methods::methods;

mod strings {
    sotto_i18n::strings! {
        no_service(name, features) {
            en: "This host lacks {name}, so this is off: {features}.",
            zh: "当前宿主缺少 {name}，以下功能已停用：{features}。",
        }
        no_event(name, features) {
            en: "This host no longer lists the event {name}, which is needed for: {features}.",
            zh: "当前宿主不再提供 {name} 事件，以下功能依赖它：{features}。",
        }
        no_slot(name, features) {
            en: "DSH's page no longer lists the slot {name}, so there it shows less of: {features}.",
            zh: "DSH 网页不再提供 {name} 插槽，以下功能在网页中显示不全：{features}。",
        }
    }
}

/// Looks for the events and the page's slots. Services are looked for at every start, and are in `HostInfo`.
#[apply(wire)]
pub struct Probe {}

#[apply(wire)]
pub struct ProbeHost {}

/// Each is absent if the host's list of them could not be read.
#[apply(wire)]
pub struct Probed {
    pub events: Option<Vec<Gap>>,
    pub slots: Option<Vec<Gap>>,
}

#[apply(wire)]
pub struct Gap {
    pub name: String,
    pub features: Vec<Feature>,
}

impl Gap {
    pub fn as_service(&self) -> Text {
        self.describe(strings::no_service)
    }

    pub fn as_event(&self) -> Text {
        self.describe(strings::no_event)
    }

    pub fn as_slot(&self) -> Text {
        self.describe(strings::no_slot)
    }

    fn describe(&self, say: fn(String, String) -> Text) -> Text {
        let (en, zh): (Vec<_>, Vec<_>) = self.features.iter().map(|feature| feature.names()).unzip();
        Text { en: say(self.name.clone(), en.join(", ")).en, zh: say(self.name.clone(), zh.join("、")).zh }
    }
}

macro_rules! features {
    ($($feature:ident $en:literal $zh:literal,)*) => {
        #[apply(wire)]
        #[derive(Copy, PartialEq)]
        pub enum Feature { $($feature),* }

        impl Feature {
            fn names(self) -> (&'static str, &'static str) {
                match self { $(Self::$feature => ($en, $zh)),* }
            }
        }
    };
}

features! {
    Advisor "the advisor" "顾问",
    Approvals "approvals and the agent's questions" "审批和智能体的提问",
    Branches "branches" "分支",
    Btw "btw" "顺便问",
    Clarify "Clarify" "澄清",
    Commands "the host's commands and skills" "宿主的命令和技能",
    Conversation "every conversation" "所有对话",
    Explain "Explain" "讲解",
    Export "export as ZIP" "导出 ZIP",
    History "whatever reads earlier turns (the transcript, search and side conversations)" "需要读取历史回合的功能（对话记录、搜索和旁路对话）",
    IdleExit "the host's exit when idle" "宿主空闲时自动退出",
    Images "images" "图片",
    Jev "Jev" "Jev",
    Jobs "/jobs" "/jobs",
    Library "the list of sessions" "会话列表",
    Login "/login" "/login",
    Models "/model" "/model",
    Page "the browser UI" "浏览器界面",
    Permissions "/permission" "/permission",
    Plugins "/plugins" "/plugins",
    Presets "/preset" "/preset",
    Queue "/queue" "/queue",
    Review "review" "评审",
    Rewrite "rewrite" "改写",
    Settings "settings" "设置",
    Shell "shell commands" "shell 命令",
    SideCalls "every side conversation" "所有旁路对话",
    Usage "usage" "用量",
}

methods! {
    EngineMethods {
        "setup/probe": Probe => Probed;
    }
    HostMethods {
        "host/probe": ProbeHost => Probed;
    }
}
