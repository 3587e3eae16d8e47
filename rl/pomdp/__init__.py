"""Hidden facts make a task a POMDP: beliefs, and how to act on them."""
