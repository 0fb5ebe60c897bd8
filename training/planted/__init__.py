"""One edit planted into real sentences, paraphrases and translations: free labels for a pair and its words.

The kinds that `benchmarks/pairs/small_changes/untaught.tsv` has are never planted: that test shows whether
the networks learned the difference or only the examples.
"""
