//! The bridge from a variant that is chosen at run time to code that is compiled for one game.
//!
//! The rules and the search are generic over the game. One `match` on this enum picks the game, and everything below it
//! runs without dynamic dispatch.

use crate::games::kalah::Kalah;
use crate::games::othello::{Othello, Othello10};
use crate::games::oware::{Abapa, Oware};
use crate::rules::GamePath;

macro_rules! define_any_path {
    ($($name:ident: $game:ty,)*) => {
        /// A [`GamePath`] of any game.
        #[derive(Clone)]
        pub enum AnyPath {
            $($name(GamePath<$game>),)*
        }

        $(impl From<GamePath<$game>> for AnyPath {
            fn from(path: GamePath<$game>) -> Self {
                Self::$name(path)
            }
        })*
    };
}

define_any_path! {
    Othello4: Othello<4>,
    Othello6: Othello<6>,
    Othello8: Othello<8>,
    Othello10: Othello10,
    Oware: Oware,
    Abapa: Abapa,
    Kalah: Kalah,
}

/// `with_path!(any, |path| …)` evaluates an expression for the [`GamePath`] inside an [`AnyPath`], whatever its game.
macro_rules! with_path {
    ($any:expr, |$path:ident| $body:expr) => {
        match $any {
            AnyPath::Othello4($path) => $body,
            AnyPath::Othello6($path) => $body,
            AnyPath::Othello8($path) => $body,
            AnyPath::Othello10($path) => $body,
            AnyPath::Oware($path) => $body,
            AnyPath::Abapa($path) => $body,
            AnyPath::Kalah($path) => $body,
        }
    };
}
pub(super) use with_path;
