//! What the calls of a class should be like.

use super::Style;
use crate::judge::constraints::intervals::Range;

impl Style {
    /// Makes some of the methods common and others rare, and has calls come back to earlier arguments.
    pub(in super::super) fn begin_calls(&mut self, methods: usize) {
        self.echo = if self.is_plain { 0.5 } else { self.rng.pick(&[0.3, 0.6, 0.8]) };
        for method in 0..methods {
            let weight = match self.shape.and_then(|shape| shape.common_method) {
                Some(common) if common == method => 2 * methods,
                _ if self.is_plain => 1,
                _ => self.rng.pick(&[1, 3, 3, 3, 9]),
            };
            self.methods.extend(vec![method; weight]);
        }
    }

    pub(in super::super) fn method(&mut self) -> usize {
        self.rng.pick(&self.methods)
    }

    /// Proposes a value for a parameter, which is often one that an earlier call had.
    pub(in super::super) fn call_argument(&mut self, name: &str, range: Range) -> i128 {
        if let Some(pattern) = self.shape.and_then(|shape| shape.pattern) {
            let earlier = self.arguments.entry(name.into()).or_default();
            let value = pattern.items(range, (earlier.len(), 1), self.longest, &mut self.rng)[0];
            earlier.push(value);
            return value;
        }
        let own = self.arguments.get(name).filter(|_| self.rng.chance(0.8)).unwrap_or(&self.seen);
        let recent = &own[own.len().saturating_sub(self.rng.pick(&[4, usize::MAX]))..];
        let again = (!recent.is_empty() && self.rng.chance(self.echo))
            .then(|| self.rng.pick(recent) + self.rng.pick(&[0, 0, 0, 0, 0, 0, 1, -1]));
        let value = again.filter(|value| (range[0]..=range[1]).contains(value));
        let value = value.unwrap_or_else(|| self.value(self.values, range));
        self.arguments.entry(name.into()).or_default().push(value);
        self.seen.push(value);
        value
    }

    /// How far a value rises from one call to the next, where `most` would take it to its bound by the end.
    pub(in super::super) fn step(&mut self, most: i128) -> i128 {
        self.uniform([0, (most.max(1) as f64).powf(self.stride) as i128])
    }
}
