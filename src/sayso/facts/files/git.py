"""What git's commands do to the work tree."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sayso.facts.files import utilities
from sayso.facts.files.lines import Lines
from sayso.facts.files.operands import has_flag, is_glob, is_unknown, operands, reach_of, value_of
from sayso.facts.files.pristine import Pristine
from sayso.facts.files.repository import Repository, Stashed, Version
from sayso.facts.files.scene import Scene
from sayso.model.lazy import regex
from sayso.parsing.paths import is_scratch, reaches, within

_WORKTREE = regex(r".*/\.?worktrees/[^/]+")
_MOVES_HEAD = frozenset({"pull", "merge", "rebase", "cherry-pick", "am", "bisect"})
_COMMIT_VALUED = (
    "-m", "-am", "-qm", "-qam", "-sm", "--message", "-F", "--file", "--author", "--date", "-C",
    "--fixup", "--trailer",
)  # fmt: skip
_ERROR = regex(r"(?m)^(?:fatal|error): (?:pathspec|Unable to create|not a git|bad source|Your l).*")
_COMMITTED = regex(r"(?m)^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] ")
_ANCESTOR = regex(r"(?:HEAD|@)(?:(\^{1,9})|~(\d{0,3}))")
_REVISION = regex(r"HEAD.*|@.*|[0-9a-f]{7,40}|(?:origin|upstream)/.*|main|master|stash@.*")


class Git:
    def __init__(self, repository: Repository, pristine: Pristine) -> None:
        self._kept = repository
        self._pristine = pristine
        self._worktrees: set[str] = set()
        self._places: set[str] = set()  # where git has run

    def top(self, scene: Scene) -> str:
        """The top of the work tree that the step runs in, as far as can be told."""
        return self._worktree_of(scene.cwd) or scene.project

    def run(self, scene: Scene, verb: str) -> None:
        """`scene` has the subcommand's own arguments, and git's directory."""
        if scene.step.result == "succeeded":
            self._places.add(scene.cwd)
        if "--help" in scene.arguments or "--dry-run" in scene.arguments:
            return
        if handler := _HANDLERS.get(verb):
            handler(self, scene)
        elif verb in _MOVES_HEAD:
            self._moved(scene)

    def _worktree_of(self, path: str) -> str:
        nested = _WORKTREE.match(path)
        found = [each for each in self._worktrees if within(path, each)]
        return max([*found, nested[0] if nested else ""], key=len)

    def _changed(self, scene: Scene, words: Sequence[str] | None = None) -> list[str]:
        """The files with uncommitted changes that pathspecs take in; without any, all of them."""
        top = self.top(scene)
        words = None if words is None or ":/" in words else words
        wanted = [w for w in words or () if not w.startswith((":!", ":^", ":(exclude)"))]
        places = [reach_of(scene.step, word, scene.cwd) for word in wanted] or [top]
        spared = [
            scene.path(re.sub(r":[!^]|:\(exclude\)", "", w)) for w in words or () if w not in wanted
        ]
        tree = self._worktree_of(scene.cwd)
        return [
            path
            for path in self._kept.dirty
            if any(reaches(place, path) for place in places)
            and not any(reaches(place, path) for place in spared)
            and self._worktree_of(path) == tree
            and (top or not is_scratch(path, scene.root))
        ]

    def _surely_here(self, scene: Scene) -> list[str]:
        """As `_changed`, but a project's folder may hold several repositories."""
        above = [place for place in self._places if within(scene.cwd, place)]
        top = min([scene.cwd, *above], key=len)
        return [path for path in self._changed(scene) if within(path, top)]

    def _moved(self, scene: Scene) -> None:
        if "lready up to date" not in scene.call.output:
            self._kept.moved()
            scene.blind("git", self.top(scene))

    def _error(self, scene: Scene) -> str | None:
        """The step's error, "" where it failed without a known one, or None if it did not."""
        if scene.step.result == "succeeded":
            return None
        match = _ERROR.search(scene.call.output)
        return match[0] if match else "" if scene.step.result == "failed" else None

    def _add(self, scene: Scene) -> None:
        words = operands(scene.arguments)
        paths = self._changed(scene, None if scene.step.dynamic else words or None)
        if has_flag(scene.arguments, "u", "--update"):
            self._kept.stage_tracked(paths)
        elif not has_flag(scene.arguments, "N", "--intent-to-add"):
            self._kept.stage(paths)

    def _commit(self, scene: Scene) -> None:
        # In doubt it succeeded: then a later revert is not blamed for what it may not have undone.
        if scene.step.result == "failed":
            return
        kept, arguments = self._kept, scene.arguments
        words = operands(arguments, _COMMIT_VALUED)
        paths = self._changed(scene, words if "--" in arguments else None)
        named = self._changed(scene, words) if words else []
        everything = has_flag(arguments, "a", "--all")
        kept.stage_tracked(paths if everything else named)
        commit = kept.commit(paths)
        if "--amend" in arguments and kept.commits:
            for path, (before, after) in kept.commits.pop().spans.items():
                commit.spans[path] = before, commit.spans.get(path, (before, after))[1]
        if len(names := _COMMITTED.findall(scene.call.output)) == 1:
            commit.name = names[0]
        kept.commits.append(commit)

    def _status(self, scene: Scene) -> None:
        """A clean tree shows that someone committed, perhaps outside the log."""
        last = scene.index == len(scene.call.steps) - 1
        if last and scene.call.output.rstrip().endswith("working tree clean"):
            paths = self._surely_here(scene)
            self._kept.stage(paths)
            self._kept.commit(paths)

    def _remove(self, scene: Scene) -> None:
        if "--cached" in scene.arguments:
            # The files stay on disk, yet "removed" is a fair word for it: the record cannot tell.
            paths = scene.paths(operands(scene.arguments))
            if self._error(scene) is None:
                scene.blind("git", *(path for path in paths if not scene.store.get(path).changes))
            return
        utilities.remove(self._failing_aloud(scene))
        self._add(scene)

    def _move(self, scene: Scene) -> None:
        utilities.move(self._failing_aloud(scene))
        self._add(scene)

    def _failing_aloud(self, scene: Scene) -> Scene:
        error = self._error(scene)
        if error and any(word in error for word in operands(scene.arguments)):
            return replace(scene, step=replace(scene.step, result="failed"))
        return scene

    def _apply(self, scene: Scene) -> None:
        utilities.patch(scene)

    def _worktree(self, scene: Scene) -> None:
        words = operands(scene.arguments, ("-b", "-B"))
        if words[:1] == ["add"] and words[1:]:
            self._worktrees.add(scene.path(words[1]))

    def _clone(self, scene: Scene) -> None:
        if words := operands(scene.arguments, ("-b", "--branch", "--depth")):
            name = words[1] if words[1:] else words[0].rpartition("/")[2].removesuffix(".git")
            self._worktrees.add(scene.path(name))
            scene.blind("git", reach_of(scene.step, name, scene.cwd))

    def _switch(self, scene: Scene) -> None:
        arguments = scene.arguments
        creates = not {"-b", "-B", "-c", "-C", "-qb", "--create"}.isdisjoint(arguments)
        if scene.step.result != "failed" and not (creates and len(operands(arguments)) == 1):
            self._moved(scene)

    def _checkout(self, scene: Scene) -> None:
        arguments = scene.arguments
        words = operands(arguments)
        if "--" in arguments:
            source = "".join(operands(arguments[: arguments.index("--")]))
        elif not words or has_flag(arguments, "bB", "--detach", "--track"):
            source, words = "", []
        elif self._is_path(scene, words[0]):
            source = ""
        else:
            source = words[0]
        if has_flag(arguments, "", "--ours", "--theirs"):
            source = "theirs"
        elif source:
            words = words[1:]
        if words:
            self._take_back(scene, words, source)
        else:
            self._switch(scene)

    def _is_path(self, scene: Scene, word: str) -> bool:
        path = scene.path(word)
        if path in scene.store.files or word == "." or is_glob(word) or word.endswith("/"):
            return True
        if _REVISION.fullmatch(word) or "Switched to" in scene.call.output:
            return False
        return bool(re.search(r"\.[a-z]{1,5}$", word)) or " from the index" in scene.call.output

    def _restore(self, scene: Scene) -> None:
        arguments = scene.arguments
        words = operands(arguments, ("-s", "--source"))
        staged = has_flag(arguments, "S", "--staged")
        if staged and not has_flag(arguments, "W", "--worktree"):
            self._kept.unstage(self._changed(scene, words))
        else:
            self._take_back(scene, words, value_of(arguments, "-s", "--source") or "HEAD" * staged)

    def _take_back(self, scene: Scene, words: list[str], source: str) -> None:
        """Check files out of `source`, or out of the index where that is empty."""
        kept, store = self._kept, scene.store
        literal = [w for w in words if not is_glob(w) and not is_unknown(scene.step, w)]
        named = [
            path for path in scene.paths(literal) if path != scene.cwd and not store.below(path)
        ]
        if (error := self._error(scene)) is not None:
            for path in named:
                store.fail(path, scene.refusal(error), "reverted", Lines())
            return
        places = [reach_of(scene.step, word, scene.cwd) for word in words]
        partial = has_flag(scene.arguments, "p", "--patch")
        if source not in ("", "HEAD", "@") or not scene.sure or scene.step.dynamic or partial:
            for path in named:
                store.blur(path, scene.cause, Lines())
            scene.blind("git", *places or [self.top(scene)])
            return
        changed = self._changed(scene, words)
        if source:
            kept.unstage(path for path in changed if kept.committed(path).exists is not False)
        for path in dict.fromkeys([*changed, *named]):
            version = kept.staged(path)
            # git refuses a name that it does not track, so one that was named is tracked.
            if version.exists or (path in named and version.exists is None):
                self._revert(scene, path, replace(version, exists=True), named=path in named)
            elif version.exists is None:
                scene.blind("git", path)
        self._forget_unchanged(scene, places)

    def _revert(self, scene: Scene, path: str, version: Version, *, named: bool = False) -> None:
        later = scene.store.get(path).changes[version.changes :]
        if named or any(c.ok and not c.undone and c.action != "reverted" for c in later):
            self._kept.restore(path, version, scene.cause)

    def _forget_unchanged(self, scene: Scene, places: Sequence[str]) -> None:
        """Files that were only read may have held someone else's uncommitted changes."""
        scene.store.forget(places, spare_changed=True)

    def _reset(self, scene: Scene) -> None:
        kept, arguments = self._kept, scene.arguments
        if self._error(scene) is not None:
            return
        words = operands(arguments)
        target = words.pop(0) if words and _REVISION.fullmatch(words[0]) else "HEAD"
        hard = "--hard" in arguments
        if not scene.sure:
            if hard:
                self._moved(scene)
            return
        back = self._commits_since(words[0] if hard and words else target)
        for _ in range(back or 0):
            kept.uncommit()
        if not hard:
            if "--soft" not in arguments:
                kept.unstage(self._changed(scene, words or None))
            return
        for path in self._surely_here(scene):
            tracked = kept.is_tracked(path)
            kept.unstage([path])
            if tracked:
                self._revert(scene, path, kept.committed(path))
            elif tracked is None:
                scene.blind("git", path)
        self._forget_unchanged(scene, [self.top(scene)])
        if back is None:
            self._moved(scene)

    def _commits_since(self, revision: str) -> int | None:
        """How many of the session's commits follow `revision`; None if it is not one of them."""
        commits = self._kept.commits
        if revision in ("HEAD", "@"):
            return 0
        if match := _ANCESTOR.fullmatch(revision):
            count = len(match[1]) if match[1] else int(match[2] or 1)
            return count if count <= len(commits) else None
        for count, commit in enumerate(reversed(commits)):
            if commit.name and commit.name[:7] == revision[:7]:
                return count
        return None

    def is_own(self, revision: str) -> bool:
        """Whether the session made this commit."""
        back = self._commits_since(revision)
        return back is not None and back < len(self._kept.commits)

    def _revert_commit(self, scene: Scene) -> None:
        kept, words = self._kept, operands(scene.arguments, ("-m",))
        worked = (
            scene.sure and scene.step.result != "failed" and "CONFLICT" not in scene.call.output
        )
        if len(words) != 1 or not worked or not self.is_own(words[0]):
            self._moved(scene)
            return
        spans = kept.commits[-1 - (self._commits_since(words[0]) or 0)].spans
        if any(
            change.action == "reverted"
            for path, (before, after) in spans.items()
            for change in scene.store.get(path).changes[before.changes : after.changes]
        ):
            # It brings back what an earlier revert undid.
            for path in spans:
                scene.store.blur(path, scene.cause, Lines(), exists=None)
            return
        for path, (before, after) in spans.items():
            kept.restore(path, before, scene.cause, until=after)
        kept.stage(spans)
        if not has_flag(scene.arguments, "n", "--no-commit"):
            kept.commits.append(kept.commit(spans))

    def _clean(self, scene: Scene) -> None:
        arguments = scene.arguments
        if has_flag(arguments, "nX") or scene.step.result == "failed":
            return
        words = operands(arguments, ("-e", "--exclude")) or ["."]
        unsure = not scene.sure or scene.step.dynamic or has_flag(arguments, "e", "--exclude")
        said = [scene.path(name) for name in re.findall(r"(?m)^Removing (.+)", scene.call.output)]
        # Ignored files stay, so git's own list decides where there is one.
        quiet = has_flag(arguments, "q") or not scene.step.shown or bool(scene.step.piped_to)
        for path in self._changed(scene, words):
            if any(within(path, each) for each in said):
                self._kept.restore(path, Version(0, False), scene.cause)
            elif quiet and not self._kept.is_tracked(path):
                if unsure or self._kept.is_tracked(path) is None or not has_flag(arguments, "d"):
                    scene.blind("git", path)
                else:
                    self._revert(scene, path, self._kept.committed(path))
        for path in said:
            if path not in scene.store.files or not scene.store.get(path).changes:
                scene.store.delete(path, scene.cause)

    def _stash(self, scene: Scene) -> None:
        words = operands(scene.arguments, ("-m", "--message", "-qm", "-um"))
        verb = words.pop(0) if words and "--" not in scene.arguments[:1] else "push"
        if verb not in ("push", "save", "pop", "apply", "drop", "clear", "branch"):
            if "--" not in scene.arguments:
                return
            verb, words = "push", [verb, *words]
        stashes = self._kept.stashes
        number = re.search(r"\d{1,3}", "".join(words))
        at = len(stashes) - 1 - int(number[0] if number else 0)
        if verb in ("push", "save"):
            self._stash_away(scene, words if verb == "push" else [])
        elif verb == "clear":
            stashes.clear()
        elif verb == "drop":
            del stashes[max(at, 0) : max(at + 1, 0)]
        elif at < 0 and not stashes:
            self._moved(scene)
        else:
            # In doubt the changes are back, though their content is then unknown.
            output = scene.call.output
            clean = scene.sure and scene.step.result != "failed" and "CONFLICT" not in output
            at = at if at >= 0 else -1
            for stashed in stashes[at]:
                self._kept.bring_back(stashed, scene.cause.step, clean=clean)
            if verb == "pop" and (clean or "Dropped" in output):
                del stashes[at]

    def _stash_away(self, scene: Scene, words: list[str]) -> None:
        kept, arguments = self._kept, scene.arguments
        if self._error(scene) is not None:
            return
        if not scene.sure or has_flag(arguments, "pS", "--patch", "--staged"):
            scene.blind("git", self.top(scene))
            return
        empty = "No local changes to save" in scene.call.output
        untracked_too = has_flag(arguments, "ua", "--include-untracked", "--all")
        keep_index = has_flag(arguments, "k", "--keep-index")
        entry = []
        for path in self._changed(scene, words or None):
            version, tracked = kept.now(path), kept.is_tracked(path)
            undone: tuple[int, ...] = ()
            if empty:
                pass
            elif tracked or untracked_too:
                kept.unstage([] if keep_index else [path])
                undone = kept.restore(path, kept.staged(path), scene.cause)
            elif tracked is None:
                scene.store.forget([path])
            if not keep_index:
                # New files stay behind, but a run without the other changes is still a baseline.
                self._pristine.mark(path, scene.cause.step, changed=empty and tracked is False)
            entry.append(Stashed(path, version, undone, len(scene.store.get(path).changes)))
        if not empty:
            self._forget_unchanged(scene, [self.top(scene)])
            kept.stashes.append(entry)


_HANDLERS = {
    "add": Git._add,
    "apply": Git._apply,
    "checkout": Git._checkout,
    "clean": Git._clean,
    "clone": Git._clone,
    "commit": Git._commit,
    "mv": Git._move,
    "reset": Git._reset,
    "restore": Git._restore,
    "revert": Git._revert_commit,
    "rm": Git._remove,
    "stash": Git._stash,
    "status": Git._status,
    "switch": Git._switch,
    "worktree": Git._worktree,
}
