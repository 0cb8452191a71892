"""The grammars, and what their node types mean. A new language is one entry here."""

import posixpath
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module

import tree_sitter
from msgspec import Struct

# Error recovery on hostile text is slow, and so is any walk over a generated file.
LARGEST = 400_000


class Language(Struct, frozen=True):
    module: str
    suffixes: str
    kinds: Mapping[str, str]  # node type to kind of definition
    loader: str = "language"


def _kinds(**types: str) -> dict[str, str]:
    return {name: kind for kind, names in types.items() for name in names.split()}


# A "variable" is a function, constant or field, depending on its value and on where it stands.
_SCRIPT = _kinds(
    function="function_declaration generator_function_declaration function_signature",
    method="method_definition method_signature abstract_method_signature",
    class_="class_declaration abstract_class_declaration",
    type="interface_declaration type_alias_declaration enum_declaration",
    field="property_signature enum_assignment",
    variable="variable_declarator field_definition public_field_definition",
    module="internal_module",
    call="call_expression",
)
_C = _kinds(
    function="function_definition preproc_function_def",
    class_="class_specifier",
    type="struct_specifier union_specifier enum_specifier type_definition alias_declaration",
    constant="preproc_def enumerator",
    variable="declaration field_declaration",
    module="namespace_definition",
)
_PYTHON = _kinds(
    function="function_definition",
    class_="class_definition",
    type="type_alias_statement",
    variable="assignment",
)
_GO = _kinds(
    function="function_declaration",
    method="method_declaration method_elem",
    type="type_spec type_alias",
    field="field_declaration",
    variable="const_spec var_spec",
)
_RUST = _kinds(
    function="function_item function_signature_item macro_definition",
    type="struct_item enum_item union_item trait_item type_item",
    constant="const_item static_item",
    field="field_declaration enum_variant",
    module="mod_item",
    extension="impl_item",
)
_JAVA = _kinds(
    method="method_declaration constructor_declaration",
    class_="class_declaration record_declaration",
    type="interface_declaration enum_declaration annotation_type_declaration struct_declaration"
    " delegate_declaration",
    field="property_declaration enum_constant enum_member_declaration",
    function="local_function_statement",
    variable="variable_declarator",
)
_RUBY = _kinds(
    function="method singleton_method",
    class_="class",
    module="module",
    variable="assignment",
    call="call",
)
_PHP = _kinds(
    function="function_definition",
    method="method_declaration",
    class_="class_declaration",
    type="interface_declaration trait_declaration enum_declaration",
    constant="const_element",
    field="property_element enum_case",
    call="function_call_expression",
)
_KOTLIN = _kinds(
    function="function_declaration",
    class_="class_declaration object_declaration",
    type="type_alias",
    field="enum_entry class_parameter",
    variable="property_declaration",
)
_SWIFT = _kinds(
    function="function_declaration protocol_function_declaration",
    class_="class_declaration",
    type="protocol_declaration typealias_declaration",
    field="enum_entry",
    variable="property_declaration",
)

LANGUAGES = (
    Language("python", ".py .pyi", _PYTHON),
    Language("javascript", ".js .jsx .mjs .cjs", _SCRIPT),
    Language("typescript", ".ts .mts .cts", _SCRIPT, "language_typescript"),
    Language("typescript", ".tsx", _SCRIPT, "language_tsx"),
    Language("go", ".go", _GO),
    Language("rust", ".rs", _RUST),
    Language("java", ".java", _JAVA),
    Language("ruby", ".rb .rake .gemspec", _RUBY),
    Language("c", ".c", _C),
    Language("cpp", ".h .cc .cpp .cxx .hh .hpp .hxx", _C),
    Language("c_sharp", ".cs", _JAVA),
    Language("php", ".php", _PHP, "language_php"),
    Language("kotlin", ".kt .kts", _KOTLIN),
    Language("swift", ".swift", _SWIFT),
)
_BY_SUFFIX = {suffix: each for each in LANGUAGES for suffix in each.suffixes.split()}

# The grammars mostly agree on these names, so one table serves them all.
NODE_WORDS = {
    name: word
    for word, names in {
        "import": "import_statement import_from_statement import_spec import_declaration import"
        " use_declaration using_directive preproc_include namespace_use_declaration",
        "try block": "try_statement try_with_resources_statement rescue catch_block",
        "condition": "if_statement if_expression elif_clause if unless elsif if_modifier"
        " unless_modifier guard_statement conditional_expression ternary_expression"
        " switch_statement switch_expression expression_switch_statement match_statement"
        " match_expression when_expression case",
        "loop": "for_statement for_in_statement enhanced_for_statement foreach_statement"
        " for_range_loop while_statement do_while_statement for_expression while_expression"
        " loop_expression for while until",
        "assertion": "assert_statement",
        "raise": "raise_statement throw_statement throw_expression",
        "return": "return_statement return_expression",
        "decorator": "decorator annotation marker_annotation attribute_item",
        "parameter": "parameter class_parameter",
        "comment": "comment line_comment block_comment multiline_comment",
    }.items()
    for name in names.split()
}
PARAMETER_LISTS = frozenset(
    {"parameters", "formal_parameters", "parameter_list", "method_parameters"}
)
CALLS = frozenset(
    {
        "call",
        "call_expression",
        "function_call_expression",
        "invocation_expression",
        "macro_invocation",
        "member_call_expression",
        "method_invocation",
    }
)


def suffix(path: str) -> str:
    """The ending in lower case, or the whole name of a file such as `Makefile`."""
    name = posixpath.basename(path.replace("\\", "/")).lower()
    return posixpath.splitext(name)[1] or name


def language_of(path: str) -> Language | None:
    return _BY_SUFFIX.get(suffix(path))


@cache
def _grammar(module: str, loader: str) -> tree_sitter.Language:
    return tree_sitter.Language(getattr(import_module(f"tree_sitter_{module}"), loader)())


@lru_cache(maxsize=8)
def parse(path: str, text: str) -> tree_sitter.Node | None:
    """The root of the syntax tree, or None where no grammar serves."""
    language = language_of(path)
    if language is None or len(text) > LARGEST:
        return None
    loader = language.loader
    if language.module == "php" and "<?" not in text:
        loader = "language_php_only"
    parser = tree_sitter.Parser(_grammar(language.module, loader))
    # Some grammars need the last line ended.
    return parser.parse(text.encode(errors="replace") + b"\n").root_node


def text_of(node: tree_sitter.Node) -> str:
    return (node.text or b"").decode(errors="replace")
