"""Accuracy and cost of the pair models."""
