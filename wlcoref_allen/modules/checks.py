from allennlp.common.checks import ConfigurationError


def check_positive(**sizes: int) -> None:
    """Refuse a size from a config that torch would trip over much later."""
    for name, size in sizes.items():
        if size is None or size < 1:
            raise ConfigurationError(f"{name} must be at least 1, but is {size}")
