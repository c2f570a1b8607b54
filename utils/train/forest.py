"""Fits the trees with LightGBM, and writes them as the tables of hotlane::Forest."""
from __future__ import annotations

import dataclasses
import math
from typing import Any

import lightgbm
import numpy as np

from .dataset import FEATURES, Arms, Array, Feature

DEPTH = 6
SCORE_OF_ONE_BIT = 256
FROM_SOURCE = [index for index, feature in enumerate(FEATURES)
               if ".Source" in feature.name or feature.name.endswith(".NextWord")]


@dataclasses.dataclass(frozen=True)
class Recipe:
    """Chosen by `utils/train/train validate`."""
    trees: int = 240
    # A branch weighs its share of its program's runs to this power: hot branches matter, but there are few of them.
    emphasis: float = 0.4
    # Lighter branches are sampled, down to about this many for each program.
    branches: int = 800
    # The share of branches shown without their source's shape, as llc sees them.
    shapeless: float = 0.1
    parameters: dict[str, Any] = dataclasses.field(default_factory=lambda: dict(
        learning_rate=0.08, num_leaves=48, min_data_in_leaf=30, lambda_l2=30, feature_fraction=0.25,
        cat_smooth=20, cat_l2=20, min_data_per_group=50, max_cat_to_onehot=2))


def boost(rows: Array, features: list[Feature], trees: int, parameters: dict[str, Any], **data: Array) -> Any:
    fixed = dict(max_depth=DEPTH, min_data_in_bin=1, use_missing=False, num_threads=1, seed=1, deterministic=True,
                 force_col_wise=True, verbose=-1)
    categories = [index for index, feature in enumerate(features) if feature.is_category]
    return lightgbm.train(fixed | parameters,
                          lightgbm.Dataset(rows.astype(np.float32), categorical_feature=categories, **data), trees)


def sample(arms: Arms, recipe: Recipe) -> tuple[Arms, Array]:
    """The branches to learn from, and a weight for each of their arms."""
    draw = np.random.default_rng(1)
    arms = arms.select(~arms.flag("hinted") & ~arms.flag("counted"))
    program = arms.program[arms.starts]
    weight = arms.total ** recipe.emphasis
    # A program with few branches has less to teach.
    spread = np.bincount(program, weight) ** 2 / np.maximum(np.bincount(program, weight ** 2), 1)
    weight *= (recipe.branches * np.sqrt(spread / spread.mean()))[program] / np.bincount(program, weight)[program]
    kept = draw.random(len(weight)) < weight
    arms, weight = arms.select(kept), np.maximum(weight[kept], 1)
    arms.rows[np.ix_((draw.random(len(weight)) < recipe.shapeless)[arms.branch], FROM_SOURCE)] = 0
    return arms, weight[arms.branch] / weight.mean()


def fit(arms: Arms, recipe: Recipe) -> Any:
    """Minimizes the cross-entropy of a softmax over each branch's arms."""
    arms, weight = sample(arms, recipe)

    def objective(scores: Array, _: object) -> tuple[Array, Array]:
        probability = arms.softmax(scores)
        return weight * (probability - arms.truth), weight * np.maximum(2 * probability * (1 - probability), 0.002)

    return boost(arms.rows, FEATURES, recipe.trees, recipe.parameters | {"objective": objective}, label=arms.truth)


def predict(model: Any, arms: Arms) -> Array:
    """As the plugin would: hints and known trip counts stand."""
    guess = arms.softmax(model.predict(arms.rows.astype(np.float32), raw_score=True, num_threads=1))
    return np.where(arms.records["hinted"] | arms.records["counted"], arms.estimate, guess)


def _tree(root: dict[str, Any], features: list[Feature]) -> str:
    leaves = 1 << DEPTH
    sets, tested, values = [0] * leaves, [0] * leaves, [0] * leaves

    def value_of(node: dict[str, Any]) -> float:
        return float(node.get("leaf_value", node.get("internal_value")))

    def place(node: dict[str, Any], at: int, moves: list[tuple[float, int]]) -> None:
        if "leaf_value" in node:
            # An empty set sends every row left, so an early leaf belongs at the bottom of the left edge.
            while at < leaves:
                at *= 2
            score = max(-2048, min(round(value_of(node) / math.log(2) * SCORE_OF_ONE_BIT), 2047))
            values[at - leaves] = 16 * score + max(moves, key=lambda move: move[0] * score, default=(0, 0))[1]
            return
        left = (map(int, node["threshold"].split("||")) if node["decision_type"] == "=="
                else range(int(node["threshold"]) + 1))
        sets[at] = 0xffffffff & ~sum(1 << value for value in left)
        tested[at] = node["split_feature"]
        for side, child in enumerate((node["left_child"], node["right_child"])):
            place(child, 2 * at + side, [*moves, (value_of(child) - value_of(node), features[tested[at]].evidence)])

    place(root, 1, [])
    parts = (hex(bits) if bits else "0" for bits in sets), map(str, tested), map(str, values)
    return "{" + ",".join("{" + ",".join(part) + "}" for part in parts) + "},\n"


def table(model: Any, features: list[Feature]) -> str:
    trees = [_tree(tree["tree_structure"], features) for tree in model.dump_model()["tree_info"]]
    return "// Generated by utils/train/train: one hotlane::Forest::Tree a line.\n" + "".join(trees)
