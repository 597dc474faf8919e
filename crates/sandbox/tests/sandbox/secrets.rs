use proptest::prelude::*;
use sotto_sandbox::secrets::{MASK, is_private_path, mask, suspected};

/// Put together here, so that no scanner takes this file for a leak.
const VALUE: &str = "q7Rv2LmZ9xKp4TnW8bYc3HdF6gJs1AeU";

const SECRETS: [&str; 41] = [
    "SENDGRID_API_KEY=SG.§.§",
    "token: hvs.§",
    "ZHIPU_API_KEY=§.Xk29",
    "令牌：`hvs.§`",
    "DB_PASSWORD=aB3&§",
    "password: a;b|§\n",
    "SECRET_KEY_BASE=§",
    "<db.password>§</db.password>",
    "define( 'DB_PASSWORD', '§' );",
    "SECRET_KEY = 'k2$(9w@z§'",
    "SECRET_KEY = 'k%(2^%a7%§'",
    "ghp_§",
    "github_pat_§",
    "xoxb-§",
    "AIza§",
    "npm_§",
    "密钥sk-§。",
    r#"{"output":"one\nsk-§"}"#,
    "postgres://admin:§@db/app",
    "https://example.com/a?x=1&access_token=§&y=2",
    "Authorization: Bearer §",
    "Authorization: Basic §",
    "password = \"§\"",
    "password: §\r\n",
    "DB_PASS=§",
    "export DEEPSEEK_API_KEY='§'",
    "const apiKey: string = `§`",
    "let token: &str = \"§\";",
    "SECRET_KEY = b'§'",
    r#"{"client_secret":"§"}"#,
    r#"{\"password\": \"§\"}"#,
    "config['token'] => '§'",
    "--password=§ --verbose",
    "key := \"§\"",
    "**password**: `§`",
    "数据库密码：§，请保密",
    "password：“§”",
    "key: \"host=db password=§\"",
    "-----BEGIN RSA PRIVATE KEY-----\r\n§\r\n§\r\n-----END RSA PRIVATE KEY-----\r\n",
    r"-----BEGIN PRIVATE KEY-----\n§\n§==\n-----END PRIVATE KEY-----",
    "  1\t-----BEGIN OPENSSH PRIVATE KEY-----\n  2\t§\n  3\t§\n",
];

const HARMLESS: [&str; 62] = [
    "- Password: `config.db.password`",
    "**secret**: `process.env.AUTH0_CLIENT_SECRET`",
    "令牌：`req.headers.authorization`",
    "password: `os.getenv('DB')`",
    "password: `hashedPassword`",
    "Authorization: Bearer ACCESS_TOKEN",
    "errors.password = \"needs a digit\"",
    "{ password: 'too short' }",
    "if password == password2:",
    "const token = response2",
    "secret = this.s3SecretAccessKey",
    "    password: SecretStr\n",
    "    password: hashedPassword\n",
    "TOKEN=$(cat /run/token)",
    "TOKEN=\"$(./bin/login --print)\"",
    "password = '%(db_password)s'",
    "set PASSWORD=%DB_PASSWORD%",
    "API_KEY=os.getenv('KEY')",
    "connect(API_KEY=api_key).run()",
    "TOKEN=abc&&make-everything",
    "token: string|undefined",
    "sort_key_base = 'created_at'",
    "<password>${env.PASSWORD}</password>",
    "<key>CFBundleVersion</key>",
    "['password', 'username']",
    "define('DB_PASSWORD', 'password_here');",
    "postgres://user:password@localhost/app",
    r"name_token = r'[^\W\d]\w*'",
    "password = \"short\"",
    "api_key = \"<your key>\"",
    "API_KEY=YOUR_API_KEY",
    "token: ${GITHUB_TOKEN}",
    "token: ${{ secrets.TOKEN }}",
    "PASSWORD=$DB_PASSWORD",
    "sk-xxxxxxxxxxxxxxxxxxxxxxxx",
    "password = \"[redacted]\"",
    "postgres://user:${PASSWORD}@db",
    "http://localhost:8080/users/@someone",
    "`https://example.com/?token=${token}`",
    "f\"Bearer {access_token}\"",
    "Use Bearer authentication or Basic authentication.",
    "let token = lexer.next_token();",
    "password = request.form.password",
    "password = hashed_password",
    "connect(password=password, token=access_token)",
    "pub password: SecretString,",
    "secret: Uint8Array",
    "Token::Identifier(name)",
    "token = \"identifier\"",
    "<li key=\"navigation-item\">",
    "const STORAGE_KEY = 'user-settings-v2'",
    "max_tokens = 100000000",
    "apiKey: 'DEEPSEEK_API_KEY'",
    "password: 'Enter your password'",
    "password: '请输入至少八位的登录密码'",
    "ACCESS_TOKEN = \"access_token\"",
    "private_key: /etc/ssl/server",
    "print(\"password: \" + describe(user) + \"\")",
    "class=\"sk-fading-circle\"",
    "the task-1234567890123456 ended",
    "pem.starts_with(\"-----BEGIN PRIVATE KEY-----\") && pem.ends_with(\"-----END PRIVATE KEY-----\")",
    "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
];

#[test]
fn secrets_are_masked_and_lines_keep_their_numbers() {
    for text in SECRETS.map(|template| template.replace('§', VALUE)) {
        let masked = mask(&text);
        assert!(suspected(&text) && masked.contains(MASK) && !masked.contains(&VALUE[..8]), "{text} became {masked}");
        assert_eq!(masked.lines().count(), text.lines().count(), "{text}");
    }
    assert_eq!(mask(&format!("id AKIA{} ok", "Q7RV".repeat(4))), "id [redacted] ok");
    assert_eq!(mask("password = 'correct horse battery' # old"), "password = '[redacted]' # old");
    for value in ["aB3&xK9mQ2zLw7", "Tom&JerryForever"] {
        assert_eq!(mask(&format!("DB_PASSWORD={value} make")), "DB_PASSWORD=[redacted] make");
    }
    assert_eq!(mask("password: CorrectHorseBattery"), "password: [redacted]");
    assert_eq!(mask("db.password=Winter_Is_Coming\r\n"), "db.password=[redacted]\r\n");
    assert_eq!(mask("db:\n  password: opensesame\n"), "db:\n  password: [redacted]\n");
}

#[test]
fn code_prose_and_placeholders_are_left_alone() {
    let masked: Vec<_> = HARMLESS.into_iter().filter(|text| suspected(text)).collect();
    assert_eq!(masked, [""; 0]);
}

#[test]
fn private_places_are_known_by_name() {
    let private =
        [".env", "a/.ENV.local", "prod.env", "~/.ssh/config", "id_rsa", "tls.PEM", "auth.json", "Cookies.txt"];
    assert_eq!(private.map(is_private_path), [true; 8]);
    let public = ["auth.ts", "src/token.rs", "AUTHORS", "tokenizer.json", "env.py", "secrets/mod.rs", ".gitignore"];
    assert_eq!(public.map(is_private_path), [false; 7]);
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn masked_text_is_never_suspected(
        pieces in prop::collection::vec(
            prop_oneof![
                prop::sample::select([&SECRETS[..], &HARMLESS].concat()).prop_map(|text| text.replace('§', VALUE)),
                "(key|token|password|密码|Bearer |://|[=:\"'@\\\\\n é]|[a-z0-9]{9}){1,6}",
            ],
            0..6,
        )
    ) {
        let text = pieces.concat();
        let masked = mask(&text);
        prop_assert!(!suspected(&masked));
        prop_assert_eq!(masked.matches('\n').count(), text.matches('\n').count());
    }
}
