// S1 of Kong and Fu (2019), for any span-level config: only tree nodes can be mentions.
{
  dataset_reader+: { type: 'tree_structured' },
  model+: { type: 'tree_structured', proposer+: { candidates: { type: 'tree_nodes' } } },
}
