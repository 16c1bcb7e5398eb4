//! Breadth-first search on a whole level at once.
//!
//! **Idea.** Keep the frontier as one bit per state. Turning a wheel adds the same number to every
//! state, so it is a *shift* of the whole set, with a mask for the states that wrap round. The next
//! level is the union of these shifts, less all that is closed. One instruction so moves up to 512
//! states. [`layout`] builds the masks, and [`kernel`] applies them.
//!
//! The bits lie in blocks of about a thousand, and only blocks at or beside the frontier are
//! touched. A level of a narrow tunnel thus costs a few blocks, not a pass over the lock.
//!
//! **Why it is right.** Level by level, it holds exactly the states of `level-count-bfs`.
//!
//! **Cost.** O(L * N * A^N / 512 + D) for L levels, and three bits per state.
//!
//! **Weak spot.** A block costs the same for one state as for a thousand. On a thin frontier, and
//! when the target is near, a search that takes states one by one is faster.

mod kernel;
mod layout;

use kernel::{Level, Slab};
use layout::Layout;
use rayon::prelude::*;

use super::vectors::Vectors;
use crate::{
    Claim, Class, Metric, Probe, Solver,
    problems::{Lock, Moves, lock::workloads::SWEPT_POSITIONS},
};

/// With fewer blocks in a level, waking other threads costs more than they save.
const PARALLEL_BLOCKS: usize = 4096;

pub(super) struct BitsetBfs;

impl Solver<Lock> for BitsetBfs {
    fn name(&self) -> &str {
        "bitset-bfs"
    }

    fn idea(&self) -> &str {
        "one bit per state; a whole level advances by shifts and masks"
    }

    fn claims(&self) -> Vec<Claim> {
        vec![
            Claim::new("wheels", Metric::States, Class::Exponential)
                .parameter(SWEPT_POSITIONS.into()),
        ]
    }

    fn threads(&self) -> usize {
        rayon::current_num_threads()
    }

    fn solve(&self, lock: &Lock, probe: &mut impl Probe) -> Moves {
        // rayon allocates now and then, which would make the heap counts vary.
        search(
            lock,
            Vectors::best(),
            if probe.is_listening() { usize::MAX } else { PARALLEL_BLOCKS },
            probe,
        )
    }
}

fn search(lock: &Lock, vectors: Vectors, parallel_blocks: usize, probe: &mut impl Probe) -> Moves {
    let layout = &Layout::new(lock.shape());
    let (words, margin) = (layout.blocks * layout.words_per_block, layout.margin());
    let mut closed = vec![0_u64; words];
    for &dead in lock.deadends() {
        let (word, bit) = layout.place(dead);
        closed[word] |= bit;
    }
    let (start, target) = (layout.place(lock.start()), layout.place(lock.target()));
    if closed[start.0] & start.1 != 0 {
        return Moves(None);
    }

    let [mut frontier, mut next] = [(); 2].map(|()| vec![0_u64; words + 2 * margin]);
    let [mut active, mut wanted] = [(); 2].map(|()| vec![0_u64; layout.blocks.div_ceil(64)]);
    closed[start.0] |= start.1;
    frontier[margin + start.0] = start.1;
    insert(&mut active, layout.block_of(lock.start()));

    let mut depth = 0;
    while closed[target.0] & target.1 == 0 {
        if probe.is_listening() {
            tell(probe, layout, &frontier[margin..], &active, depth);
        }
        let blocks = surroundings(layout, &active, &mut wanted);
        if blocks == 0 {
            return Moves(None);
        }

        let level = &Level { layout, frontier: &frontier, active: &active };
        let advance = |(index, (blocks, closed, next)): (usize, (&mut u64, _, _))| {
            if *blocks != 0 {
                kernel::advance_with(vectors, level, Slab { index, blocks, closed, next });
            }
        };
        let (slab, inside) = (64 * layout.words_per_block, &mut next[margin..margin + words]);
        if blocks >= parallel_blocks {
            (&mut wanted, closed.par_chunks_mut(slab), inside.par_chunks_mut(slab))
                .into_par_iter()
                .enumerate()
                .for_each(advance);
        } else {
            let slabs = wanted.iter_mut().zip(closed.chunks_mut(slab)).zip(inside.chunks_mut(slab));
            slabs
                .map(|((blocks, closed), next)| (blocks, closed, next))
                .enumerate()
                .for_each(advance);
        }
        std::mem::swap(&mut frontier, &mut next);
        std::mem::swap(&mut active, &mut wanted);
        depth += 1;
    }
    Moves(Some(depth))
}

/// Sets `wanted` to the active blocks and their neighbours, and returns at most how many those are.
fn surroundings(layout: &Layout, active: &[u64], wanted: &mut [u64]) -> usize {
    let count = members(active).take(layout.blocks / 4 + 1).count();
    // With so many active, nearly every block is wanted, and it is cheaper not to ask.
    if count > layout.blocks / 4 {
        wanted.fill(u64::MAX);
        wanted[wanted.len() - 1] >>= wanted.len() * 64 - layout.blocks;
        return layout.blocks;
    }
    wanted.copy_from_slice(active);
    let mut total = count;
    for block in members(active) {
        layout.outer.neighbours(block as u32).for_each(|neighbour| {
            insert(wanted, neighbour as usize);
            total += 1;
        });
    }
    total.min(layout.blocks)
}

fn tell(probe: &mut impl Probe, layout: &Layout, frontier: &[u64], active: &[u64], depth: u32) {
    let mut waiting = 0;
    for block in members(active) {
        let first = block as u64 * u64::from(layout.states_per_block.get());
        for (word, &bits) in
            (0..).zip(&frontier[block * layout.words_per_block..][..layout.words_per_block])
        {
            probe.expand_word(depth.into(), first + 64 * word, bits);
            waiting += bits.count_ones() as usize;
        }
    }
    probe.frontier(waiting);
}

fn insert(set: &mut [u64], member: usize) {
    set[member / 64] |= 1 << (member % 64);
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter()
        .enumerate()
        .flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit))
}

#[inline]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        NoProbe, Rng,
        problems::lock::{
            layouts::{self, shape},
            solvers::reference::Reference,
        },
    };

    /// `check` only ever meets the fastest kernel, and its locks are too small for threads.
    #[test]
    fn every_kernel_agrees_with_the_reference_on_every_shape_with_and_without_threads() {
        for positions in 2..=36_u32 {
            for wheels in (1..).take_while(|&wheels| positions.pow(wheels) <= 140_000) {
                let rng = &mut Rng::new(positions.into(), "kernels", wheels.into());
                let open = layouts::Layout::open(shape(wheels, positions), rng);
                let layout = if rng.chance(0.3) {
                    open.tunnel(200, rng)
                } else {
                    open.scatter(rng.pick(&[0.1, 0.5]), rng)
                };
                let lock = layout.moved(rng).build(rng);
                let expected = Reference.solve(&lock, &mut NoProbe);
                for (kernel, parallel_blocks) in
                    Vectors::supported().flat_map(|kernel| [(kernel, 0), (kernel, usize::MAX)])
                {
                    assert_eq!(
                        search(&lock, kernel, parallel_blocks, &mut NoProbe),
                        expected,
                        "{wheels} x {positions}"
                    );
                }
            }
        }
    }
}
