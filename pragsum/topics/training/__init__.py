"""Trains the topics' network on the labels beside this file. Only this package imports torch."""
