"""A hero's deck through one round: what each hand can reach, and how long the cards last."""
