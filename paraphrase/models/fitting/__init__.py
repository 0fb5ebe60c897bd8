"""From labelled pairs to a model: from a recipe, or by adapting another model."""
