// For `allennlp reproduce`: the trees' gain, when both models train until they stop improving.
(import 'tree_open.jsonnet') {
  rows: [{ config: 'open/tree_%s_converged.jsonnet' % name } for name in ['baseline', 'all']],
}
