import random

import pytest
import torch
from allennlp.modules.seq2seq_encoders import LstmSeq2SeqEncoder

from wlcoref_allen.modules.encoders.sequences import read_sequences
from wlcoref_allen.modules.encoders.unpacked_lstm import read_unpacked


@pytest.mark.parametrize(
    "settings",
    [{}, {"bidirectional": True}, {"bidirectional": True, "num_layers": 3}, {"bias": False}],
)
def test_states_and_gradients_are_those_of_each_sequence_alone(settings):
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(3, 4, **settings)
    lengths = random.Random(0).choices(range(1, 9), k=40)
    inputs = torch.randn(sum(lengths), 3, requires_grad=True)
    alone = torch.cat([lstm(sequence)[0] for sequence in inputs.split(lengths)])
    together = read_unpacked(lstm, inputs, lengths)
    torch.testing.assert_close(together, alone)

    upstream, leaves = torch.randn_like(alone), [inputs, *lstm.parameters()]
    found, right = (torch.autograd.grad(states, leaves, upstream) for states in (together, alone))
    torch.testing.assert_close(found, right, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(("num_layers", "training"), [(1, True), (2, True), (2, False)])
def test_dropout_comes_only_between_layers_and_in_training(num_layers, training):
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(3, 4, num_layers).train(training)
    inputs = torch.randn(6, 3)
    lstm.dropout = 1.0  # Its mask is all zeros, whoever draws it.
    torch.testing.assert_close(read_unpacked(lstm, inputs, [6]), lstm(inputs)[0])


def test_mixed_precision_leaves_the_states_in_float32():
    torch.manual_seed(0)
    encoder, inputs = LstmSeq2SeqEncoder(3, 4, bidirectional=True), torch.randn(6, 3).bfloat16()
    with torch.autocast("cpu"):
        states = read_sequences(encoder, inputs, [2, 4])
    torch.testing.assert_close(states, read_sequences(encoder, inputs.float(), [2, 4]))
