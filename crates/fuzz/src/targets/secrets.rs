//! Masking leaves nothing suspected and every line where it was.

use sotto_sandbox::secrets::{mask, suspected};

use crate::Target;

pub const TARGET: Target = Target {
    check,
    seeds: &[
        "DB_PASSWORD=aB3&xK9mQ2zL make\nlet token: &str = \"q7Rv2LmZ9xKp\";\n数据库密码：“q7Rv2LmZ9”，请保密",
        "postgres://admin:q7Rv2LmZ9@db/app?access_token=q7Rv2LmZ9\r\nAuthorization: Bearer q7Rv2LmZ9xKp4",
        "<db.password>q7Rv2LmZ9</db.password> {\\\"secret\\\": \\\"q7Rv2LmZ9\\\"} define( 'KEY', 'q7Rv2LmZ9' );",
    ],
    words: "password¦token¦api_key¦密码¦令牌¦：¦“¦”¦ = ¦ => ¦:=¦\\\"¦\\n¦`¦**¦://¦@¦Bearer ¦Basic ¦sk-¦ghp_¦AKIA¦eyJ¦${¦\
        [redacted]¦-----BEGIN PRIVATE KEY-----¦-----END PRIVATE KEY-----¦q7Rv2LmZ9xKp4TnW¦é¦\r\n¦\x0b",
};

fn check(input: &[u8]) {
    let text = crate::text(input);
    let masked = mask(&text);
    assert!(!suspected(&masked));
    assert_eq!(masked != text, suspected(&text));
    assert!(masked.matches(['\r', '\n']).eq(text.matches(['\r', '\n'])));

    // Whatever comes before it, a key on a line of its own does not get through.
    let value = "Zx81Kd93Lq72Mw64Np55Rt46";
    assert!(text.contains(value) || !mask(&format!("{text}\nDEEPSEEK_API_KEY=sk-{value}\n")).contains(value));
}
