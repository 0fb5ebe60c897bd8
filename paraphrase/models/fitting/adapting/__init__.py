"""Teaching a fitted model a field of its user's own, from few labelled pairs."""
