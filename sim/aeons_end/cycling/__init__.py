"""One mage's deck, undisturbed by the nemesis, under one or more buying plans."""
