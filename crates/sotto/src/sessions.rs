use sotto_protocol::Result;

use crate::context::Context;

pub async fn run(_context: &Context, _query: String) -> Result<()> {
    Ok(())
}
