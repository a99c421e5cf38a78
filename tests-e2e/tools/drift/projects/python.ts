import type { Project } from './project.ts'

const SOURCES = {
  'ok.py': 'def add(a: int, b: int) -> int:\n    return a + b\n',
  'typed.py': 'count: int = "one"\n',
  'unused.py': 'import os\n',
  'ugly.py': 'x=1\n',
  'syntax.py': 'def f(:\n',
}
const WHEEL = 'demo-1-py3-none-any.whl'
const PACKAGE = {
  'demo.py': '',
  'demo-1.dist-info/METADATA': 'Metadata-Version: 2.1\nName: demo\nVersion: 1\n',
  'demo-1.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  'demo-1.dist-info/RECORD': '',
}
const MAKE_WHEEL = `python -m zipfile -c ${WHEEL} demo.py demo-1.dist-info; rm -r demo.py demo-1.dist-info`

export const projects: Project[] = [
  {
    tool: 'python',
    install: { conda: ['python'] },
    files: {
      ...SOURCES,
      'crash.py': 'def total(row):\n    return row["amount"]\n\ntotal({})\n',
      'cases.py': `import unittest
class T(unittest.TestCase):
    def test_ok(self): pass
    def test_bad(self): self.assertEqual(1, 2)
`,
    },
    healthy: ['python ok.py', 'python -m unittest cases -k ok'],
    broken: [
      'python crash.py',
      'python syntax.py',
      'python nosuch.py',
      'python -m unittest cases',
      'python -m unittest cases -k none',
    ],
  },
  {
    tool: 'pytest',
    install: { pip: ['pytest'] },
    files: {
      'test_ok.py': `import warnings
def test_ok(subtests):
    warnings.warn("old")
    with subtests.test(): pass
`,
      'test_bad.py': 'def test_bad(): assert 1 == 2\n',
      'test_sub.py': 'def test_sub(subtests):\n    for n in range(3):\n        with subtests.test(n=n): assert n\n',
      'test_import.py': 'import nosuch\n',
      'sub/conftest.py': 'import nosuch\n',
    },
    healthy: [
      'pytest test_ok.py',
      'pytest -q test_ok.py',
      'pytest -qq test_ok.py',
      'pytest -qq --durations=3 test_ok.py',
      'pytest --co -q test_ok.py',
    ],
    broken: [
      'pytest test_bad.py',
      'pytest -qq test_bad.py',
      'pytest -qq -x test_bad.py',
      'pytest -q test_sub.py',
      'pytest -v test_sub.py',
      'pytest -qq test_sub.py',
      'pytest test_import.py',
      'pytest sub',
      'pytest nosuch.py',
      'pytest test_ok.py::nosuch',
      'pytest --nosuch',
      'pytest test_ok.py -k none',
    ],
  },
  {
    tool: 'ruff',
    install: { pip: ['ruff'] },
    files: SOURCES,
    healthy: [
      'ruff check ok.py',
      'ruff check --fix unused.py',
      'ruff format ugly.py',
      'ruff format --check ok.py',
      'ruff format --diff ok.py',
    ],
    broken: [
      'ruff check unused.py',
      'ruff check syntax.py',
      'ruff check -q --output-format concise syntax.py',
      'ruff check -q --output-format concise unused.py',
      'ruff check nosuch.py',
      'ruff format --check ugly.py',
      'ruff format syntax.py',
      'ruff format --diff syntax.py ugly.py',
    ],
    answers: ['ruff format --diff ugly.py'],
  },
  {
    tool: 'mypy',
    install: { pip: ['mypy'] },
    files: SOURCES,
    healthy: ['mypy ok.py'],
    broken: ['mypy typed.py', 'mypy syntax.py', 'mypy nosuch.py'],
  },
  {
    tool: 'ty',
    install: { pip: ['ty'] },
    files: SOURCES,
    healthy: ['ty check ok.py', 'ty check --warn invalid-assignment --exit-zero-on-warning typed.py'],
    broken: ['ty check typed.py', 'ty check --output-format concise typed.py', 'ty check nosuch.py'],
  },
  {
    tool: 'black',
    install: { pip: ['black'] },
    files: SOURCES,
    healthy: ['black --check ok.py', 'black ugly.py', 'black --diff ugly.py'],
    broken: [
      'black --check ugly.py',
      'black syntax.py ok.py',
      'black --check --diff syntax.py ugly.py',
      'black nosuch.py',
    ],
  },
  {
    tool: 'pip',
    install: { pip: ['pip'] },
    files: PACKAGE,
    setup: MAKE_WHEEL,
    healthy: [`pip install --target lib ${WHEEL}`, 'pip install pip', 'pip uninstall -y nosuch', 'pip list'],
    broken: [
      'pip install nosuch',
      'pip install -r nosuch.txt',
      'pip install .',
      'pip install ./nosuch.whl',
      'pip install "a=1"',
    ],
    answers: ['pip show nosuch'],
  },
  {
    tool: 'uv',
    install: { pip: ['uv'] },
    files: {
      ...PACKAGE,
      'src/app/__init__.py': '',
      'pyproject.toml': `[project]
name = "app"
version = "1"
requires-python = ">=3.10"
[build-system]
requires = ["uv_build"]
build-backend = "uv_build"
`,
    },
    setup: MAKE_WHEEL,
    healthy: [
      'uv sync',
      `uv add ./${WHEEL}`,
      'uv build',
      'uv run python -c pass',
      { setup: 'uv venv', run: `uv pip install ${WHEEL}` },
    ],
    broken: [
      'uv add nosuch',
      'uv sync --locked',
      'uv run nosuch',
      { setup: 'uv venv', run: 'uv pip install nosuch' },
      { setup: 'rm -r src', run: 'uv build' },
      { setup: 'echo [ >>pyproject.toml', run: 'uv sync', needsLines: 5 },
    ],
  },
]
