//! The expression and format languages: text to trees, and what the trees need.
//! Nothing is evaluated here.

mod assignment;
mod call;
mod classification;
mod counter;
mod error;
mod expr;
mod expr_parser;
pub mod field;
mod format;
mod formula;
mod needs;
mod scope;
mod table;
mod technique;
mod trap;

pub use assignment::Assignment;
pub use call::{Answer, Call, Extreme, Mutable, Rating, Required};
pub use classification::Classification;
pub use counter::Counter;
pub use error::SyntaxError;
pub use expr::{Binary, Expr, GroupFigure, Node, Unary};
pub use field::{Count, Field};
pub use format::{Directive, Format, Piece};
pub use formula::Formula;
pub use needs::{Needs, Samples};
pub use scope::Scope;
pub use table::{Dialect, InputPart, Source, Table};
pub use technique::Technique;
pub use trap::Trap;

/// The deepest nesting of an expression.
pub const NESTING_LIMIT: usize = 1000;
/// How deep formats and ratings may call each other.
pub const CALL_LIMIT: usize = 64;

pub const DEFAULT_ORDER: &str = "FNBTHWXYKOG";

pub const DEFAULT_FORMAT: &str = "%v # %5r %q %(CSM)#c#/q";

pub const DEFAULT_RATING: &str = "\
    P?(G?[r]98000+G:(10000+(P5>=1000?(P5/100)*100:P5))*10+(B0?10000000+B0*100:0)+\
    ((T0||H0)?50000000+((T2+H2)+(T3+H3)*8+(T4+H4)*32)*32:0)):\
    F+N*2+B*4+(T2+T3*4+T4*16)*8+(H2+H3*8+H4*32)*64+(W*2+W2+W3*4+W4*16)*256+\
    (X*2+X3+(X4+X5*2+X6*4+X7*8)*4)*128+(Y*2+Y3+(Y4+Y5*2+Y6*4+Y7*8)*16)*128+\
    (K*2+K3+(K4+K5*2+K6*4+K7*8)*16)*512+(Z*2+Z2+Z3*4+Z4*8+Z5*12+Z6*14+Z7*15+Z8*16)*512+\
    O*128*256+(G?(G*(15**M-M1+64)+89985):0)";

/// The place of the `close` that matches the bracket before `text`.
fn matching(text: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 1usize;
    text.iter().position(|&byte| {
        depth = depth + usize::from(byte == open) - usize::from(byte == close);
        depth == 0
    })
}
