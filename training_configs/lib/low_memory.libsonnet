// For a config with a transformer and a pair scorer: the same weights from less memory.
{
  model+: {
    encoder+: { gradient_checkpointing: true },
    linker+: { pair_scorer+: { gradient_checkpointing: true } },
  },
}
