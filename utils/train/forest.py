"""Fits the trees with LightGBM, and writes them as the tables of hotlane::Forest."""
from __future__ import annotations


import math
from typing import Any

import lightgbm
import numpy as np

from .dataset import FEATURES, FUNCTION_FEATURES, Arms, Array, Feature, is_hot

DEPTH = 6
SCORE_OF_ONE_BIT = 256
FROM_SOURCE = [index for index, feature in enumerate(FEATURES)
               if ".Source" in feature.name or feature.name.endswith(".NextWord")]
VIEWPOINTS = 3

# These were chosen with `utils/train/train validate`.
BRANCH_TREES, SWITCH_TREES, HEAT_TREES = 160, 96, 64
# A branch weighs its runs to this power: hot branches matter most, but there are few of them.
EMPHASIS = 0.5
# Lighter branches are sampled, down to about this many for each program.
BRANCHES, SWITCHES = 1000, 100
# The share of branches shown without their source's shape, as llc sees them.
SHAPELESS = 0.1
PARAMETERS = dict(learning_rate=0.11, num_leaves=64, min_data_in_leaf=8, lambda_l2=10, feature_fraction=0.12,
                  cat_smooth=10, cat_l2=5, min_data_per_group=10, max_cat_to_onehot=2, max_cat_threshold=10)


def boost(rows: Array, features: list[Feature], trees: int, parameters: dict[str, Any], **data: Array) -> Any:
    fixed = dict(max_depth=DEPTH, min_data_in_bin=1, use_missing=False, num_threads=1, seed=1, deterministic=True,
                 force_col_wise=True, verbose=-1)
    categories = [index for index, feature in enumerate(features) if feature.is_category]
    return lightgbm.train(fixed | parameters,
                          lightgbm.Dataset(rows.astype(np.float32), categorical_feature=categories, **data), trees)


def sample(arms: Arms, branches: int) -> tuple[Arms, Array]:
    """The branches to learn from, and a weight for each of their arms."""
    draw = np.random.default_rng(1)
    arms = arms.select(~arms.flag("hinted") & ~arms.flag("counted"))
    program = arms.program[arms.starts]
    weight = arms.total ** EMPHASIS
    # A program with few branches has less to teach.
    spread = np.bincount(program, weight) ** 2 / np.maximum(np.bincount(program, weight ** 2), 1)
    weight *= (branches * np.sqrt(spread / spread.mean()))[program] / np.bincount(program, weight)[program]
    kept = draw.random(len(weight)) < weight
    arms, weight = arms.select(kept), np.maximum(weight[kept], 1)
    arms.rows[np.ix_((draw.random(len(weight)) < SHAPELESS)[arms.branch], FROM_SOURCE)] = 0
    return arms, weight[arms.branch] / weight.mean()


def fit_branches(arms: Arms) -> list[Any]:
    """One model for each viewpoint, of the odds of the arm that it looks from."""
    arms, weight = sample(arms.select(~arms.flag("switch")), BRANCHES)
    return [boost(arms.rows[seen], FEATURES, BRANCH_TREES, PARAMETERS | {"objective": "cross_entropy"},
                  label=arms.truth[seen], weight=weight[seen]) for seen in map(arms.seen_from, range(VIEWPOINTS))]


def fit_switches(arms: Arms) -> Any:
    """Minimizes the cross-entropy of a softmax over each switch's arms."""
    arms, weight = sample(arms.select(arms.flag("switch")), SWITCHES)

    def objective(scores: Array, _: object) -> tuple[Array, Array]:
        probability = arms.softmax(scores)
        return weight * (probability - arms.truth), weight * np.maximum(2 * probability * (1 - probability), 0.002)

    return boost(arms.rows, FEATURES, SWITCH_TREES, PARAMETERS | {"objective": objective, "num_leaves": 24},
                 label=arms.truth)


def raw_scores(model: Any, rows: Array) -> Array:
    return model.predict(rows.astype(np.float32), raw_score=True, num_threads=1)


def predict(branch_models: list[Any], switch_model: Any, arms: Arms) -> Array:
    """As the plugin would: hints and known trip counts stand."""
    scores, switch = np.zeros(len(arms.rows)), arms.records["switch"]
    scores[switch] = raw_scores(switch_model, arms.rows[switch])
    for view, model in enumerate(branch_models):
        seen = arms.seen_from(view) & ~switch
        scores[seen] += raw_scores(model, arms.rows[seen]) / VIEWPOINTS
    return np.where(arms.records["hinted"] | arms.records["counted"], arms.estimate, arms.softmax(scores))


def fit_heat(programs: list[Array]) -> Any:
    """Learns from each program's functions which of them are hot."""
    weights = [np.sqrt(functions["size"]) / np.sqrt(np.sqrt(functions["size"]).sum()) for functions in programs]
    parameters = dict(objective="binary", learning_rate=0.08, num_leaves=24, min_data_in_leaf=60, lambda_l2=10,
                      feature_fraction=0.3, cat_smooth=30)
    return boost(np.concatenate(programs)["row"], FUNCTION_FEATURES, HEAT_TREES, parameters,
                 weight=np.concatenate(weights), label=np.concatenate([is_hot(functions) for functions in programs]))


def _tree(root: dict[str, Any], features: list[Feature], scale: float) -> str:
    leaves = 1 << DEPTH
    sets, tested, values = [0] * leaves, [0] * leaves, [0] * leaves

    def value_of(node: dict[str, Any]) -> float:
        return float(node.get("leaf_value", node.get("internal_value")))

    def place(node: dict[str, Any], at: int, moves: list[tuple[float, int]]) -> None:
        if "leaf_value" in node:
            # An empty set sends every row left, so an early leaf belongs at the bottom of the left edge.
            while at < leaves:
                at *= 2
            score = max(-2048, min(round(value_of(node) * scale), 2047))
            values[at - leaves] = 16 * score + max(moves, key=lambda move: move[0] * score, default=(0, 0))[1]
            return
        left = (map(int, node["threshold"].split("||")) if node["decision_type"] == "=="
                else range(int(node["threshold"]) + 1))
        sets[at] = 0xffffffff & ~sum(1 << value for value in left)
        tested[at] = node["split_feature"]
        for side, child in enumerate((node["left_child"], node["right_child"])):
            place(child, 2 * at + side, [*moves, (value_of(child) - value_of(node), features[tested[at]].evidence)])

    place(root, 1, [])
    parts = (min(hex(bits), str(bits), key=len) for bits in sets), map(str, tested), map(str, values)
    return "{" + ",".join("{" + ",".join(part) + "}" for part in parts) + "},\n"


def table(models: list[Any], features: list[Feature], schema: str) -> str:
    """Trees whose sum is the mean of the models."""
    scale = SCORE_OF_ONE_BIT / math.log(2) / len(models)
    trees = [_tree(tree["tree_structure"], features, scale)
             for model in models for tree in model.dump_model()["tree_info"]]
    return ("// Generated by utils/train/train: one hotlane::Forest::Tree a line.\n"
            f"#ifdef SCHEMA\nSCHEMA({schema})\n#else\n{''.join(trees)}#endif\n")
