"""When a home trains its models, and which of them it uses."""
