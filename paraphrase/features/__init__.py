"""Toolkits: a batch of pairs in, named columns of numbers out."""
