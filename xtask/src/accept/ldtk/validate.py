"""Checks LDtk projects against LDtk's schema: validate.py SCHEMA PROJECT..."""

import json
import sys
from pathlib import Path

import fastjsonschema


def main(schema: Path, *projects: Path) -> None:
    validate = fastjsonschema.compile(json.loads(schema.read_bytes()))
    for project in projects:
        try:
            validate(json.loads(project.read_bytes()))
        except fastjsonschema.JsonSchemaValueException as error:
            sys.exit(f"{project}: {error.message}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
