"""Reading what people type: matrices, positions, weights, numbers and routes."""
