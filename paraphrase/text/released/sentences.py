"""The sentences that stored pair models were fitted on: the splitter's first cut alone."""

from paraphrase.text.sentences import punctuated_spans as sentence_spans

__all__ = ["sentence_spans"]
