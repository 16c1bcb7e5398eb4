//! What trees and graphs should be like.

use super::Style;
use crate::{
    api::Rng,
    judge::constraints::{
        intervals::Range,
        shape::{Links, Tree},
    },
};

impl Style {
    /// How a tree of edges grows: for each node, the earlier one that is its parent.
    pub(in super::super) fn parent_shape(&mut self) -> fn(usize, &mut Rng) -> usize {
        let random: fn(usize, &mut Rng) -> usize = |node, rng| rng.below(node as u64) as usize;
        let (path, star, balanced) =
            (|node, _: &mut Rng| node - 1, |_, _: &mut Rng| 0, |node, _: &mut Rng| (node - 1) / 2);
        let caterpillar = |node: usize, _: &mut Rng| (node - 1) / 2 * 2;
        match self.links() {
            Some(Links::Star) => star,
            Some(_) => path,
            None if self.is_plain => random,
            None => {
                self.rng.pick(&[random, random, random, random, path, star, balanced, caterpillar])
            }
        }
    }

    /// How the other edges of a graph lie: for one end, the nodes that the other may be. They lie
    /// anywhere, in the next layer, or in the same piece.
    pub(in super::super) fn edge_shape(&mut self, nodes: usize) -> impl Fn(usize) -> Range + use<> {
        let shape = match self.links() {
            Some(Links::Ladder) => 2,
            _ if self.is_plain => 0,
            _ => self.rng.below(4),
        };
        let size = 2 + self.rng.below(if shape == 2 { 3 } else { 1 + nodes as u64 / 2 }) as usize;
        move |from| {
            let first = from / size * size;
            let first = match shape {
                2 if first + size < nodes => first + size,
                2 => first.saturating_sub(size),
                3 => first,
                _ => return [0, nodes as i128 - 1],
            };
            [first as i128, (first + size).min(nodes) as i128 - 1]
        }
    }

    /// How a binary tree grows: from the number of open places, the one that the next node takes. They are in
    /// the order in which they opened.
    pub(in super::super) fn tree_shape(&mut self) -> fn(usize, &mut Rng) -> usize {
        let random: fn(usize, &mut Rng) -> usize = |open, rng| rng.below(open as u64) as usize;
        let (complete, right, left) = (Tree::COMPLETE, Tree::RIGHT, Tree::LEFT);
        let zigzag = |open: usize, rng: &mut Rng| open.saturating_sub(1 + rng.below(2) as usize);
        if self.is_plain {
            self.shape.and_then(|shape| shape.tree?.growth).unwrap_or(random)
        } else {
            self.rng.pick(&[random, random, random, random, complete, right, left, zigzag])
        }
    }
}
