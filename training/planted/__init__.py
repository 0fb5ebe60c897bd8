"""One edit planted into real sentences, paraphrases and translations: free labels for a pair and its words.

Changes of tense, of pronouns and of "and" for "or", and dropped qualifiers, are never planted: the test of
small changes keeps those kinds, to show whether the networks learned the difference or only the examples.
"""
