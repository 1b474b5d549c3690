//! Tests of the R600 passes, through the public interface.

mod example;
mod generate;
mod kernel;
mod limits;
mod random;
mod text;
