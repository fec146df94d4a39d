//! Some gates, as bits: those that failed, or those that are switched off.

use super::gates::{Gate, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GateSet(pub u32);

const _: () = assert!(Gate::ALL.len() <= u32::BITS as usize);

impl GateSet {
    const DENYING: u32 = {
        let (mut bits, mut rest) = (0, Gate::ALL);
        while let [gate, others @ ..] = rest {
            bits |= (matches!(gate.fails_to(), Verdict::Deny) as u32) << *gate as u32;
            rest = others;
        }
        bits
    };

    pub fn of(gates: &[Gate]) -> Self {
        Self(gates.iter().fold(0, |bits, gate| bits | 1 << *gate as u32))
    }

    pub fn contains(self, gate: Gate) -> bool {
        self.0 & 1 << gate as u32 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn with(self, gate: Gate) -> Self {
        Self(self.0 | 1 << gate as u32)
    }

    #[inline(always)]
    pub fn except(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// In the table's order.
    pub fn gates(self) -> Vec<Gate> {
        Gate::ALL.iter().copied().filter(|gate| self.contains(*gate)).collect()
    }

    /// The verdict when exactly these gates fail.
    #[inline(always)]
    pub fn verdict(self) -> Verdict {
        match self.0 {
            0 => Verdict::Allow,
            failed if failed & Self::DENYING == 0 => Verdict::Hold,
            _ => Verdict::Deny,
        }
    }
}
