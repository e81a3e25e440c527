//! Finds the values that only move bytes of memory around: packed samples, swapped channels, padded pixels.

use crate::ir::{Graph, NodeId, Op};

const DEEPEST: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Byte {
    Constant(u8),
    /// Counted from the least significant one.
    Of {
        load: NodeId,
        index: u32,
    },
    /// Copies of the top bit of the byte below.
    Sign,
}

const ZERO: Byte = Byte::Constant(0);

/// Where each byte of `node` comes from, least significant first.
pub fn bytes_of(graph: &Graph, node: NodeId) -> Option<Vec<Byte>> {
    trace(graph, node, 0)
}

fn trace(graph: &Graph, node: NodeId, depth: u32) -> Option<Vec<Byte>> {
    let (op, size) = (graph.op(node), graph.ty(node).bytes() as usize);
    if depth > DEEPEST || !(1..=8).contains(&size) {
        return None;
    }
    let operand = |index| trace(graph, graph.arg(node, index), depth + 1);
    let whole_bytes = || {
        Some(graph.constant(graph.arg(node, 1))? as usize)
            .filter(|bits| bits % 8 == 0 && bits / 8 < size)
            .map(|bits| bits / 8)
    };
    let filled = |mut bytes: Vec<Byte>, filler| {
        bytes.resize(size, filler);
        bytes
    };
    let bytes = match op {
        Op::Const(bits) => bits.to_le_bytes()[..size].iter().map(|&byte| Byte::Constant(byte)).collect(),
        Op::Load(_) => (0..size as u32).map(|index| Byte::Of { load: node, index }).collect(),
        Op::BitCast | Op::Trunc | Op::ZExt => filled(operand(0)?, ZERO),
        Op::SExt => filled(operand(0)?, Byte::Sign),
        Op::Shl => filled([vec![ZERO; whole_bytes()?], operand(0)?].concat(), ZERO),
        Op::LShr | Op::AShr => {
            filled(operand(0)?.split_off(whole_bytes()?), if op == Op::LShr { ZERO } else { Byte::Sign })
        }
        Op::ByteSwap => operand(0)?
            .into_iter()
            .rev()
            .map(|byte| Some(byte).filter(|&byte| byte != Byte::Sign))
            .collect::<Option<_>>()?,
        Op::Or | Op::Add | Op::Xor | Op::And => {
            let (left, right) = (operand(0)?, operand(1)?);
            let merge = |index: usize| match (op == Op::And, left[index], right[index]) {
                // A sign must stay on top of the byte that it copies.
                (_, Byte::Sign, _) | (_, _, Byte::Sign) if left[index - 1] != ZERO && right[index - 1] != ZERO => None,
                (true, Byte::Sign, _) => None,
                (false, byte, ZERO) | (false, ZERO, byte) | (true, byte, Byte::Constant(0xff)) => Some(byte),
                (true, _, ZERO) => Some(ZERO),
                _ => None,
            };
            (0..size).map(merge).collect::<Option<_>>()?
        }
        _ => return None,
    };
    let signs = bytes.iter().rev().take_while(|&&byte| byte == Byte::Sign).count();
    let rest = &bytes[..size - signs];
    (!rest.contains(&Byte::Sign) && (signs == 0 || matches!(rest.last(), Some(Byte::Of { .. })))).then_some(bytes)
}
