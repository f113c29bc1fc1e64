from allennlp.common.util import JsonDict
from allennlp.data import Instance
from allennlp.predictors import Predictor
from overrides import overrides

from wlcoref_allen.predictors.inputs import read_instance


@Predictor.register("trees")
class TreePredictor(Predictor):
    """Parses the inputs that the coreference predictor takes. A result is such an input too."""

    @overrides
    def predict_instance(self, instance: Instance) -> JsonDict:
        document = instance["document"].metadata
        sentences = [list(document.words[each.start : each.stop]) for each in document.sentences]
        return {"sentences": sentences, "trees": list(self._model.parse(document))}

    @overrides
    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonDict]:
        return [*map(self.predict_instance, instances)]

    @overrides
    def _json_to_instance(self, json_dict: JsonDict) -> Instance:
        return read_instance(json_dict, self._dataset_reader)
