use crate::schema::table;
use crate::{Kind, RoutePart};

table! { advisor: Advisor, "advisor", "Advisor", "顾问" {
    "enabled" enabled: bool = true, Kind::Switch,
        "Let the agent consult a second model; off also stops advice that is on its way",
        "允许智能体咨询另一个模型；关闭后，进行中的咨询也会停止";
    "provider" provider: String = "", Kind::Route(RoutePart::Provider),
        "Provider of the advisor; unset, the session's", "顾问模型的提供方；留空则与会话相同";
    "model" model: String = "", Kind::Route(RoutePart::Model),
        "The advisor; unset, another model of the session's provider. One of another family helps most",
        "顾问模型；留空则使用同一提供方的另一个模型。不同系列的模型帮助最大";
    "reasoningEffort" reasoning_effort: String = "low", Kind::Route(RoutePart::Effort),
        "An effort that the model offers; provider sends no effort", "模型支持的推理强度；provider 表示不指定";
    "maxTokens" max_tokens: u64 = 4_096_u64, Kind::Number(256, 32_768),
        "Output limit of one answer", "每次回答的输出 token 上限";
    "maxCallsPerTurn" max_calls_per_turn: u64 = 3_u64, Kind::Number(1, 20),
        "Consultations in one turn", "每个回合最多咨询几次";
    "advisorTimeoutSeconds" advisor_timeout_seconds: u64 = 180_u64, Kind::Number(10, 600),
        "Deadline for one consultation", "每次咨询的时限（秒）";
    "requireExploration" require_exploration: bool = true, Kind::Switch,
        "Refuse until the agent has used another tool in the session", "智能体在会话中用过其他工具之后才能咨询";
    "enforceFollowupGap" enforce_followup_gap: bool = true, Kind::Switch,
        "Refuse a follow-up until the agent has used another tool", "智能体再次使用其他工具之后才能追问";
    "guidanceEnabled" guidance_enabled: bool = true, Kind::Switch,
        "Tell the agent in its system prompt when to consult", "在系统提示词中告诉智能体何时应当咨询";
    "planReminderEnabled" plan_reminder_enabled: bool = true, Kind::Switch,
        "Remind the agent once a turn if it plans without consulting", "智能体未经咨询就制定计划时，每回合提醒一次";
    "advisorJevEnabled" advisor_jev_enabled: bool = false, Kind::Switch,
        "Have Jev check the advice; sends the question, context and advice to review.jevEndpoint, and costs extra",
        "让 Jev 核对建议；会把问题、背景和建议发给 review.jevEndpoint，并产生额外费用";
}}
