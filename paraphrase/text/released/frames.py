"""Where the second preparation ends a sentence, when it looks for a frame that two texts share."""

import re

# A short word with a capital is more likely "Gov." or "Sept." than the end of a sentence.
split_sentences = re.compile(
    r"(?:(?<=\w{3}\.)(?<![A-Z][a-z]{2}\.)(?<![A-Z][a-z]{3}\.)|(?<=[!?])) (?=[^\W\d])"
).split
