// S2 of Kong and Fu (2019), for a config with a recurrent encoder: it reads the trees' nodes.
{
  dataset_reader+: { type: 'tree_structured' },
  model+: {
    type: 'tree_structured',
    encoder+: { type: 'node_sequence', affinity: 'bilinear', second_context: self.context },
  },
}
