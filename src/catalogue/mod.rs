//! The 416 bands, the least form of a full grid, and the catalogue of all such forms.
