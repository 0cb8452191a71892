"""An outline from a syntax tree."""

from collections import Counter

from tree_sitter import Node

from sayso.model.lazy import regex
from sayso.parsing.syntax.languages import CALLS, NODE_WORDS, PARAMETER_LISTS, Language, text_of
from sayso.parsing.syntax.outline import Definition, Entry, Outline
from sayso.parsing.syntax.text import ASSERTION, TEST_MARK, TEST_NAME

_DEEPEST = 200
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


def outline(root: Node, language: Language) -> Outline:
    entries: list[Entry] = []
    nodes: Counter[tuple[str, str]] = Counter()
    stack = [(root, "", "module", 0)]
    while stack:
        node, owner, inside, depth = stack.pop()
        _count(node, nodes)
        kind = language.kinds.get(node.type)
        if kind == "extension":
            owner, inside = f"{owner}/{_field(node, 'type')}:{_field(node, 'trait')}", "class"
        elif kind and (found := _define(node, kind.rstrip("_"), inside)):
            kind, name = found
            if receiver := _field(node, "receiver"):
                owner += "/" + receiver.strip("()").rpartition(" ")[2].lstrip("*")
            whole = _with_decorators(node)
            lines = whole.start_point[0] + 1, whole.end_point[0] + bool(whole.end_point[1])
            entries.append(Entry(Definition(kind, name, *lines), owner, text_of(whole)))
            owner = f"{owner}/{name}"
            inside = {"class": "class", "type": "class", "module": "module"}.get(kind, "function")
        elif node.type in _BODIES or node.type == "for_statement":
            inside = "function"
        if depth < _DEEPEST:
            stack += [(child, owner, inside, depth + 1) for child in reversed(node.named_children)]
    return Outline(tuple(entries), nodes)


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
