"""Prints pentad/results.py: a dataclass for each result in the JSON Schema."""

from __future__ import annotations

import json
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

SCHEMA = Path(__file__).parents[2] / "app" / "schema.json"
# Position, Game and Engine.stop do these without a request, and the package runs no tournaments.
LEFT_OUT = {"cancel", "convert", "diagram", "read", "report", "status"}
# Results give a size as a string, though requests also take a number.
KNOWN = {"Point": "Move", "Move": "Move", "Size": "str"}
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
MIXINS = {"SearchResult": ", BestLine"}
WIDTH = 100
HEAD = '''\
"""The engine's answers. Their fields are those of `pentad serve` and of `--json`."""

# Made from crates/app/schema.json by crates/web/types.sh.

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pentad._move import Move
from pentad._result import BestLine
from pentad._result import Result as Result
'''


def docstring(text: str, indent: str) -> list[str]:
    quoted = " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"')
    if len(f'{indent}"""{quoted}"""') <= WIDTH:
        return [f'{indent}"""{quoted}"""']
    lines = textwrap.wrap(
        f'"""{quoted}', WIDTH - 3, initial_indent=indent, subsequent_indent=indent
    )
    return [*lines, f'{indent}"""']


class Writer:
    def __init__(self, definitions: dict[str, Schema]) -> None:
        self.definitions = definitions
        self.aliases: dict[str, str] = {}
        self.classes: dict[str, str] = {}

    def type_of(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self.define(schema["$ref"].rpartition("/")[2])
        if parts := schema.get("anyOf") or schema.get("allOf"):
            return " | ".join(map(self.type_of, parts))
        if "oneOf" in schema:
            return "object"  # A choice among shapes stays as JSON gives it.
        kinds = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        return " | ".join(self.type_of_kind(kind, schema) for kind in kinds)

    def type_of_kind(self, kind: str, schema: Schema) -> str:
        if kind == "array":
            return f"list[{self.type_of(schema['items'])}]"
        if kind == "object":
            return f"dict[str, {self.type_of(schema['additionalProperties'])}]"
        return SCALARS[kind]

    def define(self, name: str) -> str:
        schema = self.definitions[name]
        if name in KNOWN:
            return KNOWN[name]
        if "properties" in schema:
            self.classes[name] = self.class_of(name, schema)
        elif all("enum" in it or "const" in it for it in schema.get("oneOf", [schema])):
            self.aliases[name] = self.literal_of(name, schema)
        else:
            return self.type_of(schema)
        return name

    def literal_of(self, name: str, schema: Schema) -> str:
        parts = schema.get("oneOf", [schema])
        words = [json.dumps(word) for it in parts for word in it.get("enum") or [it["const"]]]
        line = f"{name}: TypeAlias = Literal[{', '.join(words)}]"
        tall = "".join([f"{name}: TypeAlias = Literal[\n", *(f"    {it},\n" for it in words), "]"])
        return line if len(line) <= WIDTH else tall

    def class_of(self, name: str, schema: Schema) -> str:
        lines = ["@dataclass(frozen=True, kw_only=True)"]
        lines.append(f"class {name}(Result{MIXINS.get(name, '')}):")
        if "description" in schema:
            lines += [*docstring(schema["description"], "    "), ""]
        required, fields = schema.get("required", []), schema["properties"]
        for field in [*required, *(it for it in fields if it not in required)]:
            kind = self.type_of(fields[field])
            if field not in required:
                kind = f"{kind.removesuffix(' | None')} | None = None"
            lines.append(f"    {field}{'_' * keyword.iskeyword(field)}: {kind}")
            if "description" in fields[field]:
                lines += docstring(fields[field]["description"], "    ")
        return "\n".join(lines)


def source() -> str:
    definitions = json.loads(SCHEMA.read_text(encoding="utf-8"))["definitions"]
    writer, table = Writer(definitions), []
    for task, schema in definitions["Tasks"]["properties"].items():
        if task not in LEFT_OUT:
            kinds = [writer.type_of(schema["properties"][it]) for it in ("progress", "result")]
            table.append(f'    "{task}": ({", ".join(kinds)}),\n')
    aliases = "\n".join(text for _, text in sorted(writer.aliases.items()))
    classes = [text for _, text in sorted(writer.classes.items())]
    tasks = "# The progress and the result of each task.\n"
    tasks += (
        f"TASKS: dict[str, tuple[type[Result] | None, type[Result]]] = {{\n{''.join(table)}}}\n"
    )
    return "\n\n\n".join([f"{HEAD}\n{aliases}", *classes, tasks])


if __name__ == "__main__":
    sys.stdout.buffer.write(source().encode())
