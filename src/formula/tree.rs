//! A formula as a tree of operations.

use super::number::{Binary, Number, Unary};

#[derive(Clone, Debug)]
pub(crate) enum Formula {
    Constant(f64),
    /// An index into the names that the formula was parsed with.
    Variable(usize),
    Unary(Unary, Box<Formula>),
    /// Steps that are applied to a first value from left to right. They are a list so that a long
    /// sum is not a deep tree, which could overflow the stack.
    Chain(Box<Formula>, Vec<Step>),
}

/// One operation of a chain, like the `- 2` of `t - 2`.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub operator: Binary,
    /// The right operand. The left one is the value of the chain so far.
    pub operand: Formula,
}

impl Formula {
    /// The formula's value, where `variable` gives the value of the variable with each index.
    pub fn evaluate<N: Number>(&self, variable: &impl Fn(usize) -> N) -> N {
        match self {
            Self::Constant(value) => N::constant(*value),
            Self::Variable(index) => variable(*index),
            Self::Unary(function, argument) => argument.evaluate(variable).unary(*function),
            Self::Chain(first, steps) => {
                let mut value = first.evaluate(variable);
                for step in steps {
                    value = value.binary(step.operator, step.operand.evaluate(variable));
                }
                value
            }
        }
    }

    /// The highest index of a variable that the formula mentions.
    pub fn last_variable(&self) -> Option<usize> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(index) => Some(*index),
            Self::Unary(_, argument) => argument.last_variable(),
            Self::Chain(first, steps) => {
                let in_steps = steps.iter().filter_map(|step| step.operand.last_variable()).max();
                first.last_variable().max(in_steps)
            }
        }
    }

    /// How many operations one evaluation takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Constant(_) | Self::Variable(_) => 0,
            Self::Unary(_, argument) => 1 + argument.size(),
            Self::Chain(first, steps) => {
                let in_steps: usize = steps.iter().map(|step| 1 + step.operand.size()).sum();
                first.size() + in_steps
            }
        }
    }
}
