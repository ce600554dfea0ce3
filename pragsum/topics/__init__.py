"""Finds the sentences that an analyst would quote on each topic, with a small trained model."""
