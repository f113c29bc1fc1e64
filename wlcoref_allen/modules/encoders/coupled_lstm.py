import torch
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides

from wlcoref_allen.modules.checks import check_positive


class _Direction(torch.nn.Module):
    def __init__(self, input_size: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.from_input = torch.nn.Linear(input_size, 3 * hidden_size)
        self.from_state = torch.nn.Linear(hidden_size, 3 * hidden_size, bias=False)
        self.initial = torch.nn.Parameter(torch.zeros(2, 1, hidden_size))
        self.dropout = torch.nn.Dropout(dropout)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        state, cell = self.initial.expand(-1, len(inputs), -1)
        # One mask serves all steps.
        keep = self.dropout(torch.ones_like(state))
        states = []
        for step in self.from_input(inputs).unbind(dim=1):
            write, content, show = (step + self.from_state(state * keep)).chunk(3, dim=1)
            cell = (1 - write.sigmoid()) * cell + write.sigmoid() * content.tanh()
            state = show.sigmoid() * cell.tanh()
            states.append(state)
        return torch.stack(states, dim=1)


@Seq2SeqEncoder.register("coupled_lstm")
class CoupledLstm(Seq2SeqEncoder):
    """
    The BiLSTM of Lee et al. (2017, 2018). Its forget gate is one minus its input gate, its initial
    state is learned, and each layer above the first has a highway gate.

    # Parameters

    dropout : `float`
        On the recurrent state, and on each layer's output.
    """

    def __init__(
        self, input_size: int, hidden_size: int = 200, num_layers: int = 1, dropout: float = 0.0
    ) -> None:
        super().__init__()
        check_positive(hidden_size=hidden_size, num_layers=num_layers)
        self._sizes = input_size, 2 * hidden_size
        sizes = [input_size] + [2 * hidden_size] * (num_layers - 1)
        self.rightward, self.leftward = (
            torch.nn.ModuleList(_Direction(size, hidden_size, dropout) for size in sizes)
            for _ in range(2)
        )
        self.highways = torch.nn.ModuleList(torch.nn.Linear(size, size) for size in sizes[1:])
        self.dropout = torch.nn.Dropout(dropout)

    @overrides
    def get_input_dim(self) -> int:
        return self._sizes[0]

    @overrides
    def get_output_dim(self) -> int:
        return self._sizes[1]

    @overrides(check_signature=False)
    def is_bidirectional(self) -> bool:
        return True

    @overrides(check_signature=False)
    def forward(self, inputs: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        # Shape: (num_sentences, length, 1). Reverses each sentence and leaves its padding last.
        steps = torch.arange(mask.size(1), device=mask.device)
        mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps).unsqueeze(-1)
        for layer, (rightward, leftward) in enumerate(
            zip(self.rightward, self.leftward, strict=True)
        ):
            backwards = leftward(inputs.take_along_dim(mirror, 1)).take_along_dim(mirror, 1)
            outputs = self.dropout(torch.cat([rightward(inputs), backwards], dim=-1))
            if layer:
                gate = self.highways[layer - 1](outputs).sigmoid()
                outputs = gate * outputs + (1 - gate) * inputs
            inputs = outputs
        return inputs
