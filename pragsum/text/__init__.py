"""Words, sentences and numbers in plain strings, whatever file they came from."""
