"""Shape recall: see a shape, then put one like it in the same place."""
