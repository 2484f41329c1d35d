"""The grammar of an attack, as a stat block writes it."""
