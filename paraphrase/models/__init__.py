"""Recipes, the stacked classifier, the model folder and the neural scorers."""
