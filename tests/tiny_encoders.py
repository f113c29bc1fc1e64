"""Transformers of the real architectures and tokenizer kinds, small enough to build in a test."""

import string

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

TEXT = "Ivo bought a kayak . He loves it . Mia and Theo arrived , and the mayor 's car was late ."
SIZES = {
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_attention_heads": 2,
    "num_hidden_layers": 1,
}


def build_encoders(root):
    wordpieces, byte_pairs = _wordpieces(root), _byte_pairs()
    roberta = {"vocab_size": len(byte_pairs), "pad_token_id": 1, **SIZES}
    kinds = {
        "bert": (wordpieces, transformers.BertConfig(vocab_size=len(wordpieces), **SIZES)),
        "roberta": (byte_pairs, transformers.RobertaConfig(max_position_embeddings=514, **roberta)),
        "longformer": (
            byte_pairs,
            transformers.LongformerConfig(
                max_position_embeddings=4098, attention_window=8, **roberta
            ),
        ),
    }
    for name, (tokenizer, config) in kinds.items():
        torch.manual_seed(0)
        transformers.AutoModel.from_config(config).save_pretrained(root / name)
        tokenizer.save_pretrained(root / name)
    return {name: str(root / name) for name in kinds}


def _wordpieces(root):
    characters = string.ascii_letters + string.digits + string.punctuation
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = dict.fromkeys([*special, *characters, *(f"##{c}" for c in characters), *TEXT.split()])
    (root / "vocab.txt").write_text("\n".join(pieces))
    return transformers.BertTokenizerFast.from_pretrained(root, do_lower_case=False)


def _byte_pairs():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        special_tokens=["<s>", "<pad>", "</s>", "<unk>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator([" " + TEXT], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer,
        bos_token="<s>",
        pad_token="<pad>",
        eos_token="</s>",
        unk_token="<unk>",
    )
