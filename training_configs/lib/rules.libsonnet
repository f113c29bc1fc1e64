// For tree.libsonnet: mentions come from rules, in place of the learned beam.
{
  dataset_reader+: { type: 'tree_structured' },
  model+: {
    proposer+: {
      type: 'rules',
      language: if 'language' in $.dataset_reader then $.dataset_reader.language else 'english',
      spans_per_unit:: null,
    },
  },
}
