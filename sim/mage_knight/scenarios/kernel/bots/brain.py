"""A bot's kind and weights."""


class Brain:
    kind: int
