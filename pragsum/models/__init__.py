"""Loading and copying the files of trained models."""
