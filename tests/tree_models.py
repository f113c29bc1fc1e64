"""Settings under which the tree models and the parser memorise the fixtures in seconds."""

_SMALL = {"hidden_size": 24}
ENCODER = {"input_dropout": 0, "dropout": 0, "context": _SMALL}
MEMORISE = {
    "model.encoder": ENCODER | {"second_context": _SMALL},
    # A span that is never in the beam is never learned, and so few words fill a beam with few.
    "model.proposer": {"spans_per_unit": 4, "dropout": 0, "hidden_dim": 32},
    "model.linker": {"feature_dropout": 0, "pair_scorer": {"dropout": 0, "hidden_dim": 32}},
    "trainer": {"num_epochs": 40, "patience": None, "optimizer.lr": 3e-3, "checkpointer": None},
}
MEMORISE_TREES = {
    "model.encoder": ENCODER | {"context": _SMALL | {"num_layers": 1, "dropout": 0}},
    "model.feedforward": {"hidden_dims": 48, "dropout": 0},
    "trainer": {"num_epochs": 40, "optimizer.lr": 2e-2, "checkpointer": None},
}
