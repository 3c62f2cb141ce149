"""Fills the templates. Whatever a template prints is escaped for its language, unless a filter made it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from verifier.formats.grids import pencilmark_grid, value_grid
from verifier.formats.record import Record
from verifier.formats.results import claim, pattern, replay_command
from verifier.text import printable

from .audit import Audit
from .names import SIGNATURE, page_names
from .picture import grid_picture, picture
from .result import Result
from .subjects import STATUSES, engine_names
from .text import code_block, code_span, markdown

NEAR_MISSES_SHOWN = 12


def pages(audit: Audit, folder: Path, language: str) -> dict[str, str]:
    """The text of each page by its file name, in "html" or "md". The index is last."""
    stems = page_names((subject.name for subject in audit.subjects), folder)
    files = {name: f"{stem}.{language}" for name, stem in stems.items()}
    environment = _environment(language)
    shown: dict[int, Markup] = {}

    def once(show: Callable[[Result], Markup], record: Record) -> Markup:
        """A rule's near misses are on the page of each technique that it covers, so draw them once."""
        if id(record) not in shown:
            shown[id(record)] = show(Result(record))
        return shown[id(record)]

    shared = {"audit": audit, "files": files, "once": once}
    template = environment.get_template(f"technique.{language}.j2")
    written = {files[subject.name]: template.render(shared, subject=subject) for subject in audit.subjects}
    return written | {f"index.{language}": environment.get_template(f"index.{language}.j2").render(shared)}


@cache
def _environment(language: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=language == "html",
        finalize=_before_html if language == "html" else markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "claim": claim,
        "facts": _facts,
        "rule_facts": _rule_facts,
        "replay": _replay,
        "result": Result,
        "pictures": _pictures,
        "grids": _grids,
        "engines": engine_names,
        "tone": lambda status: STATUSES.get(status, STATUSES["unknown"]).tone,
        "thousands": "{:,}".format,
        "code": code_span,
        "block": code_block,
    }
    environment.globals |= {"signature": Markup(SIGNATURE), "near_misses_shown": NEAR_MISSES_SHOWN}
    return environment


def _before_html(value: object) -> str:
    return value if isinstance(value, Markup) else printable(value)


def _facts(result: Result) -> list[tuple[str, str, bool]]:
    """Labels and texts, each with whether it is in the notation of steps."""
    choices = result.get("choices", {})
    facts = [
        ("Concludes", claim(result), True),
        ("From", claim(result) and pattern(result), True),
        ("Verdict", result.verdict and f"{result.verdict}: {result.reason}", False),
        ("Pattern", "; ".join(f"{name}: {' '.join(chosen)}" for name, chosen in choices.items()), False),
        ("Found in", "" if "rule" in result else result.get("id", ""), False),
    ]
    return [fact for fact in facts if fact[1]]


def _rule_facts(rule: Record) -> dict[str, str]:
    misses = len(rule["near_misses"])
    capped = f", of which the first {NEAR_MISSES_SHOWN} are below" * (misses > NEAR_MISSES_SHOWN)
    facts = {
        "Statement": rule.get("statement"),
        "Scope": rule["scope"],
        "Reason": rule.get("reason"),
        "Holds without": "; ".join(map(str, rule["redundant"])),
        "Undecided without": "; ".join(map(str, rule.get("undecided", ()))),
        "Lemmas": "; ".join(map(str, rule["lemmas"])),
        "Engines": engine_names(rule["engines"]),
        "Near misses": misses and f"{misses}{capped}: states where code that forgets a condition goes wrong",
    }
    return {label: text for label, text in facts.items() if text}


def _replay(result: Result) -> str:
    """The technique's name has no bearing on the verdict, so the command holds none of the user's text."""
    return replay_command(result | {"verdict": result.verdict, "technique": ""})


def _pictures(result: Result) -> dict[str, Markup]:
    state, step = result.state, result.step
    grids = {label: Markup(grid_picture(state, step, grid)) for label, grid in result.grids.items()}
    return {"State": Markup(picture(state, step))} | grids


def _grids(result: Result) -> str:
    state = result.state
    grids = [f"{label}:\n{value_grid(state.layout, grid)}" for label, grid in result.grids.items()]
    return "\n\n".join([pencilmark_grid(state, result.step), *grids])
