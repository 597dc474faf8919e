//! Places that hold secrets, known by name alone.

const FOLDERS: [&str; 7] = [".dsh", ".ssh", ".aws", ".azure", ".gnupg", ".kube", ".env"];
const FILES: [&str; 8] =
    [".envrc", ".netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials", ".dockercfg"];
/// Files that only their folder gives away. The rest of such a folder may be source.
const LOGINS: [(&str, &str); 2] = [(".docker", "config.json"), ("gh", "hosts.yml")];
const SSH_KEYS: [&str; 4] = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const KEY_STORES: [&str; 13] =
    ["pem", "key", "p8", "p12", "pfx", "ppk", "jks", "keystore", "kdbx", "gpg", "keychain", "tfstate", "tfvars"];
const DATA: [&str; 16] = [
    "",
    "json",
    "jsonl",
    "yaml",
    "yml",
    "toml",
    "ini",
    "cfg",
    "conf",
    "properties",
    "xml",
    "plist",
    "txt",
    "csv",
    "db",
    "bak",
];
const SECRET_WORDS: [&str; 6] = ["credential", "secret", "cookie", "auth", "token", "password"];
/// These hold one of the words above and mean something else.
const HARMLESS_WORDS: [&str; 5] = ["authors", "author.", "tokenizer", "cookiecutter", "secretary"];

/// Whether a path is, or lies in, a place that is never read because of the secrets that it holds.
pub fn is_private_path(path: &str) -> bool {
    let names = || path.split(['/', '\\']);
    names().any(is_private_folder)
        || names().next_back().is_some_and(is_private_file)
        || names().zip(names().skip(1)).any(|(folder, name)| is_login_file(folder, name))
}

pub fn is_login_file(folder: &str, name: &str) -> bool {
    LOGINS.iter().any(|login| folder.eq_ignore_ascii_case(login.0) && name.eq_ignore_ascii_case(login.1))
}

pub fn is_private_folder(name: &str) -> bool {
    FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder))
}

pub fn is_private_file(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let extension = name.trim_start_matches('.').rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_environment = name.ends_with(".env") || [".env.", ".env-", ".env_"].iter().any(|env| name.starts_with(env));
    let says_secret = || {
        let name = HARMLESS_WORDS.iter().fold(name.clone(), |name, word| name.replace(word, " "));
        SECRET_WORDS.iter().any(|word| name.contains(word))
    };
    is_environment
        || FILES.contains(&name.as_str())
        || SSH_KEYS.iter().any(|key| name.starts_with(key))
        || KEY_STORES.contains(&extension)
        || DATA.contains(&extension) && says_secret()
}
