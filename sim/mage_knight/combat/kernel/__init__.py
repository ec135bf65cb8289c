"""The compiled part of the solver: the rules of a fight and the search over them."""
