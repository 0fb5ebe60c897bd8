"""Metrics, comparison of systems, and ablation."""
