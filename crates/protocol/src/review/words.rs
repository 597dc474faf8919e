//! How the terminal and the command line both put a review's values.

use sotto_i18n::Text;

use super::{CitedEvidence, EvidenceKind, Severity, SuspectOutcome, SuspectRow, SuspectStatus};

sotto_i18n::strings! {
    blocker { en: "blocker", zh: "严重" }
    nit { en: "nit", zh: "轻微" }
    not_started { en: "not started", zh: "未开始" }
    investigating { en: "checking", zh: "核查中" }
    challenging { en: "found, being challenged", zh: "有发现，复核中" }
    failed { en: "failed", zh: "核查失败" }
    defect { en: "defect", zh: "确有问题" }
    cleared { en: "cleared", zh: "已排除" }
    dismissed { en: "rejected by you before", zh: "你此前已驳回" }
    unchecked { en: "unchecked", zh: "未核实" }
    source { en: "the file as it was at the review", zh: "评审时的文件内容" }
    search { en: "a search at the review", zh: "评审时的搜索结果" }
    listing { en: "names seen at the review; a missing one proves nothing", zh: "评审时看到的名称；未列出不代表不存在" }
    tool_output { en: "output recorded in the turn, not run again", zh: "该回合记录的输出，并未重新运行" }
    host_fact { en: "what the host logged", zh: "宿主记录的事实" }
    reply_code { en: "code in the reply", zh: "回复中的代码" }
}

impl Severity {
    pub fn label(self) -> Text {
        match self {
            Self::Blocker => blocker(),
            Self::Nit => nit(),
        }
    }
}

impl SuspectRow {
    pub fn state(&self) -> Text {
        match (self.status, self.outcome) {
            (SuspectStatus::NotStarted, _) => not_started(),
            (SuspectStatus::Investigating, _) => investigating(),
            (SuspectStatus::Challenging, _) => challenging(),
            (_, SuspectOutcome::Defect) => defect(),
            (SuspectStatus::Failed, _) => failed(),
            (_, SuspectOutcome::Cleared) => cleared(),
            (_, SuspectOutcome::Dismissed) => dismissed(),
            (_, SuspectOutcome::Unchecked) => unchecked(),
        }
    }
}

impl CitedEvidence {
    pub fn label(&self) -> Text {
        match self.kind {
            EvidenceKind::Source => source(),
            EvidenceKind::Search => search(),
            EvidenceKind::Listing | EvidenceKind::Directory => listing(),
            EvidenceKind::ToolOutput => tool_output(),
            EvidenceKind::HostFact => host_fact(),
            EvidenceKind::ReplyCode => reply_code(),
        }
    }
}
