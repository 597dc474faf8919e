use crate::schema::table;
use crate::{Kind, RoutePart};

table! { clarify: Clarify, "clarify", "Clarify", "澄清" {
    "reasoningEffort" reasoning_effort: String = "low", Kind::Route(RoutePart::Effort),
        "An effort that the session's model offers; none sends no effort", "会话模型支持的推理强度；none 表示不指定";
    "prepareNext" prepare_next: bool = true, Kind::Switch,
        "While you read, prepare the round that follows the recommended option", "在你阅读时，提前准备推荐选项的下一轮";
    "idleSeconds" idle_seconds: u64 = 900_u64, Kind::Number(1, 86_400),
        "Seconds without an answer before the questions pause", "多少秒没有回答后暂停提问";
}}
