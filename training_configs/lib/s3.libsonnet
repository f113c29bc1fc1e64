// S3 of Kong and Fu (2019), for any config with span vectors: they gain the node's place in its tree.
{
  dataset_reader+: { type: 'tree_structured' },
  model+: { type: 'tree_structured', proposer+: { features+: [{ type: 'tree_position' }] } },
}
