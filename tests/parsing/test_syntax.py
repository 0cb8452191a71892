import random

import pytest

from sayso.parsing.syntax import compare, definitions, only_cosmetic, without_comments

SCRIPT = """const LIMIT = 3;
class Cart {
  size = 0;
  total(a) { const local = 1; return local; }
}
export const load = async () => 1;
describe("cart", () => { it("adds up", () => { const x = /a/.test("a"); }); });
"""
IN_SCRIPT = "constant LIMIT, class Cart, field size, method total, function load, suite cart"
IN_SCRIPT += ", test adds up"
SOURCES = {
    "a.py": (
        "LIMIT = 3\nclass Cart:\n    size: int\n    def total(self):\n        local = 1\n"
        "        self.x = 2\nasync def load(): ...\ndef test_adds(): ...\n",
        "constant LIMIT, class Cart, field size, method total, function load, test test_adds",
    ),
    "a.js": (SCRIPT, IN_SCRIPT),
    "a.ts": (
        SCRIPT + "interface Row { id: string }\ntype Id = string;\n",
        IN_SCRIPT + ", type Row, field id, type Id",
    ),
    "a.tsx": ("export function App() { return <a href='x'>hi</a>; }\n", "function App"),
    "a.go": (
        "package a\nconst Limit = 3\ntype Cart struct { Size int }\nfunc (c *Cart) Total() {}\n"
        "func Load() { var local = 1 }\nfunc TestAdds(t *testing.T) {}\n",
        "constant Limit, type Cart, field Size, method Total, function Load, test TestAdds",
    ),
    "a.rs": (
        "const LIMIT: u8 = 3;\nstruct Cart { size: u8 }\nimpl Cart { fn total(&self) {} }\n"
        "fn load() {}\n#[tokio::test]\nasync fn adds() {}\n",
        "constant LIMIT, type Cart, field size, method total, function load, test adds",
    ),
    "A.java": (
        "class Cart { static final int LIMIT = 3; int size; int total() { int local = 1; }\n"
        "@Test void adds() {} }\ninterface Row {}\n",
        "class Cart, constant LIMIT, field size, method total, test adds, type Row",
    ),
    "a.rb": (
        "LIMIT = 3\nclass Cart\n  def total\n    local = 1\n  end\nend\ndef load; end\n"
        "it 'adds up' do\nend\n",
        "constant LIMIT, class Cart, method total, function load, test adds up",
    ),
    "a.c": (
        "#define LIMIT 3\nstruct cart { int size; };\nchar *load(struct cart *c) { int local; }\n",
        "constant LIMIT, type cart, field size, function load",
    ),
    "a.cpp": (
        "class Cart { int size; int total(); };\nint& Cart::load() { }\nTEST(Cart, Adds) {}\n",
        "class Cart, field size, method total, function load, test Adds",
    ),
    "A.cs": (
        "class Cart { int size; public int Count { get; } int Total() { var local = 1; }\n"
        "[Fact] public void Adds() {} }\n",
        "class Cart, field size, field Count, method Total, test Adds",
    ),
    "a.php": (
        "<?php\nclass Cart { const LIMIT = 3; public $size; function total() {}\n"
        "function testAdds() {} }\nfunction load() {}\n",
        "class Cart, constant LIMIT, field size, method total, test testAdds, function load",
    ),
    "a.kt": (
        "const val LIMIT = 3\nclass Cart {\n val size = 0\n fun total() {\n val local = 1\n }\n"
        " @Test\n fun `adds up`() {}\n}\nfun load() {}\n",
        "constant LIMIT, class Cart, field size, method total, test adds up, function load",
    ),
    "a.swift": (
        "let limit = 3\nclass Cart {\n var size = 0\n func total() { let local = 1 }\n"
        " func testAdds() {}\n}\nfunc load() {}\n",
        "constant limit, class Cart, field size, method total, test testAdds, function load",
    ),
    "a.md": ("# Use\n```sh\n# no\n```\n## On a Mac\n", "heading Use, heading On a Mac"),
    "a.toml": ("[tool.x]\nsize = 1\n", "key tool.x, key size"),
    "a.yml": ("jobs:\n  test:\n    - run: x\n", "key jobs, key test, key run"),
    "a.json": ('{\n  "build:all": "x"\n}\n', "key build:all"),
    "Makefile": ("CC := cc\ntest: all\n\tx\n", "constant CC, target test"),
    "a.sh": ("load() {\n  x\n}\n", "function load"),
}


def listed(found):
    return ", ".join(f"{each.kind} {each.name}" for each in found)


@pytest.mark.parametrize("path", SOURCES)
def test_definitions_in_each_language(path):
    text, expected = SOURCES[path]
    assert listed(definitions(path, text)) == expected
    assert listed(compare(path, text, "").went) == expected


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.ts", "  async total(a: number): Promise<void> {\n    if (a) {\n", "total"),
        ("a.py", "    )\n\n    def total(self,\n", "total"),
        ("a.go", "}\n\nfunc (c *Cart) Total() int {\n", "Total"),
        ("A.java", "    public int total(int a) {\n        for (;;) {\n", "total"),
        ("a.js", "  });\n  it('adds up', () => {\n", "adds up"),
    ],
)
def test_definitions_in_code_that_does_not_parse(path, text, name):
    assert [each.name for each in definitions(path, text)] == [name]


def test_lines_take_in_decorators_and_subsections():
    (function,) = definitions("a.py", "\n@cache\ndef f():\n    pass\n\n")
    assert (function.first_line, function.last_line) == (2, 4)
    headings = definitions("a.md", "# A\n## B\ntext\n# C\n")
    assert [(h.first_line, h.last_line) for h in headings] == [(1, 3), (2, 3), (4, 4)]


def test_compare_tells_namesakes_apart_and_names_nodes():
    before = "class A:\n def f(s): pass\nclass B:\n def f(s): pass\ndef old():\n for x in y: pass\n"
    after = "import os\nclass A:\n def f(s): pass\nclass B:\n def f(s, n):\n  assert n\n"
    found = compare("a.py", before, after + "def new(): pass\n")
    assert (listed(found.came), listed(found.went)) == ("function new", "function old")
    assert [(each.name, each.first_line) for each in found.changed] == [("B", 4), ("f", 5)]
    assert found.nodes_came == {"import", "parameter", "assertion"}
    assert found.nodes_went == {"loop"}


@pytest.mark.parametrize(
    ("path", "before", "after", "expected"),
    [
        ("a.py", 'def f():\n    """A."""\n    g()\n', 'def f():\n    """B."""\n    g()\n', True),
        ("a.py", "f(a, b)\n", "f(\n    a,\n    b,\n)  # why\n", True),
        ("a.py", "", "    # why\n", True),
        ("a.py", "    if x:\n", "    if x:  # why\n", True),
        ("a.ts", " * Adds the two.\n", " * Adds them both up.\n", True),
        ("a.ts", "  if (a) { // old\n", "  if (a) { // new\n", True),
        ("a.go", "\tx := 1\n", "\t// why\n\tx  :=  1\n", True),
        ("a.yml", "a: 1\n", "# why\na: 1\n", True),
        ("a.py", "", "", False),
        ("a.py", "    x = 1\n", "x = 1\n", False),
        ("a.py", "if a:\n  b\n  c\n", "if a:\n  b\nc\n", False),
        ("a.py", "x = (1,)\n", "x = (1)\n", False),
        ("a.py", 'x = "a # b"\n', 'x = "a # c"\n', False),
        ("a.py", '    "a"\n', '    "b"\n', False),
        ("a.py", "a()\n", "# a()\n", False),
        ("a.js", 'f("a  b", {\n', 'f("a b", {\n', False),
        ("a.js", "x = `a\n// b\n`\n", "x = `a\n// c\n`\n", False),
        ("a.tsx", "  see http://a.test\n", "  see http://b.test\n", False),
        ("a.c", "  * count;\n", "  * size;\n", False),
        ("a.rs", "fn f() -> u8 { g() }\n", "fn f() -> u8 { g(); }\n", False),
        ("a.go", "//go:build linux\n", "//go:build darwin\n", False),
        ("a.yml", "a:\n  b: 1\n", "a:\nb: 1\n", False),
        ("a.unknown", "# a\n", "# b\n", False),
    ],
)
def test_only_cosmetic(path, before, after, expected):
    assert only_cosmetic(path, before, after) is expected


def test_without_comments_keeps_strings_and_line_numbers():
    assert without_comments("a.js", '/* é\n b */\nf("//") // c\n') == '\n\nf("//") \n'
    assert without_comments("a.sh", 'echo "# a" $# # b\n') == 'echo "# a" $# \n'


def test_any_slice_of_any_source_is_read():
    chance = random.Random(1)
    for path, (text, _) in SOURCES.items():
        for _ in range(10):
            piece = text[chance.randrange(len(text)) :][: chance.randrange(120)]
            for each in definitions(path, piece):
                assert each.name in piece
                assert 1 <= each.first_line <= each.last_line
            same = compare(path, piece, piece)
            assert not (same.came or same.went or same.changed)
            assert without_comments(path, piece).count("\n") == piece.count("\n")


def test_shared_code_is_skipped_only_where_it_means_the_same():
    kept = "def kept():\n    return 1\n\n\n"
    method = "    def run(self):\n        return 2\n"
    before = f"{kept}class Old:\n{method}\n\n@slow\ndef marked():\n    pass\n"
    after = f"{kept}class New:\n{method}\n\n@fast\ndef marked():\n    pass\n"
    found = compare("a.py", before, after)
    assert [one.name for one in found.came] == ["New", "run"]
    assert [one.name for one in found.went] == ["Old", "run"]
    assert [one.name for one in found.changed] == ["marked"]
    assert found.nodes_came == {"decorator"}
