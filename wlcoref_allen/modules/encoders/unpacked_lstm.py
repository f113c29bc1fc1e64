"""
A stock LSTM's result without packing. On a CPU, torch takes packed sequences one step at a time,
and padded ones in a single fused kernel, which trains about twice as fast.
"""

from collections.abc import Sequence

import torch
from torch.nn.functional import dropout, embedding

# Each call has a fixed cost, and each padded step a cost of its own. This balances the two.
_SEQUENCES_PER_CALL = 16


def read_unpacked(
    lstm: torch.nn.LSTM, inputs: torch.Tensor, lengths: Sequence[int]
) -> torch.Tensor:
    """Read each sequence on its own. Shapes: (num_steps, input_dim) to (num_steps, output_dim)"""
    directions = [
        _layout(lengths, backward) for backward in (False, True)[: 1 + lstm.bidirectional]
    ]
    weights = iter(lstm.all_weights)
    states = inputs.to(next(lstm.parameters()).dtype)
    # Not every CPU has the fused kernel in bfloat16.
    with torch.autocast("cpu", enabled=False):
        for layer in range(lstm.num_layers):
            states = dropout(states, lstm.dropout, lstm.training and layer > 0)
            outputs = [_read(lstm, next(weights), states, *layout) for layout in directions]
            states = torch.cat(outputs, dim=1)
    return states


def _layout(lengths: Sequence[int], backward: bool) -> tuple[list[torch.Tensor], torch.Tensor]:
    """
    Return grids of step numbers, shaped (length, num_sequences), and each step's place among all
    their cells. A grid has sequences of like length, in the order of reading. Their padding comes
    last, so it changes no state that is used.
    """
    sizes = torch.tensor(lengths)
    starts = sizes.cumsum(0) - sizes
    grids, masks = [], []
    for members in sizes.argsort(stable=True).split(_SEQUENCES_PER_CALL):
        own = sizes[members]
        times = torch.arange(max(int(own.max()), 1)).unsqueeze(1)
        masks.append(times < own)
        grids.append((starts[members] + (own - 1 - times if backward else times)) * masks[-1])
    steps, used = (torch.cat([grid.flatten() for grid in each]) for each in (grids, masks))
    return grids, used.nonzero().squeeze(1)[steps[used].argsort()]


def _read(
    lstm: torch.nn.LSTM,
    weights: list[torch.nn.Parameter],
    inputs: torch.Tensor,
    grids: list[torch.Tensor],
    places: torch.Tensor,
) -> torch.Tensor:
    states = []
    for grid in grids:
        zeros = inputs.new_zeros(1, grid.size(1), lstm.hidden_size)
        # One layer, no dropout, one direction and time first.
        options = (lstm.bias, 1, 0.0, lstm.training, False, False)
        output, _, _ = torch.lstm(embedding(grid, inputs), [zeros, zeros], [*weights], *options)
        states.append(output.flatten(end_dim=1))
    return embedding(places, torch.cat(states))
