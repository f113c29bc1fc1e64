"""This library inside others."""
