//! `-gb` and `-gB`: the catalogue of solution grids, and the table of its bands.

use crate::run::ordered::Flow;
use crate::run::session::Session;

pub struct Request;

impl Request {
    /// `text` is the value of `-g`, and `minimize` that of `-m`. The error is a usage error's cause.
    pub fn parse(_text: &[u8], _minimize: Option<&[u8]>) -> Result<Request, String> {
        Err("not supported".into())
    }
}

pub(super) fn run(_: &Session, _: &Request) -> Flow {
    Ok(())
}
