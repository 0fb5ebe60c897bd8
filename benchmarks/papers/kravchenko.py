"""Rebuilds tables 1 to 6 and 10 to 13 of Kravchenko's paper: python -m benchmarks.papers.kravchenko"""

from dataclasses import replace
from itertools import combinations

from benchmarks.tables import difference, print_table
from paraphrase.evaluation.ablation import compare_columns
from paraphrase.evaluation.folds import RememberedFeatures, scores_by_fold
from paraphrase.evaluation.report import confusion_counts
from paraphrase.evaluation.splits import cross_validation, fixed_test
from paraphrase.evaluation.systems import SystemResult
from paraphrase.features.feature_set import FeatureSet
from paraphrase.features.inputs import as_pairs
from paraphrase.io.tables.labelled import read_labelled
from paraphrase.models.recipe import as_recipe
from paraphrase.pairs import CLASSES
from training.data.corpora import DATA, RECORDED_ENGINES

RECORDED = [f"memory:{DATA}/paraphraser/translations/{engine}.tsv" for engine in RECORDED_ENGINES]
RECIPE = as_recipe("mt-ensemble")
FIVE = RECIPE.toolkits

# The paper's accuracy/F1, in the order of our rows.
PAPER = {
    "1, three": """57.43/55.07 55.76/52.83 55.27/51.54 49.50/45.50
        57.43/55.07 56.81/53.44 56.45/52.71 56.33/52.20""",
    "1, two": """76.64/71.33 73.72/70.76 73.66/70.10 64.28/41.70
        76.64/71.33 76.54/70.57 76.26/70.57 76.17/70.67""",
    "2": "64.14/62.46 62.26/60.15 61.14/59.30 57.07/53.51 60.02/57.66 59.15/55.52 57.34/54.96",
    "6, google": "79.90/76.52 78.95/75.19 78.38/74.30 74.88/70.04 76.72/72.15 77.94/73.12",
    "6, microsoft": "79.25/75.76 78.41/74.71 77.84/73.83 74.05/68.70 76.32/72.39 77.95/72.80",
    "6, yandex": "79.93/76.53 78.40/74.67 78.74/74.79 75.05/71.40 77.05/72.82 77.69/73.02",
    "10 to 13": """81.41/78.51 80.13/77.02 79.52/75.78 75.92/71.36 78.76/75.02 78.94/75.03
        80.86/77.89 80.37/77.34 80.18/77.10 80.17/77.05 79.59/75.95 80.04/76.62 80.26/76.87 79.09/75.44
        79.42/75.69 80.10/76.66 80.66/77.66 80.55/77.59 80.89/77.89 80.43/77.45 80.61/77.66 80.73/77.77
        80.37/77.14 79.93/76.55 - 80.03/76.60 80.94/77.99 81.36/78.39 - 80.75/77.79 80.72/77.56""",
}
PAPER_SEMILAR = {
    "bleu": "66.30/65.50",
    "corley_mihalcea": "78.42/74.53",
    "dependency": "75.77/70.57",
    "greedy_lin": "79.18/75.74",
    "lsa": "70.11/64.82",
    "optimal_lsa": "78.87/75.06",
}
PAPER_CONFUSIONS = {3: [[1751, 798, 33], [444, 2164, 349], [74, 893, 721]], 2: [[1612, 970], [373, 4272]]}


def read(file):
    data = read_labelled(DATA / "paraphraser" / file)
    return replace(data, pairs=as_pairs(data.pairs))


class Tables:
    def __init__(self):
        train, test = read("paraphrases.xml"), read("paraphrases_gold.xml")
        self.splits = {
            n: (cross_validation(train, 5, False, n, 0), fixed_test(train, test, n)) for n in (2, 3)
        }
        self.features = RememberedFeatures(FeatureSet([*FIVE, "bleu"], [*RECORDED, "gloss"]))

    def places(self, names, engine="memory:"):
        """The columns of the named toolkits or features, over the engines whose names begin so."""
        return {
            place
            for place, column in enumerate(self.features.columns)
            for feature, _, used in [column.partition("@")]
            if (feature in names or feature.partition(".")[0] in names)
            and (not used or used.startswith(engine))
        }

    def rows(self, classes, choices, recipe=RECIPE):
        return [compare_columns(split, recipe, self.features, choices) for split in self.splits[classes]]

    def show(self, title, classes, choices, paper, against_first=True):
        rows = [
            [folds["name"], printed, figures(folds), figures(test), *[difference(folds)] * against_first]
            for folds, test, printed in zip(*self.rows(classes, choices), paper, strict=True)
        ]
        header = [
            "columns",
            "paper",
            "5 folds",
            "official test",
            *["folds, against the first row"] * against_first,
        ]
        print_table(title, header, rows)

    def confusion(self, title, classes, toolkits):
        split = self.splits[classes][0]
        columns = [self.features.columns[place] for place in self.places(toolkits)]
        (scores,) = scores_by_fold(split, RECIPE, self.features, [columns], 0)
        ours = confusion_counts(SystemResult("", scores, scores.grades(classes), ""), split)
        labels = [grade.label for grade in CLASSES[classes]]
        rows = [
            [label, *(f"{count} ({printed})" for count, printed in zip(*counts, strict=True))]
            for label, *counts in zip(labels, ours, PAPER_CONFUSIONS[classes], strict=True)
        ]
        print_table(title, ["label \\ prediction (paper)", *labels], rows)


def figures(row):
    return f"{100 * row['accuracy']:.2f}/{100 * row['macro_f1']:.2f}"


def main():
    tables = Tables()
    places, columns = tables.places, tables.features.columns
    bleu = {column: places([column]) for column in columns if column.startswith("bleu")}
    for word, classes in (("three", 3), ("two", 2)):
        tables.show(f"Table 1: BLEU, {word} classes", classes, bleu, PAPER[f"1, {word}"].split(), False)
    six = [*FIVE, "bleu"]
    choices = {"all six": places(six)} | {name: places([name]) for name in six}
    tables.show("Table 2: toolkits, three classes", 3, choices, PAPER["2"].split())
    tables.confusion("Table 3: confusions, three classes", 3, six)
    tables.confusion("Table 4: confusions, two classes", 2, FIVE)
    scores = tables.features.toolkits["semilar"].columns
    choices = {name: places([f"semilar.{name}"]) for name in scores}
    tables.show("Table 5: SEMILAR's scores", 2, choices, [PAPER_SEMILAR[name] for name in scores], False)
    for engine in (*RECORDED_ENGINES, "gloss"):
        name = engine if engine == "gloss" else f"memory:{engine}"
        choices = {"all five": places(FIVE, name)} | {toolkit: places([toolkit], name) for toolkit in FIVE}
        tables.show(f"Table 6: {engine}", 2, choices, PAPER.get(f"6, {engine}", "- " * 6).split(), False)
    subsets = [names for size in range(1, 5) for names in combinations(FIVE, size)]
    choices = {"all five": places(FIVE)} | {" + ".join(names): places(names) for names in subsets}
    tables.show("Tables 10 to 13: every subset of the toolkits", 2, choices, PAPER["10 to 13"].split())

    def compared(name, chosen, classifier="gradient-boosting"):
        recipe = replace(RECIPE, classifier=classifier, classifier_settings={})
        return [name, *(figures(rows[0]) for rows in tables.rows(2, {name: chosen}, recipe))]

    rows = [compared(name, places(FIVE), name) for name in ("svm", "random-forest")]
    rows.append(
        compared("boosting without the parser", {p for p in places(FIVE) if "dependency" not in columns[p]})
    )
    print_table("Other classifiers, two classes", ["all five toolkits", "5 folds", "official test"], rows)


if __name__ == "__main__":
    main()
