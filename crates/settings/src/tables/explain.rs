use crate::schema::table;
use crate::{Kind, RoutePart};

table! { explain: Explain, "explain", "Explain", "讲解" {
    "enabled" enabled: bool = false, Kind::Switch,
        "Look for something to teach in finished turns of all sessions", "在所有会话已完成的回合中寻找值得讲解的内容";
    "provider" provider: String = "", Kind::Route(RoutePart::Provider),
        "Provider of the model that explains", "讲解所用模型的提供方";
    "model" model: String = "", Kind::Route(RoutePart::Model),
        "The model that explains; if empty, each session's own", "讲解所用的模型；留空则使用各会话自己的模型";
    "maxAutoRequestsPerDay" max_auto_requests_per_day: u64 = 50_u64, Kind::Number(1, 10_000),
        "Requests sent unasked in any 24 hours", "任意 24 小时内自动发出的请求数上限";
    "maxPendingCandidates" max_pending_candidates: u64 = 8_u64, Kind::Number(1, 256),
        "Turns that may wait to be looked at", "等待处理的回合数上限";
    "maxSourceChars" max_source_chars: u64 = 24_000_u64, Kind::Number(1, 1_000_000),
        "Characters of a turn that are sent", "每个回合最多发送的字符数";
    "maxTopicHints" max_topic_hints: u64 = 100_u64, Kind::Number(1, 10_000),
        "Recent topics that the model is shown", "提供给模型的近期主题数";
    "idleCompactMs" idle_compact_ms: u64 = 1_800_000_u64, Kind::Number(1, 2_592_000_000),
        "Milliseconds without feedback before your progress is summarised", "多久没有反馈后总结学习情况（毫秒）";
    "contextThresholdRatio" context_threshold_ratio: f64 = 0.5, Kind::Fraction(0.01, 0.99),
        "Share of the model's context that a request may fill", "单次请求最多占用的模型上下文比例";
    "timeoutMs" timeout_ms: u64 = 30_000_u64, Kind::Number(1, 600_000),
        "Deadline in milliseconds", "超时时间（毫秒）";
    "maxOutputTokens" max_output_tokens: u64 = 8_192_u64, Kind::Number(1, 200_000),
        "Output limit of an explanation", "单条讲解的输出 token 上限";
    "maxCompactionOutputTokens" max_compaction_output_tokens: u64 = 10_240_u64, Kind::Number(1, 200_000),
        "Output limit of a summary", "单次总结的输出 token 上限";
    "maxAttempts" max_attempts: u64 = 2_u64, Kind::Number(1, 10),
        "Tries for a turn before it is dropped", "每个回合放弃前的尝试次数";
}}
