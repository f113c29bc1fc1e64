from allennlp.common.checks import ConfigurationError


def check_positive(**sizes: int) -> None:
    """Refuse a size from a config that torch would trip over much later."""
    check_at_least(1, **sizes)


def check_at_least(least: int, **sizes: float) -> None:
    for name, size in sizes.items():
        if size is None or size < least:
            raise ConfigurationError(f"{name} must be at least {least}, but is {size}")
