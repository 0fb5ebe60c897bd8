"""How earlier releases judged a text. It is kept, unchanged, so that stored models score as they did."""
