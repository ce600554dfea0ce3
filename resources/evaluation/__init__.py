"""What the evaluation's assets work out from a home's record."""
