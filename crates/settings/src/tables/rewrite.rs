use crate::schema::table;
use crate::{Kind, RoutePart};

table! { rewrite: Rewrite, "rewrite", "Rewrite", "改写" {
    "systemPrompt" system_prompt: String = "", Kind::Text,
        "Replaces the built-in instruction", "替换内置的改写指令";
    "followSession" follow_session: bool = true, Kind::Switch,
        "Use the conversation's model; when off, always use the pair below", "使用当前对话的模型；关闭后始终使用下面指定的模型";
    "provider" provider: String = "", Kind::Route(RoutePart::Provider),
        "Provider of the fixed or fallback model", "固定或备用模型的提供方";
    "model" model: String = "", Kind::Route(RoutePart::Model),
        "The fixed or fallback model", "固定或备用的模型";
    "reasoningEffort" reasoning_effort: String = "low", Kind::Route(RoutePart::Effort),
        "An effort that the model offers; none sends no effort", "模型支持的推理强度；none 表示不指定";
    "maxOutputTokens" max_output_tokens: Option<u64> = None, Kind::NumberOrAuto(1, 200_000),
        "Output limit; auto sizes it to the draft", "输出 token 上限；auto 表示按草稿长度决定";
    "timeoutMs" timeout_ms: u64 = 60_000_u64, Kind::Number(1_000, 600_000),
        "Deadline in milliseconds", "超时时间（毫秒）";
}}
