"""Walk a command line as the shell would, noting each simple command instead of running it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from sayso.model.shell import Output, Step, bare_name
from sayso.parsing.paths import resolve
from sayso.parsing.shell import heredocs, syntax
from sayso.parsing.shell.echoes import cannot_have_failed
from sayso.parsing.shell.flow import Flow, Graph
from sayso.parsing.shell.launchers import inner_powershell, inner_script, unwrap, written_by_sayso
from sayso.parsing.shell.notes import Noted, connect, redirect, show_held
from sayso.parsing.shell.reading import only_reads
from sayso.parsing.shell.redirects import read_redirects
from sayso.parsing.shell.simple import read_command
from sayso.parsing.shell.state import Shell
from sayso.parsing.shell.syntax import Chain, Pipeline, Unit
from sayso.parsing.shell.words import Word, Words

if TYPE_CHECKING:
    from tree_sitter import Node

# Beyond these limits a line counts as not understood.
_DEEPEST = 24
_MOST_COMMANDS = 4000
_MOST_ROUNDS = 64  # a longer `for` loop is read once, with its variable unknown
_GROUPS = frozenset({
    "compound_statement", "if_statement", "case_statement", "for_statement",
    "c_style_for_statement", "while_statement",
})  # fmt: skip
_DECLARATIONS = frozenset({"declaration_command", "variable_assignment", "variable_assignments"})


class _Scope(Struct, frozen=True):
    """What a command inherits from those around it."""

    source: heredocs.Source
    shell: Shell
    depth: int = 0
    launchers: tuple[str, ...] = ()
    tested: bool = False  # `set -e` does not apply
    background: bool = False
    piped_from: bool = False
    leaves: list[Flow] | None = None  # where `break` and `return` lead
    skips: list[Flow] | None = None  # where `continue` leads


class Walk:
    def __init__(self, output: str, trusting: bool) -> None:
        self.graph = Graph()
        self.noted: list[Noted] = []
        self.understood = True
        self._output = output
        self._trusting = trusting
        self._budget = _MOST_COMMANDS
        self._first = Flow()
        self._functions: dict[str, tuple[Node, heredocs.Source]] = {}
        self._held: dict[str, list[Noted]] = {}  # the steps whose output each `$(…)` holds

    def script(self, text: str, shell: Shell, outer: _Scope | None, flow: Flow) -> Flow:
        source = heredocs.extract(text.encode(errors="replace"))
        root, understood = syntax.tree(source.masked)
        scope = replace(outer, source=source, shell=shell) if outer else _Scope(source, shell)
        mark = len(self.noted)
        flow = self._block(root.children, scope, flow)
        show_held(self.noted[mark:], self._held)
        self.understood &= understood or only_reads(text, [n.step for n in self.noted[mark:]])
        return self.graph.merge(flow, *shell.exits)

    def powershell(self, text: str, shell: Shell, outer: _Scope | None, flow: Flow) -> Flow:
        from sayso.parsing.shell.powershell import Translation

        posix, mark = Translation(text, self._output), len(self.noted)
        flow = self.script(posix.text, shell, outer, flow)
        self.understood &= posix.understood
        for noted in self.noted[mark:]:
            noted.step = replace(noted.step, text=posix.originals.get(noted.step.text, text))
        return flow

    def _block(self, nodes: Iterable[Node], scope: _Scope, flow: Flow) -> Flow:
        for chain in syntax.chains(nodes):
            if chain.background:
                apart = replace(scope, shell=scope.shell.child(), background=True)
                flow = self.graph.merge(self._chain(chain, apart, flow), *apart.shell.exits)
                flow = Flow(self.graph.either(flow))
            else:
                flow = self._chain(chain, scope, flow)
        return flow

    def _subshell(self, nodes: Iterable[Node], scope: _Scope, flow: Flow) -> Flow:
        scope = replace(scope, shell=scope.shell.child(), depth=scope.depth + 1)
        return self.graph.merge(self._block(nodes, scope, flow), *scope.shell.exits)

    def _chain(self, chain: Chain, scope: _Scope, flow: Flow) -> Flow:
        for pipeline in chain.pipelines:
            tested = scope.tested or pipeline.negated or pipeline is not chain.pipelines[-1]
            passing = Flow()
            if pipeline.after == "&&":
                flow, passing = Flow(flow.good), Flow(bad=flow.bad)
            elif pipeline.after == "||":
                flow, passing = Flow(bad=flow.bad), Flow(flow.good)
            flow = self._pipeline(pipeline, replace(scope, tested=tested), flow)
            if pipeline.negated:
                flow = Flow(flow.bad, flow.good)
            # A group that failed where `set -e` did not apply does not end the shell either.
            grouped = len(pipeline.units) == 1 and pipeline.units[0].node.type in _GROUPS
            if scope.shell.errexit and not tested and not grouped:
                scope.shell.exits.append(Flow(bad=flow.bad))
                flow = Flow(flow.good)
            if pipeline.after:
                flow = self.graph.merge(flow, passing)
        return flow

    def _pipeline(self, pipeline: Pipeline, scope: _Scope, flow: Flow) -> Flow:
        if len(pipeline.units) == 1:
            self._first = self._unit(pipeline.units[0], scope, flow)
            return self._first
        start = self.graph.either(flow)
        failures, parts, ends = [], [], []
        for index, unit in enumerate(pipeline.units):
            shell, mark = scope.shell.child(), len(self.noted)
            inner = replace(scope, shell=shell, piped_from=scope.piped_from or index > 0)
            entry = Flow(start) if index == 0 else flow
            flow = self.graph.merge(self._unit(unit, inner, entry), *shell.exits)
            parts.append([noted for noted in self.noted[mark:] if not noted.captured])
            ends.append(flow)
            if scope.shell.pipefail:
                failures.append(Flow(bad=flow.bad))
                flow = Flow(flow.good)
                for noted in parts[-1][:1]:
                    noted.start = start  # all of them start, whichever fails
        connect(parts)
        self._first = ends[0]
        return self.graph.merge(flow, *failures)

    def _unit(self, unit: Unit, scope: _Scope, flow: Flow) -> Flow:
        self._budget -= 1
        if scope.depth > _DEEPEST or self._budget < 0:
            self.understood = False
            return self.graph.fork(self.graph.either(flow))
        node = unit.node
        if node.type == "function_definition":
            name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
            if name and body:
                key = scope.source.text[name.start_byte : name.end_byte].decode(errors="replace")
                self._functions[key] = body, scope.source
            return Flow(self.graph.either(flow))
        if node.type != "subshell" and node.type not in _GROUPS:
            return self._simple(unit, scope, flow)
        words = Words(scope.source.text, scope.shell.variables, lambda _: None)
        redirects = read_redirects(unit.redirects, words, scope.source)
        mark = len(self.noted)
        flow = self._compound(node, replace(scope, depth=scope.depth + 1), flow)
        redirect(self.noted[mark:], redirects)
        return flow

    def _compound(self, node: Node, scope: _Scope, flow: Flow) -> Flow:
        graph, children = self.graph, node.children
        if node.type == "subshell":
            return self._subshell(children, scope, flow)
        if node.type == "compound_statement":
            if children[0].type == "((":
                return graph.fork(graph.either(flow))
            return self._block(children, scope, flow)
        if node.type == "if_statement":
            return self._branches(children, scope, flow)
        if node.type == "case_statement":
            start = Flow(graph.either(flow))
            items = (item.children for item in children if item.type == "case_item")
            return graph.merge(start, *(self._block(item, scope, start) for item in items))
        return self._loop(node, scope, flow)

    def _branches(self, children: list[Node], scope: _Scope, flow: Flow) -> Flow:
        ends = []
        for clause in [children, *(c.children for c in children if c.type == "elif_clause")]:
            then = next((i for i, child in enumerate(clause) if child.type == "then"), 0)
            flow = self._block(clause[:then], replace(scope, tested=True), flow)
            ends.append(self._block(clause[then:], scope, Flow(flow.good)))
            flow = Flow(bad=flow.bad)
        otherwise = [c.children for c in children if c.type == "else_clause"]
        flow = self._block(otherwise[0], scope, flow) if otherwise else Flow(flow.bad)
        return self.graph.merge(flow, *ends)

    def _loop(self, node: Node, scope: _Scope, flow: Flow) -> Flow:
        graph = self.graph
        body, variable = node.child_by_field_name("body"), node.child_by_field_name("variable")
        flows = [flow]
        words = self._words(scope, flows)
        values = [w for n in node.children_by_field_name("value") for w in words.fields(n)]
        name = words.text(variable.start_byte, variable.end_byte) if variable else ""
        flow = flows[-1]
        if node.type == "while_statement":
            tests = [child for child in node.children if child != body]
            flow = self._block(tests, replace(scope, tested=True), flow)
        literal = 0 < len(values) <= _MOST_ROUNDS and not any(
            value.dynamic or "*" in value.text for value in values
        )
        leaves: list[Flow] = []
        if not literal:
            flow = Flow(graph.either(flow))
            leaves.append(graph.fork(flow.good))
            values = [Word(values[0].text if len(values) == 1 else f"${name}", True)]
        for value in values:
            skips: list[Flow] = []
            scope.shell.assign(name, value)
            inner = replace(scope, leaves=leaves, skips=skips)
            flow = graph.merge(self._block(body.children if body else (), inner, flow), *skips)
        return graph.merge(flow, *leaves)

    def _words(self, scope: _Scope, flows: list[Flow]) -> Words:
        """A reader whose substitutions run after the last of `flows`, and add their own."""

        def substitute(node: Node) -> Word | None:
            mark = len(self.noted)
            flows.append(self._subshell(node.children, replace(scope, piped_from=False), flows[-1]))
            inner = self.noted[mark:]
            if len(inner) == 1 and node.type == "command_substitution":
                word = scope.shell.printed_by(inner[0].step)
                if word and inner[0].step.program == "cat":
                    self.noted.pop()  # only a way to write a long argument
                    return word
            else:
                word = None
            spelt = scope.source.text[node.start_byte : node.end_byte].decode(errors="replace")
            self._held[spelt.lstrip()] = [noted for noted in inner if noted.step.shown]
            for noted in inner:
                noted.step, noted.captured = replace(noted.step, shown=False), True
            return word

        return Words(scope.source.text, scope.shell.variables, substitute)

    def _simple(self, unit: Unit, scope: _Scope, flow: Flow) -> Flow:
        node, shell, flows, first = unit.node, scope.shell, [flow], self._first
        words = self._words(scope, flows)
        if timed := next((part for part in node.children if part.type == "subshell"), None):
            return self._unit(Unit(timed, unit.redirects), scope, flow)  # as in `time (make)`
        fields, assigned, redirect_nodes = read_command(node, words)
        redirects = read_redirects(redirect_nodes + unit.redirects, words, scope.source)
        fields += redirects.words
        argv = [field.text for field in fields]
        settings = [f"{name}={word.text}" for name, word in assigned]
        if not argv or node.type in _DECLARATIONS:
            for key, word in assigned:
                shell.assign(key, word)
            if not argv and not redirects.outputs:
                return flows[-1] if len(flows) > 1 else Flow(self.graph.either(flow))
            argv, settings = (argv + settings) or [":"], []
        at, directory = unwrap(argv)
        launchers = (*scope.launchers, *settings, *argv[:at])
        if path := written_by_sayso(argv[at:]):
            argv[at:] = ["cat"]
            redirects = replace(redirects, outputs=(Output(path),), hidden=True)
        end = unit.redirects[-1].end_byte if unit.redirects else node.end_byte
        cut = bisect_left(scope.source.cuts, node.start_byte)
        step = Step(
            argv=tuple(argv[at:]),
            text=words.text(node.start_byte, min([end, *scope.source.cuts[cut : cut + 1]])).strip(),
            cwd=resolve(shell.cwd, directory) if directory else shell.cwd,
            launchers=launchers,
            stdin=redirects.stdin,
            outputs=redirects.outputs,
            piped_from=scope.piped_from,
            shown=not redirects.hidden,
            background=scope.background,
            dynamic=redirects.dynamic
            or any(field.dynamic for field in fields[at:])
            or any(bare_name(word) == "xargs" for word in launchers),
        )
        mark = len(self.noted)
        if inner := self._inner(step, scope, flows[-1]):
            redirect(self.noted[mark:], redirects)
            return inner
        start = self.graph.either(flows[-1])
        sure = self._trusting and cannot_have_failed(step, self._output)
        if step.program == "false":
            after = Flow(bad=self.graph.after(start))
        else:
            after = Flow(self.graph.after(start)) if sure else self.graph.fork(start)
        if jumped := self._jump(step, scope, flows[-1], start):
            return jumped
        self.noted.append(Noted(step, start, after, flow, first))
        shell.apply(step, self._output)
        if at and argv[0] == "exec":
            shell.exits.append(after)
            return Flow()
        return after

    def _inner(self, step: Step, scope: _Scope, flow: Flow) -> Flow | None:
        """Walk into a function, or a script that is given to a shell in place."""
        deeper = replace(scope, depth=scope.depth + 1, leaves=None, skips=None)
        if function := self._functions.get(step.argv[0]):
            returns: list[Flow] = []
            for number, argument in enumerate(step.argv[1:10], 1):
                scope.shell.assign(str(number), Word(argument, step.dynamic))
            inner = replace(deeper, source=function[1], leaves=returns)
            return self.graph.merge(self._unit(Unit(function[0], []), inner, flow), *returns)
        if step.argv[0] == "eval" and not step.dynamic:
            return self.script(" ".join(step.argv[1:]), scope.shell.child(), deeper, flow)
        if found := inner_script(step.argv, step.stdin):
            shell = Shell.at(step.cwd)
            shell.set_options(found[1][1:])
            inner = replace(deeper, launchers=(*step.launchers, *found[1]), tested=False)
            return self.script(found[0], shell, inner, flow)
        if found := inner_powershell(step.argv):
            inner = replace(deeper, launchers=(*step.launchers, *found[1]), tested=False)
            return self.powershell(found[0], Shell.at(step.cwd), inner, flow)
        return None

    def _jump(self, step: Step, scope: _Scope, before: Flow, start: int) -> Flow | None:
        """Follow `exit`, `return`, `break` or `continue`. They are not noted as steps."""
        name, code = step.argv[0], "".join(step.argv[1:2])
        if name not in ("exit", "return", "break", "continue"):
            return None
        target = {"exit": scope.shell.exits, "continue": scope.skips}.get(name, scope.leaves)
        if target is None:
            return self.graph.fork(start)
        if name in ("break", "continue") or code == "0":
            target.append(Flow(start))
        elif code.isdigit():
            target.append(Flow(bad=start))
        else:
            target.append(before if code in ("", "$?") else self.graph.fork(start))
        return Flow()
