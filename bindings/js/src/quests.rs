//! The quests' part of the package.
