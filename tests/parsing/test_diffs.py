from sayso.parsing.diffs import read_diff

DIFF = r"""some other output
diff --git a/my file.sql b/my file.sql
--- a/my file.sql
+++ b/my file.sql
@@ -1,2 +1,2 @@
 select 1;
--- old
+++ new
diff --git a/old.py b/new name.py
similarity index 100%
rename from old.py
rename to new name.py
diff --git "a/caf\303\251.png" "b/caf\303\251.png"
new file mode 100644
Binary files /dev/null and "b/caf\303\251.png" differ
diff --git a/gone.py b/gone.py
deleted file mode 100644
--- a/gone.py
+++ /dev/null
@@ -1 +0,0 @@
-x = 1
- a bullet printed afterwards
"""


def test_names_actions_and_lines():
    assert [(d.action, d.old_path, d.path, d.added, d.removed) for d in read_diff(DIFF)] == [
        ("modified", "my file.sql", "my file.sql", "++ new\n", "-- old\n"),
        ("moved", "old.py", "new name.py", "", ""),
        ("created", "café.png", "café.png", "", ""),
        ("deleted", "gone.py", "gone.py", "", "x = 1\n"),
    ]
    assert [d.binary for d in read_diff(DIFF)] == [False, False, True, False]


def test_a_cut_hunk_gives_what_it_has():
    (diff,) = read_diff("--- a.py\t2024\n+++ a.py\t2024\n@@ -1,9 +1,9 @@\n-a\n+b\n[cut]\n")
    assert (diff.path, diff.added, diff.removed, diff.cut) == ("a.py", "b\n", "a\n", True)


def test_a_diff_may_end_anywhere():
    for end in range(len(DIFF)):
        assert all(diff.path for diff in read_diff(DIFF[:end]))
