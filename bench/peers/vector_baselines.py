"""Nearest neighbours and a linear ridge probe, each tuned by leave-one-out on the captioned items.

Standard input is a line of JSON, then every picture's vector as float32. The JSON has `dimensions`,
`captioned` and `scored` (rows of the vectors), `keywords` (of each captioned row) and `top`.
Standard output is JSON: for each method, the setting chosen and the ranked terms of each scored row.
"""

import json
import sys

import numpy as np

NEIGHBOURS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200]
# A neighbour's vote is exp(sharpness * cosine): 0 is a plain vote.
SHARPNESS = [0, 2, 5, 10, 15, 20, 30, 50, 100]
PENALTIES = np.logspace(-3, 3, 19)


def accuracy(scores, labels):
    counts = labels.sum(1).astype(int)
    most = counts.max()
    best = np.argpartition(-scores, most - 1, axis=1)[:, :most]
    best = np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1), axis=1), 1)
    right = np.take_along_axis(labels, best, 1) * (np.arange(most) < counts[:, None])
    return (right.sum(1) / counts).mean()


def nearest(cosines, most):
    rows = np.argsort(-cosines, axis=1)[:, :most]
    near = np.take_along_axis(cosines, rows, 1).astype(float)
    return rows, near - near[:, :1]


def votes(rows, gaps, labels, sharpness, frequency):
    """Yields each k with its scores. Frequency breaks ties, and ranks the terms that no neighbour has."""
    scores = 1e-9 * np.broadcast_to(frequency, (len(rows), labels.shape[1]))
    by_item = np.argsort(-labels, axis=1)[:, : int(labels.sum(1).max())]
    present = np.take_along_axis(labels, by_item, 1)
    queries = np.arange(len(rows))[:, None]
    for k, (row, gap) in enumerate(zip(rows.T, gaps.T), 1):
        scores[queries, by_item[row]] += np.exp(sharpness * gap)[:, None] * present[row]
        if k in NEIGHBOURS or k == rows.shape[1]:
            yield k, scores


def nearest_neighbours(train, labels, scored):
    cosines = train @ train.T
    np.fill_diagonal(cosines, -np.inf)
    others = nearest(cosines, min(NEIGHBOURS[-1], len(train) - 1))
    frequency_of_others = (labels.sum(0) - labels) / len(train)
    # Few captions give many ties, which go to the smoothest vote.
    *_, k, sharpness = max(
        (accuracy(scores, labels), -sharpness, k, sharpness)
        for sharpness in SHARPNESS
        for k, scores in votes(*others, labels, sharpness, frequency_of_others)
    )
    *_, (_, scores) = votes(*nearest(scored @ train.T, k), labels, sharpness, labels.mean(0))
    return f"k {k}, sharpness {sharpness}", scores


def ridge_probe(train, labels, scored):
    """The intercept is not penalised. Leaving an item out is exact, by the hat matrix's diagonal."""
    centre, frequency = train.mean(0, dtype=float), labels.mean(0)
    left, singular, right = np.linalg.svd(train - centre, full_matrices=False)
    projected = left.T @ (labels - frequency)

    def left_out(penalty):
        shrunk = left * (singular**2 / (singular**2 + penalty))
        leverage = (shrunk * left).sum(1, keepdims=True) + 1 / len(train)
        return (shrunk @ projected + frequency - leverage * labels) / (1 - leverage)

    _, penalty = max((accuracy(left_out(penalty), labels), penalty) for penalty in PENALTIES)
    weights = (right.T * (singular / (singular**2 + penalty))) @ projected
    return f"penalty {penalty:.2g}", (scored - centre) @ weights + frequency


def main():
    problem = json.loads(sys.stdin.buffer.readline())
    vectors = np.frombuffer(sys.stdin.buffer.read(), np.float32).reshape(-1, problem["dimensions"])
    vectors = vectors - vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    terms = sorted({term for keywords in problem["keywords"] for term in keywords})
    columns = {term: column for column, term in enumerate(terms)}
    labels = np.zeros((len(problem["keywords"]), len(terms)))
    for row, keywords in enumerate(problem["keywords"]):
        labels[row, [columns[term] for term in keywords]] = 1

    answer = {}
    for name, method in [("neighbours", nearest_neighbours), ("ridge", ridge_probe)]:
        setting, scores = method(vectors[problem["captioned"]], labels, vectors[problem["scored"]])
        best = np.argsort(-scores, axis=1)[:, : problem["top"]]
        answer[name] = {"setting": setting, "ranked": [[terms[column] for column in row] for row in best]}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
