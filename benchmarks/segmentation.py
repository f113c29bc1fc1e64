"""Print the word F1 of the Chinese segmenter against the words of a corpus."""

import argparse

from wlcoref_allen.formats import read_corpus
from wlcoref_allen.text import join_words, split_text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="a Chinese corpus, in any format")
    shared = total = 0
    for document in read_corpus(parser.parse_args().data):
        text, key = join_words(document.words, "chinese")
        response = split_text(text, "chinese").offsets or ()
        shared += len(set(key) & set(response))
        total += len(key) + len(response)
    print(f"word F1 {200 * shared / total:.1f}")


if __name__ == "__main__":
    main()
