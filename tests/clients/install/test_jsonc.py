import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.clients.install import jsonc

LAYOUTS = {
    "empty": "{}",
    "one line": '{"a":1}',
    "a comment after the last member": '{\n  "a": 1 // why\n}\n',
    "only a comment": "{\n  // nothing yet\n}\n",
    "a trailing comma": '{\n  "a": [1,],\n}\n',
    "a comma on the next line": '{\n  "a": 1 // why\n  ,\n}\n',
    "tabs and CRLF": '{\r\n\t"a": 1 // why\r\n}\r\n',
    "comments around": '/* { */\n{ "a": 1 /* }, */ }\n// end',
    "comment marks in strings": '{\n  "url": "http://a/*b*/", "c": "\\",}"\n}',
    "a key given twice": '{\n  "a": 1,\n  "a": 2\n}',
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_removing_undoes_adding_to_the_character(text):
    added = jsonc.add(text, (), "new", {"x": [1]})
    assert jsonc.load(added) == jsonc.load(text) | {"new": {"x": [1]}}
    assert jsonc.remove(added, ("new",)) == text


def test_an_addition_follows_the_layout_and_leaves_a_comment_on_its_line():
    added = jsonc.add('{\r\n\t"a": 1 // why\r\n}\r\n', (), "b", [2])
    assert added == '{\r\n\t"a": 1, // why\r\n\t"b": [\r\n\t\t2\r\n\t]\r\n}\r\n'


def test_a_removal_does_not_pull_the_rest_into_a_comment():
    assert jsonc.load(jsonc.remove('{"a": 1, // why\n"b": 2, "c": 3}', ("b",))) == {"a": 1, "c": 3}


VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"\\/*,]}é', max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=6,
)


@given(st.lists(VALUES, min_size=1, max_size=4), st.sampled_from([None, 0, 2, "\t"]), st.data())
def test_plain_json_stays_plain_json(items, indent, data):
    text = json.dumps({"list": items}, indent=indent, ensure_ascii=False)
    added = jsonc.add(text, ("list",), None, {"k": 1})
    assert json.loads(added) == {"list": [*items, {"k": 1}]}
    assert jsonc.remove(added, ("list", len(items))) == text
    gone = data.draw(st.integers(0, len(items) - 1))
    assert (
        json.loads(jsonc.remove(text, ("list", gone)))["list"] == items[:gone] + items[gone + 1 :]
    )
