"""Frozen values: dice, attacks, cards and the rules of each system."""
