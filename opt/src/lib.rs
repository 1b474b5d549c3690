//! Branch passes and cost models.
