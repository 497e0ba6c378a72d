//! The faithful solver: it counts its work as the original does, quirks included.
