"""Fitting and measuring the bots of Mage Knight's scenarios."""
