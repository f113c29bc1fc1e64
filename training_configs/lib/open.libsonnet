// The encoder and budget that the open recipes share, sized for two CPU cores and OntoGUM.
{
  encoder: 'distilbert/distilroberta-base',
  // A small encoder, a small corpus and few epochs all call for higher rates.
  encoder_rate: 1e-4,
  task_rate: 5e-4,
  dropout: 0.2,
  trainer+: { num_epochs: 7, use_amp: true },
}
