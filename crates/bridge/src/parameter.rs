//! A file as the value of a parameter that is known by its name.

use levelsmith::formats::Folder;
use levelsmith::params::Value;
use levelsmith::{Error, Result, registry};

/// The value that a file gives the parameter `key` of the generator called `generator`.
pub fn content_of(
    generator: &str,
    key: &str,
    bytes: &[u8],
    folder: &mut dyn Folder,
) -> Result<Value> {
    let params = registry::find(generator)?.params;
    let unknown = || Error::unknown("parameter", key, params.iter().map(|param| param.name));
    let param =
        params.iter().find(|param| param.answers_to(key)).ok_or_else(|| unknown().blaming(key))?;
    let value = crate::content(param.kind, bytes, folder);
    value.map_err(|error| error.at(format!("`{}`", param.name)).blaming(param.name))
}
