from paraphrase.features.holdout import fold_numbers, held_out, text_groups  # noqa: F401
