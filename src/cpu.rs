//! Chooses the vector instructions of this processor at run time.
