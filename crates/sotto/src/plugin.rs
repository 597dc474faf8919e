//! `sotto plugin pack`: Sotto as a package for a DSH profile of the user's own.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;
use sotto_protocol::Result;

use crate::cli::help;
use crate::context::{Context, PLUGIN, failed};
use crate::output;

mod strings {
    sotto_i18n::strings! {
        about { en: "Add Sotto to a DSH that you start yourself", zh: "把 Sotto 装进你自己启动的 DSH" }
        about_pack { en: "Write the dsh-sotto package, with this program in it", zh: "生成内含本程序的 dsh-sotto 插件包" }
        about_folder { en: "Where to write it", zh: "写入的目录" }
        no_executable(why) { en: "Sotto cannot find its own program: {why}", zh: "Sotto 找不到自己的可执行文件：{why}" }
        how_to_add {
            en: "Install it with `dsh plugin --profile web add FILE`. Keep the file where it is, since the profile refers to it.",
            zh: "用 `dsh plugin --profile web add 文件` 安装。profile 会引用这个文件，请不要移动或删除它。",
        }
    }
}

#[derive(clap::Args)]
#[command(about = help(strings::about))]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(about = help(strings::about_pack))]
    Pack {
        #[arg(default_value = ".", help = help(strings::about_folder))]
        folder: PathBuf,
    },
}

pub async fn run(context: &Context, Arguments { command: Command::Pack { folder } }: Arguments) -> Result<ExitCode> {
    let engine = std::env::current_exe().map_err(|error| failed(strings::no_executable(error)))?;
    let path = sotto_host::pack(&PLUGIN, &engine, &folder).map_err(failed)?;
    context.output.result(&json!({ "path": path.to_string_lossy() }), &path.to_string_lossy())?;
    output::progress(&strings::how_to_add());
    Ok(ExitCode::SUCCESS)
}
