"""Questions that are answered from the results of many games."""
