// What every model's config shares: its data, one document a step, and the trainer's reporting.
{
  train_data_path: std.extVar('TRAIN_DATA'),
  validation_data_path: std.extVar('DEV_DATA'),
  dataset_reader: { skip_invalid: false },
  data_loader: { batch_size: 1, shuffle: true, quiet: true },
  validation_data_loader: { batch_size: 1, quiet: true },
  trainer: {
    validation_metric: '+coref_f1',
    checkpointer: { keep_most_recent_by_count: 2 },
    callbacks: [{ type: 'epoch_summary' }],
    run_confidence_checks: false,
  },
}
