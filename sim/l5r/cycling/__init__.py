"""The odds of seeing a card by a round."""
