"""Builds the untuned static table by asking a multilingual transformer about each token."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from json import loads
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from tqdm import tqdm

from pragsum.retrieval.static import save_static
from pragsum.retrieval.vectors import Vectors

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 128
_UNKNOWN = "[UNK]"
_WORD_START = "▁"
_CONTINUED = "##"
# Pieces of words in Western European or Greek letters; and single Latin letters, marks and symbols.
_KEPT = r"[0-9A-Za-zÀ-ÖØ-öø-ÿŒœΆ-ώ]+|[!-ɏ‐-⁞₠-₿←-◿]"
# A token that makes up this share of all text counts half: smooth inverse frequency weighting.
_HALF_WEIGHT_SHARE = 1e-4
_BATCH = 512


def build_static_base(destination: Path) -> None:
    """Downloads the teacher, and takes about three minutes of one core."""
    from pragsum.retrieval.transformer import open_model

    teacher = open_model(TEACHER)
    pieces = loads(teacher.tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    sources, shares = choose_vocabulary(pieces)
    vectors = _ask_teacher(teacher, list(sources.values()))
    table = weighted_table(vectors, [shares[token] for token in sources], DIMENSIONS)
    unknown = np.zeros((1, DIMENSIONS), np.float32)
    save_static(word_tokenizer(sources), np.vstack([unknown, table]), destination)


def word_tokenizer(tokens: Iterable[str]) -> Tokenizer:
    """WordPiece, which loads several times as fast as the teacher's unigram model."""
    vocabulary = {token: number for number, token in enumerate([_UNKNOWN, *tokens])}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token=_UNKNOWN))
    tokenizer.normalizer = _folding()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer


def choose_vocabulary(
    pieces: Sequence[tuple[str, float]],
) -> tuple[dict[str, int], dict[str, float]]:
    """Folds SentencePiece's (piece, log probability) list into WordPiece tokens.

    Gives for each token the id of its commonest spelling, and all its spellings' share of text.
    """
    fold, kept = _folding().normalize_str, re.compile(_KEPT)
    sources: dict[str, int] = {}
    shares: dict[str, float] = Counter()  # type: ignore[assignment]
    for number in sorted(range(len(pieces)), key=lambda number: -pieces[number][1]):
        piece, log_probability = pieces[number]
        spelling = piece.removeprefix(_WORD_START)
        if not kept.fullmatch(spelling) or not (folded := fold(spelling)).strip():
            continue
        forms = [folded if piece != spelling else _CONTINUED + folded]
        if not folded.isalnum():
            forms = [folded, _CONTINUED + folded]
        for token in forms:
            sources.setdefault(token, number)
            shares[token] += math.exp(log_probability)
    # WordPiece gives up on a whole word unless each letter can both start and continue one.
    for token in list(sources):
        if len(letter := token.removeprefix(_CONTINUED)) == 1:
            for form in (letter, _CONTINUED + letter):
                sources.setdefault(form, sources[token])
                shares.setdefault(form, shares[token])
    return sources, shares


def weighted_table(vectors: Vectors, shares: Sequence[float], dimensions: int) -> Vectors:
    """The vectors' principal components, with common tokens weighing less."""
    centered = vectors - vectors.mean(axis=0)
    _, axes = np.linalg.eigh((centered.T @ centered).astype(np.float64))
    reduced = centered @ axes[:, ::-1][:, :dimensions].astype(np.float32)
    reduced /= np.linalg.norm(reduced, axis=1).mean()
    weights = _HALF_WEIGHT_SHARE / (_HALF_WEIGHT_SHARE + np.array(shares, np.float32))
    table: Vectors = reduced * weights[:, None]
    return table


def _folding() -> normalizers.Normalizer:
    # Capitals often lack their accents, and a table that knew years would date.
    return normalizers.Sequence(
        [
            normalizers.NFKD(),
            normalizers.StripAccents(),
            normalizers.Lowercase(),
            normalizers.Replace("ς", "σ"),
            normalizers.Replace(Regex("[1-9]"), "0"),
        ]
    )


def _ask_teacher(teacher: "SentenceTransformer", ids: Sequence[int]) -> Vectors:
    """The teacher's output is aligned across languages far better than its input table is."""
    import torch

    start, end = teacher.tokenizer.cls_token_id, teacher.tokenizer.sep_token_id
    sentences = torch.tensor([[start, token, end] for token in ids], device=teacher.device)
    outputs = []
    with torch.inference_mode():
        for batch in tqdm(torch.split(sentences, _BATCH), "Distilling", unit="batch", disable=None):
            features = {"input_ids": batch, "attention_mask": torch.ones_like(batch)}
            outputs.append(teacher(features)["sentence_embedding"].cpu().numpy())
    return np.vstack(outputs)
