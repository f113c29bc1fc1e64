"""Our `allennlp` subcommands. Importing this package registers none: `subcommands` does."""
