//! `Levelsmith`: where levels come from.

use godot::prelude::*;
use levelsmith::formats::RecipeFile;
use levelsmith::{Error, Plan, Result, Seed, formats};
use levelsmith_bridge as bridge;

use crate::failure::{self, attempt};
use crate::files::{self, Beside};
use crate::level::LevelsmithLevel;
use crate::values::{self, Options, dictionary, variant};

type Made = Option<Gd<LevelsmithLevel>>;

/// The plan and the seed of a recipe, with the files that it names.
fn recipe(bytes: &[u8], folder: &mut Beside) -> Result<(Plan, Option<Seed>)> {
    let mut recipe = RecipeFile::read(&bridge::self_contained(bytes, folder)?)?;
    let plan = bridge::fetch_contents(&mut recipe, |kind, path| {
        files::read(&folder.locate(path), |bytes, folder| bridge::content(kind, bytes, folder))
    });
    let plan = plan.and_then(|()| bridge::plan_of(&recipe, false));
    Ok((plan.map_err(|error| recipe.locate(error))?, recipe.seed))
}

#[derive(GodotClass)]
#[class(tool, no_init, base = Object)]
struct Levelsmith;

#[godot_api]
impl Levelsmith {
    #[func]
    fn describe() -> VarDictionary {
        dictionary(bridge::describe())
    }

    #[func]
    fn get_error() -> VarDictionary {
        dictionary(failure::last())
    }

    #[func]
    fn generate(
        generator: GString,
        seed: Variant,
        #[opt(default = Options::default())] params: Options,
    ) -> Made {
        LevelsmithLevel::attempt(|| {
            let plan = bridge::plan(&generator.to_string(), params.properties()?)?;
            plan.generate(values::seed(&seed)?)
        })
    }

    /// A null seed is the recipe's own.
    #[func]
    fn make(path: GString, seed: Variant) -> Made {
        LevelsmithLevel::attempt(|| {
            let (plan, own) = files::read(&path, recipe)?;
            plan.generate(own.filter(|_| seed.is_nil()).map_or_else(|| values::seed(&seed), Ok)?)
        })
    }

    #[func]
    fn load_level(path: GString) -> Made {
        LevelsmithLevel::attempt(|| {
            files::read(&path, |bytes, folder| {
                formats::read(&bridge::self_contained(bytes, folder)?)
            })
        })
    }

    #[func]
    fn load_levels(path: GString) -> Array<Gd<LevelsmithLevel>> {
        attempt(|| {
            let levels = files::read(&path, |bytes, folder| formats::read_all_in(bytes, folder))?;
            Ok(levels.into_iter().map(LevelsmithLevel::of).collect())
        })
    }

    #[func]
    fn parse(bytes: PackedByteArray) -> Made {
        LevelsmithLevel::attempt(|| formats::read(bytes.as_slice()))
    }

    #[func]
    fn from_tiles(
        size: Vector2i,
        tiles: PackedByteArray,
        #[opt(default = &PackedInt32Array::new())] heights: PackedInt32Array,
    ) -> Made {
        LevelsmithLevel::attempt(|| {
            let side = |side: i32| {
                side.try_into()
                    .map_err(|_| Error::input(format!("{size} is no size")).blaming("size"))
            };
            let heights = Some(heights.as_slice()).filter(|heights| !heights.is_empty());
            bridge::level_of_tiles(side(size.x)?, side(size.y)?, tiles.as_slice(), heights)
        })
    }

    #[func]
    fn load_param(generator: GString, param: GString, path: GString) -> Variant {
        attempt(|| {
            let (generator, param) = (generator.to_string(), param.to_string());
            files::read(&path, |bytes, folder| {
                bridge::content_of(&generator, &param, bytes, folder)
            })
            .map(|value| variant(&value))
        })
    }
}
