"""Rebuilds the shipped models and resources. A step is skipped while its inputs' contents stay the same."""

import argparse
import os
import pkgutil
import sys
from pathlib import Path
from typing import Any

from doit.cmd_base import ModuleTaskLoader
from doit.doit_cmd import DoitMain
from doit.tools import config_changed

from paraphrase.encoders.checkpoint import find_checkpoint
from training.data.corpora import DATA, SAMPLE_VARIABLE, is_sample
from training.places import ROOT, WORK
from training.record import digest, entry, files_under, read_record, record_of, write_record
from training.steps import STEPS


def _inputs(name: str, out: Path) -> dict[str, Path]:
    step = STEPS[name]
    return {
        **{path: ROOT / path for path in step.code},
        **{f"data/{path}": DATA / path for path in step.data},
        **{path: out / path for earlier in step.after for path in STEPS[earlier].makes},
    }


def _encoders(name: str) -> dict[str, str]:
    return {encoder: find_checkpoint(encoder).fingerprint[:16] for encoder in STEPS[name].encoders}


def _run(name: str, out: Path) -> None:
    step = STEPS[name]
    inputs = {label: digest(path) for label, path in _inputs(name, out).items()} | _encoders(name)
    shipped = [path for path in step.makes if not Path(path).is_relative_to(WORK)]
    records = {file: read_record(out / file) for file in map(record_of, shipped)}
    pkgutil.resolve_name(step.build)(*step.arguments, out)
    command = f"python -m training {name}{' --sample' * is_sample()}"
    for file, entries in records.items():
        made = {path: digest(out / path) for path in shipped if record_of(path) == file}
        write_record(out / file, entries | {name: entry(command, inputs, made)})


def _task(name: str, out: Path) -> dict[str, Any]:
    def has_same_settings(task: Any, values: Any) -> bool:
        """Asked only of the steps that are wanted, as it downloads their encoders."""
        check = config_changed(_encoders(name) | {"sample": is_sample()})
        check.configure_task(task)
        return bool(check(task, values))

    return {
        "basename": name,
        "actions": [(_run, [name, out])],
        "file_dep": [file for path in _inputs(name, out).values() for file in files_under(path)],
        "targets": [out / path for path in STEPS[name].makes],
        "uptodate": [has_same_settings],
    }


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"all, or some of: {', '.join(STEPS)}")
    parser.add_argument("--only", action="store_true", help="take earlier steps' files as they are")
    parser.add_argument("--sample", action="store_true", help="a quick trial, written under build/sample")
    parser.add_argument("--out", type=Path, help="write under this folder, and not into the package")
    options = parser.parse_args(arguments)
    if strays := [name for name in options.steps if name not in STEPS]:
        parser.error(f"no step is named {strays[0]}; expected {', '.join(STEPS)}")
    out = (options.out or (ROOT / "build" / "sample" if options.sample else ROOT)).resolve()
    allowed = [name for name, step in STEPS.items() if out != ROOT or not step.is_frozen]
    if frozen := [name for name in options.steps if name not in allowed]:
        parser.error(f"stored models depend on the shipped {frozen[0]}: give --out to build it elsewhere")
    wanted = options.steps or allowed
    if missing := [path for name in wanted for path in STEPS[name].data if not (DATA / path).exists()]:
        parser.error(f"{DATA / missing[0]} is missing: docs/rebuilding.md says how to lay out the corpora")
    if options.sample:
        os.environ[SAMPLE_VARIABLE] = "1"
    (out / WORK).mkdir(parents=True, exist_ok=True)
    tasks = [_task(name, out) for name in (wanted if options.only else allowed)]
    settings = {"dep_file": str(out / WORK / "steps.json"), "backend": "json", "verbosity": 2}
    loader = ModuleTaskLoader({"task_all": lambda: (yield from tasks), "DOIT_CONFIG": settings})
    return int(DoitMain(loader, config_filenames=()).run(["run", *wanted]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
