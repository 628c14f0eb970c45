//! What models, printed maps and tabletop maps all need to know of a floor.
