//! Counts and finds solutions by any means, fast. It keeps no counters.
