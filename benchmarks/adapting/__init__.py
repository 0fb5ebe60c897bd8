"""What adapting gains and costs."""
