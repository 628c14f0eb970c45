//! From names and recipes to plans.

use levelsmith::formats::RecipeFile;
use levelsmith::level::Properties;
use levelsmith::params::{Kind, Value};
use levelsmith::{Error, Plan, Result, Seed, registry};

/// Checks the parameters of the generator called `generator`. Among them may be a `preset`.
pub fn plan(generator: &str, mut params: Properties) -> Result<Plan> {
    let (entry, preset) = (registry::find(generator)?, params.remove("preset").unwrap_or_default());
    if !matches!(preset, Value::Null | Value::String(_)) {
        return Err(
            Error::input(format!("`preset`: expected a name, not {preset}")).blaming("preset")
        );
    }
    entry.plan(preset.as_str(), &params)
}

/// The plan of a recipe that names no files. One of another revision is refused, unless `any_revision`.
pub fn plan_of(recipe: &RecipeFile, any_revision: bool) -> Result<Plan> {
    let entry = registry::find(&recipe.generator)?;
    if let Some(revision) = recipe.revision.filter(|_| !any_revision) {
        entry.verify_revision(revision)?;
    }
    entry.plan(recipe.preset.as_deref(), &recipe.params)
}

/// Puts the content of each file that `recipe` names in the place of its path.
pub fn fetch_contents(
    recipe: &mut RecipeFile,
    mut fetch: impl FnMut(Kind, &str) -> Result<Value>,
) -> Result<()> {
    let params = registry::find(&recipe.generator)?.params;
    for (key, value) in recipe.params.iter_mut().filter(|_| !recipe.is_embedded) {
        let param = params.iter().find(|one| one.answers_to(key) && crate::is_content(one.kind));
        let named = param.zip(value.as_str()).filter(|(param, path)| param.unset != Some(path));
        if let Some((param, path)) = named {
            *value = fetch(param.kind, path).map_err(|error| error.blaming(key))?;
        }
    }
    Ok(())
}

/// The plan and the seed of a TOML recipe, or of the one that a level file carries.
pub fn recipe(bytes: &[u8], any_revision: bool) -> Result<(Plan, Option<Seed>)> {
    let recipe = RecipeFile::read(bytes)?;
    Ok((plan_of(&recipe, any_revision).map_err(|error| recipe.locate(error))?, recipe.seed))
}

/// The seed that `text` spells or hashes to. Empty text is more likely a slip than a seed.
pub fn seed(text: &str) -> Result<Seed> {
    let refusal = || Error::input("the seed is empty").with_help("give a number or any text");
    (!text.is_empty()).then(|| text.into()).ok_or_else(|| refusal().blaming("seed"))
}
