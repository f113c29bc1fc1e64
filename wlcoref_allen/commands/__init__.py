"""Our `allennlp` subcommands. `train`, `evaluate` and `predict` replace the stock ones."""

import wlcoref_allen.commands.evaluate
import wlcoref_allen.commands.inspect_corpus
import wlcoref_allen.commands.predict
import wlcoref_allen.commands.prepare_ontonotes
import wlcoref_allen.commands.reproduce
import wlcoref_allen.commands.score
import wlcoref_allen.commands.train  # noqa: F401
