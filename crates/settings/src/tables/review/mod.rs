mod jev;

pub use jev::{DEFAULT_JEV_ENDPOINT, is_jev_model};

use crate::schema::table;
use crate::{Kind, RoutePart};

table! { review: Review, "review", "Review", "评审" {
    "enabled" enabled: bool = true, Kind::Switch,
        "Allow reviews and filling the composer from them; off also stops those that are running",
        "允许评审，以及把批注填入输入框；关闭后，进行中的评审也会停止";
    "criticProvider" critic_provider: String = "", Kind::Route(RoutePart::Provider),
        "Provider of the critic; unset, the session's", "评审模型的提供方；留空则与会话相同";
    "criticModel" critic_model: String = "", Kind::Route(RoutePart::Model),
        "The critic; unset, another model of the session's provider", "评审模型；留空则使用同一提供方的另一个模型";
    "criticEffort" critic_effort: String = "low", Kind::Route(RoutePart::Effort),
        "An effort that the model offers; provider sends no effort", "模型支持的推理强度；provider 表示不指定";
    "criticExploreEnabled" critic_explore_enabled: bool = true, Kind::Switch,
        "Let the critic read a masked copy of the project; off, one call judges the reply alone",
        "允许评审模型读取已遮盖密钥的项目副本；关闭后只调用一次模型，仅评判回复本身";
    "criticAdditionalRoots" critic_additional_roots: Vec<String> = Vec::<String>::new(), Kind::Folders(16),
        "Other folders that the critic may read", "评审模型还可以读取的其他目录";
    "criticTimeoutSeconds" critic_timeout_seconds: u64 = 180_u64, Kind::Number(10, 600),
        "Deadline for a whole review", "整次评审的时限（秒）";
    "criticMaxTokens" critic_max_tokens: u64 = 16_384_u64, Kind::Number(256, 32_768),
        "Output limit of each of the critic's answers", "评审模型每次回答的输出 token 上限";
    "criticMaxTotalTokens" critic_max_total_tokens: u64 = 1_000_000_u64, Kind::Number(1_000, 1_000_000_000),
        "Tokens at which a review is ended", "一次评审用到这么多 token 即结束";
    "jevEnabled" jev_enabled: bool = false, Kind::Switch,
        "Have Jev judge up to 8 claims too; sends them and their cited evidence to jevEndpoint, and costs extra",
        "让 Jev 另行核对最多 8 条说法；会把它们和所引证据发给 jevEndpoint，并产生额外费用";
    "jevEndpoint" jev_endpoint: String = DEFAULT_JEV_ENDPOINT, jev::ENDPOINT,
        "Where Jev checks are sent; each address has its own key", "Jev 核对请求的发送地址；每个地址使用各自的密钥";
    "jevModel" jev_model: String = "jev-1.13.0", jev::MODEL,
        "The model that Jev is asked to use", "请求 Jev 使用的模型";
}}
