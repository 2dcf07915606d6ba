"""The games that come with Limen, a Django app each."""
