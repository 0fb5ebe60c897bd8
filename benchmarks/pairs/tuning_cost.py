"""What the cascade and a second pass cost and gain on dev: python -m benchmarks.pairs.tuning_cost"""

from dataclasses import replace

import numpy as np

from benchmarks.tables import print_table
from paraphrase.models.folder import load_model
from paraphrase.networks.cross_encoder.tuned import TunedEncoder
from training.data.corpora import msrp, paraphraser
from training.data.labelled import ready

DOUBTS = (0.0, 0.02, 0.04, 0.1, 0.2, 0.5)


def tables_by_passes(judge, pairs, route):
    toolkit = judge.features.toolkits["cross-encoder"]
    shipped = toolkit._encoder(route)
    for one_order in (True, False) if route == "english" else (True,):
        toolkit.tuned[route] = TunedEncoder(shipped.checkpoint, shipped.weights, one_order=one_order)
        yield 1 if one_order else 2, judge.features.table(pairs)
    toolkit.tuned[route] = shipped


def curve(judge, pairs, table, truth):
    """Accuracy, and the share that the first stage settles, as it is allowed more doubt."""
    first, last = judge.screen.probability(table), judge.detector.probability(table)
    for doubt in DOUBTS:
        recipe = replace(judge.recipe, settle_below=doubt, settle_above=1 - doubt)
        settled = replace(judge, recipe=recipe).is_settled(first, table, pairs)
        yield f"{100 * ((np.where(settled, first, last) >= 0.5) == truth).mean():.1f}, {settled.mean():.0%}"


if __name__ == "__main__":
    judge, rows = load_model("default").judge, []
    for name, part, route in (("MSRP", msrp, "english"), ("ParaPhraser", paraphraser, "multilingual")):
        corpus = ready(part("dev"))
        for passes, table in tables_by_passes(judge, corpus.pairs, route):
            rows.append([name, passes, *curve(judge, corpus.pairs, table, corpus.grades > 0)])
    print_table("Accuracy, and the share settled early", ["dev part", "passes", *map(str, DOUBTS)], rows)
