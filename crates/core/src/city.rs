//! What a city adds to a level: wall colours, adornments and power lines.
