"""`explain` for a person: a short page, however large the data."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

_MOST_ROWS, _MOST_DEPTH = 16, 3
_IN_SUMMARY = ("scene", "task", "features", "target", "logged", "rows", "notes")
_HEADINGS = {"scan": "best candidates"}


def report(summary: str, facts: Mapping[str, Any]) -> str:
    lines, sections = [summary], []
    for key, value in facts.items():
        if key in _IN_SUMMARY or value in (None, [], {}):
            continue
        if key == "tree":
            body = list(_tree(value, facts.get("gaps", ())))
        elif key == "steps":
            body = _steps(value)
        elif isinstance(value, list) and isinstance(value[0], dict):
            body = _table([_flat(row) for row in value])
        elif isinstance(value, dict):
            body = _table([{"name": name, "value": cell} for name, cell in _flat(value).items()])[1:]
        else:
            lines.append(f"{key}: {_cell(value)}")
            continue
        sections += ["", f"{_HEADINGS.get(key, key)}:", *(f"  {line}" for line in body)]
    return "\n".join(lines + sections)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "/".join(map(_cell, value))
    if isinstance(value, float):
        short = f"{value:.12g}"
        if float(short) == value and abs(value) < 1e12:  # rounding a pruning alpha could change its tree
            return short
        # Six decimals at any size: a threshold of 1e9 plus a little must keep the little.
        return f"{value:.6f}".rstrip("0").rstrip(".") if 0.1 <= abs(value) < 1e15 else f"{value:.6g}"
    return "-" if value is None else str(value)


def _flat(row: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in row.items():
        flat |= (
            {f"{key} {k}": v for k, v in _flat(value).items()} if isinstance(value, dict) else {key: value}
        )
    return flat


def _table(rows: Sequence[Mapping[str, Any]]) -> list[str]:
    keys = list(dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row))
    cells = [keys, *([_cell(row.get(key)) for key in keys] for row in rows)]
    if len(rows) > _MOST_ROWS + 1:
        cells[_MOST_ROWS // 2 + 1 : -_MOST_ROWS // 2] = [["…"] * len(cells[0])]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _tree(
    node: Mapping[str, Any], gappy: Collection[str], side: str = "root", depth: int = 0
) -> Iterator[str]:
    figures = f"n {node['n']}, impurity {_cell(node['impurity'])}, value {_cell(node['value'])}"
    if "hessian" in node:
        figures = f"n {node['n']}, weight {_cell(node['weight'])}"
    if node.get("gain") is not None:
        figures += f", gain {_cell(node['gain'])}"
    if "tally" in node:
        figures += f", rows {_cell(node['tally'])}"
    if "model" in node:
        figures += f"; the model predicts {_cell(node['model']['prediction'])}"
    if "feature" not in node:
        yield f"{'  ' * depth}{side}: leaf ({figures})"
        return
    line = f"{'  ' * depth}{side}: {_question(node, gappy)} ({figures})"
    if depth == _MOST_DEPTH:
        yield f"{line}; --json has the rest"
        return
    yield line
    children = node.get("children") or {name: node[name] for name in ("left", "right")}
    for name, child in children.items():
        yield from _tree(child, gappy, name or "missing", depth + 1)


def _question(node: Mapping[str, Any], gappy: Collection[str]) -> str:
    """Yes goes left."""
    feature = node["feature"]
    if "children" in node:
        return str(feature)
    if "categories" in node:
        question = f"{feature} in {{{', '.join(node['categories'])}}}"
    elif node["threshold"] is None:
        return f"{feature} is known"
    else:
        question = f"{feature} <= {_cell(node['threshold'])}"
    return f"{question} or missing" if node["missing"] == "left" and feature in gappy else question


def _steps(steps: Sequence[Mapping[str, Any]]) -> list[str]:
    width = max(len(step["name"]) for step in steps)
    lines = [f"{step['name']:{width}}  {step['start']:5.1f} s  {step['caption']}" for step in steps]
    sharing: dict[str, list[str]] = {}
    for step in steps:
        sharing.setdefault(" ".join(f"{{{name}}}" for name in step["placeholders"]), []).append(step["name"])
    return lines + [
        f"placeholders in {', '.join(names)}: {listed}" for listed, names in sharing.items() if listed
    ]
