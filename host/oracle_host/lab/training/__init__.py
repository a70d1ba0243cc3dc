"""Training. Only `fit` and `sweep` need the train extra."""
