//! One scene, and its PostScript, SVG and PDF writers.
