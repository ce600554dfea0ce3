"""`pragsum sentiment`."""

from argparse import ArgumentParser, Namespace

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from orchestration.cli.sentences import add_file, read_sentences
from pragsum.errors import UsageError
from pragsum.rendering.printable import printable
from pragsum.sentiment.files import MODELS, models_in_use
from resources.home.layout import Home


def add_arguments(parser: ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument(
        "--dataset",
        metavar="NAME",
        help="use the model that was trained on this data set (default: the largest data set)",
    )
    add_home(parser)
    add_json(parser)


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home).root
    if not (trained := models_in_use(home)):
        raise UsageError(
            f"The home {home} has no sentiment model. Put a CSV with the columns sentence and "
            "label in its `sentiment` folder, and run `pragsum run`."
        )
    dataset, known = arguments.dataset or next(iter(trained)), ", ".join(trained)
    if dataset not in trained:
        raise UsageError(f"No model was trained on {dataset!r}. There are: {known}.")
    if not arguments.dataset and len(trained) > 1:
        say(f"Using the model of the first of {known}. --dataset names one.")
    if (sentences := read_sentences(arguments)) is None:
        return 1
    from pragsum.sentiment.classifier import classify

    answers = classify(home / MODELS / trained[dataset]["plain"], sentences)
    for sentence, (label, probability) in zip(sentences, answers, strict=True):
        if arguments.json:
            row = {"sentence": sentence, "label": label, "probability": round(probability, 4)}
            print_json({**row, "dataset": dataset})
        else:
            print(printable(f"{label:<9}{probability:5.2f}  {sentence}"))
    return 0
