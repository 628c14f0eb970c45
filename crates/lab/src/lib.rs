//! Measures of levels, and studies of how people play them.
