"""Fits annotate/data/word-vectors.npz: one small vector a word piece, whose sums imitate MiniLM.

The texts are WordNet's nouns with their definitions, its examples, and each whole word alone.

    python -m training.word_vectors
"""

import re

import numpy as np
from scipy import sparse

from annotate.ontology.builtin import DATA, wordnet
from annotate.ontology.graph import pack_strings
from training import provenance
from training.minilm import MiniLM

DIMENSIONS = 128
RIDGE = 0.01


def training_texts(words: list[str]) -> list[str]:
    nouns = wordnet()
    texts = list(words)
    for concept, (label, gloss) in enumerate(zip(nouns.labels, map(nouns.gloss, range(len(nouns))), strict=True)):
        # Species and people are half of WordNet and little of any meeting.
        if concept % 4 == 0 or nouns.children(concept) or " " not in label:
            texts.append(f"{label}: {' '.join(gloss.split(';')[0].split()[:12])}")
        texts += re.findall(r'"([^"]+)"', gloss)
    return texts


def ridge(design: sparse.csr_matrix, targets: np.ndarray, steps: int = 60) -> np.ndarray:
    """Preconditioned conjugate gradients, for all dimensions at once."""
    diagonal = np.asarray(design.power(2).sum(axis=0)).T + RIDGE
    residual = design.T @ targets
    solution, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(steps):
        moved = design.T @ (design @ direction) + RIDGE * direction
        step = size / (direction * moved).sum(axis=0)
        solution += step * direction
        residual -= step * moved
        size, before = (residual**2 / diagonal).sum(axis=0), size
        direction = residual / diagonal + size / before * direction
    return solution


def probe() -> provenance.Probe:
    texts = training_texts([])
    return {"settings": [DIMENSIONS, RIDGE], "texts": list(map(len, texts)), "count": len(texts)}


def main() -> None:
    teacher = MiniLM()
    vocabulary = teacher.tokenizer.get_vocab()
    pieces = sorted(piece for piece in vocabulary if re.fullmatch(r"(##)?[a-z0-9]+", piece))
    columns = {vocabulary[piece]: column for column, piece in enumerate(pieces)}
    texts = training_texts([piece for piece in pieces if piece.isalpha()])
    rows = [[columns[n] for n in found.ids if n in columns] for found in teacher.tokenizer.encode_batch(texts)]
    lengths = np.array([len(row) for row in rows])
    # The sum of n unrelated vectors grows as the root of n.
    weights = np.repeat(np.maximum(lengths, 1) ** -0.5, lengths).astype(np.float32)
    edges = np.append(0, lengths.cumsum())
    design = sparse.csr_matrix((weights, [n for row in rows for n in row], edges), (len(rows), len(pieces)))
    design.sum_duplicates()

    targets = teacher.embed(texts)
    targets -= targets.mean(axis=0)
    axes = np.linalg.eigh(targets.T @ targets)[1][:, ::-1][:, :DIMENSIONS]
    vectors = ridge(design, targets @ axes)
    scale = np.quantile(np.abs(vectors), 0.9999) / 127
    table = np.clip(np.round(vectors / scale), -127, 127).astype(np.int8)
    np.savez_compressed(DATA / "word-vectors.npz", pieces=pack_strings(pieces), vectors=table)
    provenance.record("word_vectors", DATA / "word-vectors.npz", probe(), {})
    print(f"{len(pieces)} pieces from {len(texts)} texts")


if __name__ == "__main__":
    main()
