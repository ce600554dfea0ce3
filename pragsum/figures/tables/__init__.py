"""Printed tables of amounts by year: their rows, their columns, and the sums that prove them."""
