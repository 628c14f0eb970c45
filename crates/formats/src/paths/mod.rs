//! Files about paths: Moving AI scenarios, and distance maps.
