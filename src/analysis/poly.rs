//! Polynomials over nodes, modulo two to the 64. Addresses and bounds are compared in this form.

use crate::ir::{Graph, NodeId, Op, Range, Ty};
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Sorted factors, each a 64-bit integer or a pointer. Empty for the constant term.
type Product = SmallVec<[NodeId; 2]>;

#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct Poly(BTreeMap<Product, i64>);

impl From<i64> for Poly {
    fn from(constant: i64) -> Poly {
        Poly::collect([(Product::new(), constant)])
    }
}

impl From<NodeId> for Poly {
    fn from(atom: NodeId) -> Poly {
        Poly::collect([(Product::from_slice(&[atom]), 1)])
    }
}

impl Poly {
    fn collect(terms: impl IntoIterator<Item = (Product, i64)>) -> Poly {
        let mut sum = BTreeMap::<Product, i64>::new();
        for (product, factor) in terms {
            let total = sum.entry(product).or_default();
            *total = total.wrapping_add(factor);
        }
        sum.retain(|_, factor| *factor != 0);
        Poly(sum)
    }

    fn terms(&self) -> impl Iterator<Item = (Product, i64)> + Clone {
        self.0.iter().map(|(product, &factor)| (product.clone(), factor))
    }

    pub fn size(&self) -> usize {
        self.0.keys().map(|product| product.len().max(1)).sum()
    }

    pub fn plus(&self, other: &Poly) -> Poly {
        Poly::collect(self.terms().chain(other.terms()))
    }

    pub fn minus(&self, other: &Poly) -> Poly {
        self.plus(&other.scaled(-1))
    }

    pub fn shifted(&self, constant: i64) -> Poly {
        self.plus(&constant.into())
    }

    pub fn scaled(&self, by: i64) -> Poly {
        Poly::collect(self.terms().map(|(product, factor)| (product, factor.wrapping_mul(by))))
    }

    pub fn times(&self, other: &Poly) -> Poly {
        Poly::collect(itertools::iproduct!(self.terms(), other.terms()).map(|((mut product, a), (more, b))| {
            product.extend(more);
            product.sort_unstable();
            (product, a.wrapping_mul(b))
        }))
    }

    pub fn constant_term(&self) -> i64 {
        self.0.get(&Product::new()).copied().unwrap_or(0)
    }

    pub fn variable_part(&self) -> Poly {
        Poly::collect(self.terms().filter(|(product, _)| !product.is_empty()))
    }

    pub fn constant(&self) -> Option<i64> {
        self.atoms().next().is_none().then(|| self.constant_term())
    }

    /// The atom and its factor, if that is all there is.
    pub fn single(&self) -> Option<(NodeId, i64)> {
        let (product, &factor) = self.0.first_key_value().filter(|_| self.0.len() == 1)?;
        (product.len() == 1).then(|| (product[0], factor))
    }

    pub fn atoms(&self) -> impl Iterator<Item = NodeId> {
        self.0.keys().flatten().copied()
    }

    /// `(base, step)` such that this is `base + step * atom`; `None` unless it is linear in the atom.
    pub fn split(&self, atom: NodeId) -> Option<(Poly, Poly)> {
        let base = Poly::collect(self.terms().filter(|(product, _)| !product.contains(&atom)));
        let step = Poly::collect(self.terms().filter_map(|(mut product, factor)| {
            product.remove(product.iter().position(|&other| other == atom)?);
            Some((product, factor))
        }));
        let linear = step.atoms().all(|other| other != atom);
        linear.then_some((base, step))
    }

    /// The whole number of times that `other` goes into this.
    pub fn ratio(&self, other: &Poly) -> Option<i64> {
        let (product, &factor) = other.0.last_key_value()?;
        let ratio = self.0.get(product).copied().unwrap_or(0).checked_div(factor)?;
        (other.scaled(ratio) == *self).then_some(ratio)
    }

    /// The numbers that it may be, by the signed ranges of its atoms.
    pub fn range(&self, graph: &Graph) -> Range {
        let term = |(product, factor): (Product, i64)| {
            product.iter().fold(Range::new(factor, factor), |range, &atom| range.times(graph.range_as(atom, true)))
        };
        self.terms().map(term).fold(Range::new(0, 0), Range::plus)
    }

    /// Builds the value as a 64-bit integer.
    pub fn build(&self, graph: &mut Graph) -> NodeId {
        let mut terms: Vec<_> = self.variable_part().terms().collect();
        terms.sort_by_key(|&(_, factor)| factor < 0);
        let mut sum = graph.index(0);
        for (product, factor) in terms {
            let one = graph.index(1);
            let term = product.into_iter().fold(one, |term, atom| {
                let atom = graph.reinterpret(atom, Ty::I64);
                graph.mul(term, atom)
            });
            let term = graph.with(Op::Mul, term, factor.wrapping_abs());
            sum = if factor < 0 { graph.sub(sum, term) } else { graph.add(sum, term) };
        }
        graph.add_constant(sum, self.constant_term())
    }

    /// Builds the value as an address that is based on `root`.
    pub fn build_address(&self, graph: &mut Graph, root: NodeId) -> NodeId {
        let distance = self.variable_part().minus(&root.into());
        let scale =
            [8, 4, 2].into_iter().find(|scale| distance.terms().all(|(_, factor)| factor % scale == 0)).unwrap_or(1);
        let index = Poly::collect(distance.terms().map(|(product, factor)| (product, factor / scale))).build(graph);
        let address = graph.offset(root, index, scale);
        graph.offset_by(address, self.constant_term())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splits_into_base_and_step() {
        let mut graph = Graph::default();
        let [i, width] = [(); 2].map(|()| graph.fresh(Op::Phi, Ty::I64));
        let address = Poly::from(i).shifted(1).times(&width.into()).scaled(4);
        let row = Poly::from(width).scaled(4);
        assert_eq!(address.split(i), Some((row.clone(), row)));
        assert_eq!(address.times(&i.into()).split(i), None);
    }
}
