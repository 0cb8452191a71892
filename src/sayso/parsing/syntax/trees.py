"""An outline from a syntax tree."""

from collections import Counter
from collections.abc import Hashable

from tree_sitter import Node

from sayso.model.lazy import regex
from sayso.parsing.syntax.languages import CALLS, NODE_WORDS, PARAMETER_LISTS, Language, text_of
from sayso.parsing.syntax.outline import Definition, Entry, Outline
from sayso.parsing.syntax.text import ASSERTION, TEST_MARK, TEST_NAME

_DEEPEST = 200
_SCOPES = {"class": "class", "type": "class", "module": "module"}
_NAMES = frozenset(
    {
        "constant",
        "destructor_name",
        "field_identifier",
        "identifier",
        "name",
        "namespace_identifier",
        "operator",
        "operator_name",
        "private_property_identifier",
        "property_identifier",
        "setter",
        "simple_identifier",
        "type_identifier",
    }
)
_NAME_HOLDERS = frozenset({"variable_declaration", "variable_name", "pattern", "user_type"})
_FUNCTION_VALUES = frozenset(
    {"arrow_function", "function_expression", "generator_function", "lambda", "func_literal"}
)
_BODIES = _FUNCTION_VALUES | {"do_block", "lambda_literal"}
_TEST_CALL = regex(r"[xf]?(?:(it|test|specify|scenario)|describe|context|suite)(?:\.|$)")
_TEST_MACROS = frozenset({"TEST", "TEST_F", "TEST_P", "TYPED_TEST"})


# A node, the definitions around it, and the kind of scope that it is in.
_Placed = tuple[Node, str, str]


class _Walk:
    """Down a tree, a level at a time."""

    def __init__(self, root: Node, language: Language) -> None:
        self.level: list[_Placed] = [(root, "", "module")]
        self._kinds = language.kinds
        self._telling = {*language.kinds, *NODE_WORDS, *PARAMETER_LISTS, *CALLS, *_BODIES}
        self._entries: list[tuple[int, Entry]] = []
        self._nodes: Counter[tuple[str, str]] = Counter()

    def descend(self) -> None:
        below = []
        for node, owner, inside in self.level:
            if node.type in self._telling:
                owner, inside = self._visit(node, owner, inside)
            for child in node.named_children:
                below.append((child, owner, inside))
        self.level = below

    def outline(self) -> Outline:
        in_order = sorted(self._entries, key=lambda found: found[0])
        return Outline(tuple(entry for _, entry in in_order), self._nodes)

    def _visit(self, node: Node, owner: str, inside: str) -> tuple[str, str]:
        """Note the node, and give the owner and scope of its children."""
        _count(node, self._nodes)
        kind = self._kinds.get(node.type)
        if kind == "extension":
            return f"{owner}/{_field(node, 'type')}:{_field(node, 'trait')}", "class"
        if kind and (found := _define(node, kind.rstrip("_"), inside)):
            kind, name = found
            if receiver := _field(node, "receiver"):
                owner += "/" + receiver.strip("()").rpartition(" ")[2].lstrip("*")
            whole = _with_decorators(node)
            lines = whole.start_point[0] + 1, whole.end_point[0] + bool(whole.end_point[1])
            entry = Entry(Definition(kind, name, *lines), owner, text_of(whole))
            self._entries.append((node.start_byte, entry))
            return f"{owner}/{name}", _SCOPES.get(kind, "function")
        return owner, "function" if node.type in _BODIES or node.type == "for_statement" else inside


def outline(root: Node, language: Language) -> Outline:
    walk = _Walk(root, language)
    for _ in range(_DEEPEST + 1):
        walk.descend()
    return walk.outline()


def differing(before: Node, after: Node, language: Language) -> tuple[Outline, Outline]:
    """The outlines of two versions, less the parts that they share, which is most of a file."""
    old, new = _Walk(before, language), _Walk(after, language)
    for _ in range(_DEEPEST + 1):
        if old.level and new.level:
            old_keys, new_keys = list(map(_key, old.level)), list(map(_key, new.level))
            old.level = _unshared(old.level, old_keys, Counter(new_keys))
            new.level = _unshared(new.level, new_keys, Counter(old_keys))
        old.descend()
        new.descend()
    return old.outline(), new.outline()


def _key(placed: _Placed) -> Hashable:
    node, owner, inside = placed
    whole = _with_decorators(node) if node.type.endswith("_definition") else node
    return owner, inside, node.type, whole.text


def _unshared(
    level: list[_Placed], keys: list[Hashable], others: Counter[Hashable]
) -> list[_Placed]:
    left = []
    for placed, key in zip(level, keys, strict=True):
        if others.get(key):
            others[key] -= 1
        else:
            left.append(placed)
    return left


def _field(node: Node, name: str) -> str:
    child = node.child_by_field_name(name)
    return text_of(child) if child else ""


def _with_decorators(node: Node) -> Node:
    parent = node.parent
    return parent if parent and parent.type == "decorated_definition" else node


def _count(node: Node, nodes: Counter[tuple[str, str]]) -> None:
    word = NODE_WORDS.get(node.type)
    if word in ("import", "comment", "assertion", "decorator", "parameter"):
        nodes[word, " ".join(text_of(node).split())] += 1
    elif word:
        nodes[word, ""] += 1
    elif node.type in PARAMETER_LISTS:
        for child in node.named_children:
            if child.type not in NODE_WORDS:
                nodes["parameter", text_of(child)] += 1
    elif node.type in CALLS:
        text = text_of(node)
        if ASSERTION.match(text):
            nodes["assertion", " ".join(text.split())] += 1
        elif text.startswith(("require(", "require ", "require_relative ")):
            nodes["import", text] += 1


def _define(node: Node, kind: str, inside: str) -> tuple[str, str] | None:
    """The kind and name of what `node` defines, if it does."""
    if kind == "call":
        return _test_call(node)
    if node.type.endswith("_specifier") and node.child_by_field_name("body") is None:
        return None  # `struct point p;` only uses the type
    name = _name(node)
    if not name:
        return None
    if kind == "variable":
        value = node.child_by_field_name("value") or node.child_by_field_name("right")
        declarator = node.child_by_field_name("declarator")
        if (value and value.type in _FUNCTION_VALUES) or (
            declarator and declarator.type == "function_declarator" and inside != "function"
        ):
            kind = "function"
        elif inside == "function" or _field(node, "value").startswith("require("):
            return None
        else:
            return "field" if inside == "class" and not name.isupper() else "constant", name
    if kind in ("function", "method"):
        if name in _TEST_MACROS:
            return "test", _field(node, "declarator").rstrip(") ").rpartition(",")[2].strip()
        if inside != "function" and (TEST_NAME.match(name) or _marked_as_test(node)):
            return "test", name
        if inside == "class":
            return "method", name
    return kind, name


def _name(node: Node) -> str:
    """Follow the fields that lead to a name: C wraps it in declarators, others in patterns."""
    for _ in range(8):
        if node.type in _NAMES:
            return text_of(node).strip("`")
        if node.type in ("attribute", "pattern_list", "call", "subscript", "element_reference"):
            return ""
        fields = ("name", "declarator", "left", "property")
        following = next(filter(None, map(node.child_by_field_name, fields)), None)
        if following is None and not node.type.endswith("_pattern"):
            wanted = _NAMES | _NAME_HOLDERS | {"function_declarator", "pointer_declarator"}
            following = next((c for c in node.named_children if c.type in wanted), None)
        if following is None:
            break
        node = following
    return ""


def _marked_as_test(node: Node) -> bool:
    marks = [c for c in node.named_children if c.type in ("modifiers", "attribute_list")]
    before = node.prev_named_sibling
    while before is not None and before.type == "attribute_item":
        marks.append(before)
        before = before.prev_named_sibling
    return any(TEST_MARK.search(text_of(mark)) for mark in marks)


def _test_call(node: Node) -> tuple[str, str] | None:
    callee = _field(node, "function") or _field(node, "method")
    match = _TEST_CALL.match(callee)
    arguments = node.child_by_field_name("arguments")
    if not match or not arguments or not arguments.named_children:
        return None
    if _field(node, "receiver") not in ("", "RSpec") or callee.startswith(
        ("test.step", "context.")
    ):
        return None
    title = text_of(arguments.named_children[0])
    if title[:1] not in ("'", '"', "`") or (parent := node.parent) is None:
        return None
    if parent.type == "call_expression":
        return None  # the table of `it.each`…`(…)`
    return "test" if match[1] and ".describe" not in callee else "suite", title[1:-1]
