"""A home: its folder, its settings and its model files."""
