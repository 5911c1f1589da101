//! Hints for an image: its wall polarity, or two of its doors as endpoints.

use super::{MAX_HINTS, Verifier};
use crate::geometry::Loc;
use crate::imaging::source_image::SourceImage;
use crate::model::Role;
use crate::read::error::{ImageAmbiguity, ReadErrorKind};
use crate::read::hint::{Flag, Hint};
use crate::read::options::{End, ReadOptions, Symbol};
use crate::read::resolve::Target;
use std::cmp::Reverse;

/// Returns the verified hints for an `image` that was rejected with `error_kind`.
pub fn find_image_hints(
    error_kind: &ReadErrorKind,
    image: &SourceImage,
    options: &ReadOptions,
    target: Target,
) -> Vec<Hint> {
    let candidates = match error_kind {
        ReadErrorKind::AmbiguousImage(ImageAmbiguity::Polarity) => propose_polarities(),
        ReadErrorKind::AmbiguousImage(ImageAmbiguity::Doors { examples, .. }) => {
            propose_doors(examples, options, target)
        }
        _ => Vec::new(),
    };
    let verifier = Verifier { input: image, options, target };
    let is_verified = |hint: &Hint| verifier.verify(hint, None).is_some();
    candidates.into_iter().take(MAX_HINTS).filter(is_verified).collect()
}

/// Returns `--wall light` and `--wall dark`.
fn propose_polarities() -> Vec<Hint> {
    [Symbol::Light, Symbol::Dark].map(|polarity| Hint { flags: vec![Flag::Wall(polarity)] }).into()
}

/// Returns hints that use the `doors` (gaps in the outer wall) as the endpoints that `options`
/// leaves unspecified for `target`.
fn propose_doors(doors: &[Loc], options: &ReadOptions, target: Target) -> Vec<Hint> {
    let role = match Role::BOTH.map(|role| target.is_unspecified(role, options)) {
        [true, true] => return propose_door_pairs(doors),
        [true, false] => Role::Start,
        [false, true] => Role::Goal,
        [false, false] => return Vec::new(),
    };
    let is_unused = |door: &End| target.get_endpoint_options(options).all(|used| used != door);
    let unused_doors = doors.iter().copied().map(End::Cell).filter(is_unused);
    unused_doors.map(|door| Hint { flags: vec![Flag::Endpoint(role, door)] }).collect()
}

/// Returns each pair of `doors` as a start and a goal, in order of decreasing distance.
fn propose_door_pairs(doors: &[Loc]) -> Vec<Hint> {
    let mut pairs = Vec::new();
    for (index, &start) in doors.iter().enumerate() {
        pairs.extend(doors[index + 1..].iter().map(|&goal| (start, goal)));
    }
    pairs.sort_by_key(|&(start, goal)| Reverse(start.manhattan_distance(goal)));
    let build_hint = |(start, goal)| Hint {
        flags: vec![
            Flag::Endpoint(Role::Start, End::Cell(start)),
            Flag::Endpoint(Role::Goal, End::Cell(goal)),
        ],
    };
    pairs.into_iter().map(build_hint).collect()
}
