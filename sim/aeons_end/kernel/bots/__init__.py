"""The bots. They judge effects, never ids, and read only what the players can see.

Every value is in points of damage to the nemesis, and good for the team when positive.
docs/aeons-end-bots.md describes the method.
"""
