"""The routes that partners call, and the one that sends a player back to them."""
