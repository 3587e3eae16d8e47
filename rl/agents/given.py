"""What an agent knows without learning it."""

from enum import Flag, auto


class Given(Flag):
    ACTION_MASK = auto()  # which actions apply in its state
    MODEL = auto()  # the task's rules
    HEURISTIC = auto()
    LEARNT_MODEL = auto()  # not a gift, but a reader who compares steps should know of it

    def text(self, hides_facts: bool) -> str:
        """As results and reports state it."""
        parts = (
            ("model", Given.MODEL in self),
            ("visible facts", hides_facts),
            ("no mask" if hides_facts else "action mask", Given.ACTION_MASK in self),
            ("heuristic", Given.HEURISTIC in self),
        )
        text = ", ".join(words for words, applies in parts if applies)
        return f"{text}; learns a model" if Given.LEARNT_MODEL in self else text
