"""Simulated games that put Champion and the chance to win to the test."""
