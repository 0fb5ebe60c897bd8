"""One edit planted into real sentences, paraphrases and translations: free labels for a pair and its words.

Changes of grammatical number, degree, voice, scope and verb particles are never planted: the test of untaught
changes keeps those kinds, to show whether the networks learned the difference or only the examples.
"""
