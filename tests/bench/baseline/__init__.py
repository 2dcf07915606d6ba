"""The least that DRF can do with a submit: parse it, insert it, and answer with an id."""
