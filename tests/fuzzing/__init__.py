"""Fuzzing content: whatever is written is refused with a message, or else can be played."""
