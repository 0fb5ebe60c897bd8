"""How earlier releases read text. It is kept, unchanged, so that stored models score as they did."""
