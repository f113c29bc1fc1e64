"""The bundled training configs. This file makes them install with the package."""
