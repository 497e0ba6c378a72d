//! Canonical forms and distances.
