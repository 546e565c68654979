"""Ragged arrays, and the compiler for the few loops that NumPy cannot express."""
