// Added to an open tree recipe: it trains until the development score stops rising.
{
  model+: { proposer+: { chunk_size: 512 } },
  trainer+: {
    num_epochs: 150,
    patience: 4,
    use_amp: true,
    optimizer+: { lr: 2e-3 },
    learning_rate_scheduler: { type: 'step_decay', factor: 0.999, num_steps: 100 },
    // A single step's weights score a point up or down, which would stop a run by chance.
    moving_average: { type: 'exponential', decay: 0.997 },
  },
}
