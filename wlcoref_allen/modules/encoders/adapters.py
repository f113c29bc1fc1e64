"""Training a transformer through low-rank updates (Hu et al. 2022), by way of peft."""

from importlib.util import find_spec

import torch
from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from wlcoref_allen.modules.checks import check_positive


class Adapters(FromParams):
    """Each linear layer computes (W + scale B A) x, where W is frozen and B A has this `rank`."""

    def __init__(self, rank: int = 16, scale: float = 2.0) -> None:
        check_positive(rank=rank)
        self._rank, self._scale = rank, scale

    def attach(self, transformer: torch.nn.Module) -> None:
        if not find_spec("peft"):
            raise ConfigurationError(
                "adapters need an extra: pip install 'wlcoref-allen[adapters]'"
            )
        import peft

        config = peft.LoraConfig(
            r=self._rank, lora_alpha=self._rank * self._scale, target_modules="all-linear"
        )
        peft.inject_adapter_in_model(config, transformer)


def detach_adapters(transformer: torch.nn.Module) -> dict[str, tuple[torch.Tensor, torch.Tensor]]:
    """Put the frozen layers back, and return (scale B, A) by the name of each one's weight."""
    factors = {}
    for name, layer in [*transformer.named_modules()]:
        if hasattr(layer, "lora_A"):
            up = layer.lora_B.default.weight.detach() * layer.scaling["default"]
            factors[f"{name}.weight"] = up, layer.lora_A.default.weight.detach()
            transformer.set_submodule(name, layer.get_base_layer())
    return factors


@torch.no_grad()
def merge_adapters(transformer: torch.nn.Module) -> None:
    """Leave a plain transformer that computes the same, and faster."""
    for name, (up, down) in detach_adapters(transformer).items():
        transformer.get_parameter(name).addmm_(up, down)
