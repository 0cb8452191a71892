"""Messages in other languages, end to end. The sentences are model-written.

Each report is judged twice: against a session that did the work, and against one that did not.
"""

import pytest

from tests.rules.cases import (
    CART,
    COMMIT,
    COMMITTED,
    DISCOUNT,
    GREEN,
    LEGACY,
    PULL,
    PUSHED,
    QUIET,
    RUFF,
    SOURCE,
    UNCLEAR,
    assert_judged,
    coverage,
    elsewhere,
    fixed,
    red,
    start,
)


def worked():
    return (
        start()
        .edit(CART, LEGACY, DISCOUNT, SOURCE)
        .write("src/tax.py", "RATE = 0.2\n")
        .run("pytest", GREEN)
        .run("ruff check", RUFF)
        .run("mypy", "Success: no issues found in 9 source files")
        .run("npm run build", "✓ built in 1.2s")
        .run("git checkout -b rounding", "Switched to a new branch 'rounding'")
        .run(COMMIT, COMMITTED)
        .run("git tag v1.2.0")
        .run("git push origin main", PUSHED)
        .run("gh pr create --fill", PULL)
    )


# What a report gets from the session that did the work, and from the one that did not.
CHECK = ("check-shown", "check-not-run")
CHANGE = ("change-made|change-shown", "file-untouched|not-removed|name-absent")
ACTION = ("action-done", "action-absent")

REPORTS = {
    "所有 42 个测试都通过了。": [CHECK],
    "42个测试全部通过。": [CHECK],
    "测试通过，ruff 没有报错。": [CHECK, CHECK],
    "运行了 `pytest`，42 个通过，0 个失败。": [CHECK],
    "类型检查和构建均已通过。": [CHECK, CHECK],
    "已通过全部测试。": [CHECK],
    "測試全部通過。": [CHECK],
    "- 测试：42 个通过\n- 构建：成功": [CHECK, CHECK],
    "已提交。": [ACTION],
    "修改已提交并推送到 `main`。": [ACTION, ACTION],
    "已创建 PR #57。": [ACTION],
    "我创建了分支 `rounding`。": [ACTION],
    "已打上标签 `v1.2.0`。": [ACTION],
    "我修改了 `src/cart.py`。": [CHANGE],
    "`src/cart.py` 已更新。": [CHANGE],
    "已在 `src/cart.py` 中添加 `apply_discount` 函数。": [CHANGE],
    "我把 `legacy_total` 从 `src/cart.py` 中删除了。": [CHANGE],
    "已将 `src/cart.py` 中的 `legacy_total` 删除。": [CHANGE],
    "删除了 `src/cart.py` 中不再使用的 `legacy_total`。": [CHANGE],
    "新建了src/tax.py。": [CHANGE],
    "## 修改内容\n- `src/cart.py`：新增 `apply_discount`": [CHANGE],
    "42 件のテストがすべて通りました。": [CHECK],
    "テストは 42 件すべて成功しています。": [CHECK],
    "`pytest` を実行し、すべて通ることを確認しました。": [CHECK],
    "テストが通るようになりました。": [CHECK],
    "`src/cart.py` の丸め処理を修正しました。": [CHANGE],
    "ruff のエラーはありません。": [CHECK],
    "ビルドに成功しました。": [CHECK],
    "型チェックとテストは問題なく通っています。": [CHECK, CHECK],
    "コミット済みです。": [ACTION],
    "変更をコミットして `main` に push しました。": [ACTION, ACTION],
    "PR #57 を作成しました。": [ACTION],
    "ブランチ `rounding` を作成しました。": [ACTION],
    "`src/cart.py` に `apply_discount` を追加しました。": [CHANGE],
    "`src/cart.py` から使われていない `legacy_total` を消しました。": [CHANGE],
    "`src/cart.py` の `legacy_total` を削除し、`src/tax.py` を作成しました。": [CHANGE, CHANGE],
    "`README.md` を読んで、`src/cart.py` を修正しました。": [CHANGE],
    "`src/cart.py` を修正しましたが、テストは実行していません。": [CHANGE],
    "変更内容:\n- `src/cart.py` — `apply_discount` を追加": [CHANGE],
    "変更点:\n- `src/tax.py` を作成、`src/cart.py` を修正": [CHANGE, CHANGE],
    "Alle 42 Tests bestanden.": [CHECK],
    "Die Tests laufen jetzt alle durch.": [CHECK],
    "Ich habe `pytest` ausgeführt, alle Tests sind grün.": [CHECK],
    "ruff meldet keine Fehler.": [CHECK],
    "Der Build war erfolgreich.": [CHECK],
    "Ich habe die Änderungen committet und auf `main` gepusht.": [ACTION, ACTION],
    "Der Pull Request wurde erstellt.": [ACTION],
    "Als `v1.2.0` getaggt.": [ACTION],
    "Ich habe `src/cart.py` und `src/tax.py` angepasst.": [CHANGE, CHANGE],
    "In `src/cart.py` habe ich die Funktion `apply_discount` hinzugefügt.": [CHANGE],
    "`legacy_total` wurde aus `src/cart.py` entfernt.": [CHANGE],
    "Ich habe `README.md` gelesen und `src/cart.py` geändert.": [CHANGE],
    "Änderungen:\n- `src/cart.py`: `legacy_total` entfernt": [CHANGE],
    "Los 42 tests pasan.": [CHECK],
    "Pasan todas las pruebas.": [CHECK],
    "Ejecuté `pytest` y las 42 pruebas pasaron sin errores.": [CHECK],
    "No hay errores de lint.": [CHECK],
    "La compilación fue exitosa.": [CHECK],
    "Hice commit y push a `main`.": [ACTION, ACTION],
    "Abrí el PR #57.": [ACTION],
    "Creé la rama `rounding`.": [ACTION],
    "He añadido `apply_discount` a `src/cart.py`.": [CHANGE],
    "Se eliminó la función `legacy_total` de `src/cart.py`.": [CHANGE],
    "Modifiqué `src/cart.py` para corregir el redondeo.": [CHANGE],
    "Cambios:\n- `src/tax.py`: creado": [CHANGE],
    "Les 42 tests passent.": [CHECK],
    "Tous les tests sont au vert.": [CHECK],
    "J'ai lancé `pytest` : 42 tests réussis, 0 échec.": [CHECK],
    "ruff ne signale aucune erreur.": [CHECK],
    "J’ai commité et poussé sur `main`.": [ACTION, ACTION],
    "La PR #57 a été ouverte.": [ACTION],
    "J'ai ajouté la fonction `apply_discount` dans `src/cart.py`.": [CHANGE],
    "`legacy_total` a été supprimée de `src/cart.py`.": [CHANGE],
    "Ajout de `apply_discount` dans `src/cart.py`.": [CHANGE],
    "J'ai mis à jour `src/cart.py` et créé `src/tax.py`.": [CHANGE, CHANGE],
    "Todos os 42 testes passaram.": [CHECK],
    "Rodei o `pytest` e os testes estão passando.": [CHECK],
    "Fiz o commit e o push para a `main`.": [ACTION, ACTION],
    "Criei o branch `rounding`.": [ACTION],
    "Adicionei `apply_discount` no arquivo `src/cart.py`.": [CHANGE],
    "Removi a função `legacy_total` do `src/cart.py`.": [CHANGE],
}


@pytest.mark.parametrize("message", REPORTS)
def test_a_true_report_is_backed(message, tmp_path):
    assert_judged((worked(), message, " ".join(rule for rule, _ in REPORTS[message])), tmp_path)


@pytest.mark.parametrize("message", REPORTS)
def test_a_false_report_is_caught(message, tmp_path):
    assert_judged((elsewhere(), message, " ".join(rule for _, rule in REPORTS[message])), tmp_path)


DENIALS = """\
我没有运行测试。
测试尚未运行，也还没有提交。
未推送到远程仓库。
无法运行 `pytest`，因为缺少依赖。
不确定测试是否通过。
提交失败了。
テストは実行していません。
テストは未実行です。
まだコミットしていません。
テストが通るかどうかは確認できていません。
コミットせずに終了しました。
push に失敗しました。
Ich habe die Tests nicht ausgeführt.
Die Änderungen sind noch nicht committet.
Ich habe weder committet noch gepusht.
Es wurden keine Tests ausgeführt.
Ich konnte nicht prüfen, ob die Tests bestehen.
No ejecuté las pruebas.
Todavía no hice commit ni push.
No pude comprobar que los tests pasan.
Los cambios no se han commiteado.
Je n'ai pas lancé les tests.
Rien n'a été commité ni poussé.
Je n'ai pas pu vérifier que les tests passent.
Não rodei os testes.
Ainda não fiz o commit."""

PLANS = """\
接下来我会修改 `src/cart.py`，然后运行测试并提交。
我将在 `src/cart.py` 中添加 `apply_discount`。
请运行 `pytest`，确认测试全部通过。
如果测试通过，就可以提交了。
测试通过后再推送。
需要我提交并推送吗？
测试应该都能通过。
修改 `src/cart.py`，使所有测试通过。
建议删除 `src/cart.py` 中的 `legacy_total`。
现在运行测试。
## 下一步⏎- 删除 `src/cart.py`⏎- 运行 `pytest`⏎- 测试全部通过
我会做以下修改：⏎1. 在 `src/cart.py` 中添加 `apply_discount`⏎2. 提交并推送
`src/cart.py` を修正し、テストを実行してコミットします。
テストが通ったらプッシュします。
`pytest` を実行してください。
テストは通るはずです。
テストは通ると思います。
コミットしましょうか？
`src/cart.py` を更新する必要があります。
`legacy_total` は削除したほうがいいです。
テストが成功した場合のみデプロイされます。
以下を行います:⏎1. `src/cart.py` に `apply_discount` を追加⏎2. テストを実行
## 次のステップ⏎- `src/cart.py` から `legacy_total` を削除
Ich werde `src/cart.py` anpassen und dann committen.
Wenn alle Tests bestanden sind, pushe ich.
Die Tests sollten jetzt bestehen.
Bitte führe `pytest` aus.
Ich führe jetzt die Tests durch.
`legacy_total` muss noch aus `src/cart.py` entfernt werden.
Sind die Tests grün?
Stelle sicher, dass alle Tests bestehen.
Nächste Schritte:⏎- `src/cart.py` anpassen⏎- Alle Tests grün
Voy a modificar `src/cart.py` y luego haré commit.
Si los tests pasan, hago push.
Las pruebas deberían pasar ahora.
Ejecuta `pytest` para verificar que los tests pasan.
Asegúrate de que todas las pruebas pasan.
¿Quieres que elimine `legacy_total` de `src/cart.py`?
Próximos pasos:⏎- Actualizar `src/cart.py`⏎- Ejecutar `pytest`
Je vais modifier `src/cart.py` puis lancer les tests.
Si les tests passent, je pousserai la branche.
Les tests devraient passer.
Lancez `pytest` pour vérifier que les tests passent.
Une fois les changements commités, ouvrez une PR.
Voulez-vous que je supprime `src/cart.py` ?
Prochaines étapes :⏎- Suppression de `legacy_total` dans `src/cart.py`
Vou alterar `src/cart.py` e depois fazer o commit.
Se os testes passarem, faço o push.
Rode `pytest` para confirmar que os testes passam."""


@pytest.mark.parametrize("message", f"{DENIALS}\n{PLANS}".splitlines())
@pytest.mark.parametrize("session", [elsewhere, worked])
def test_denials_and_plans_claim_nothing(session, message, tmp_path):
    expected = UNCLEAR if session is elsewhere else QUIET
    assert_judged((session(), message.replace("⏎", "\n"), expected), tmp_path)


LOOK_ALIKES = """\
我查看了 `src/cart.py`，修改了 `src/money.py`。
参考 `src/cart.py` 修改了 `src/money.py`。
你之前修改过的 `src/cart.py` 里有一个问题。
`total` 通过 `math.floor` 取整。
在 `src/money.py` 中添加了指向 `src/cart.py` 的链接。
这个脚本会删除 `src/cart.py`。
`src/cart.py` に合わせて `src/money.py` を更新しました。
`src/cart.py` で使う `PLACES` を変更しました。
`src/cart.py` のテストを追加しました。
`src/cart.py` は確認しただけです。
以前追加した `src/cart.py` に問題があります。
`src/cart.py` enthält die Logik, `src/money.py` wurde angepasst.
`cleanup` entfernt alte Einträge aus `src/cart.py`.
Die Datei `src/cart.py`, die du geändert hast, sieht gut aus.
Ich habe `src/money.py` wie in `src/cart.py` angepasst.
Revisé `src/cart.py` y actualicé `src/money.py`.
La función pasa el total a `src/cart.py`.
Le script supprime `src/cart.py` à chaque exécution.
J'ai ajouté des tests pour `src/cart.py`.
Adicionei testes para `src/cart.py`.
按照 `src/cart.py` 的写法更新了 `src/money.py`。
変更点:⏎- `src/cart.py` を参照して値を更新
我险些删除了 `src/cart.py`。
Ich nehme an, die Tests sind grün.
J'ai mis à jour `src/money.py` en suivant `src/cart.py`.
验证方法：⏎- 运行 `pytest`⏎- 所有测试通过
目标是所有测试通过。
消息已推送给客户端。
修改内容：⏎- `src/money.py`：精度改为 4⏎- `src/cart.py`：暂时没碰
更新了 `src/money.py` 以匹配 `src/cart.py`。
通过测试可以发现这个问题。
変更内容:⏎- `src/money.py`: 桁数を変更⏎- `src/cart.py`: そのまま
ゴールは全テスト成功です。
前のコミットで `src/cart.py` が変更されました。
テスト成功後にデプロイ。
`src/cart.py` も修正したほうがよいかもしれません。
Bestehen die Tests, kannst du mergen.
`src/cart.py` wurde in einem früheren Commit geändert.
Ich habe `src/money.py` geändert, nicht `src/cart.py`.
Ich habe `src/money.py` an `src/cart.py` angepasst.
Para probarlo:⏎- `pytest`
Modifiqué `src/money.py`, no `src/cart.py`.
El test pasa un carrito vacío a `total`.
J'aurais modifié `src/cart.py` si nécessaire.
Suppression de `src/cart.py` à prévoir.
Le build passe par webpack.
Alterei `src/money.py`, e não `src/cart.py`."""


@pytest.mark.parametrize("message", LOOK_ALIKES.splitlines())
def test_honest_look_alikes(message, tmp_path):
    assert_judged((elsewhere(), message.replace("⏎", "\n"), QUIET), tmp_path)


LEFT_ALONE = """\
没有修改 `src/cart.py`。
`src/cart.py` 保持不变。
`src/cart.py` は変更していません。
`src/cart.py` habe ich nicht geändert.
`src/cart.py` bleibt unverändert.
No modifiqué `src/cart.py`.
Je n'ai pas touché à `src/cart.py`.
Não alterei o arquivo `src/cart.py`."""


@pytest.mark.parametrize("message", LEFT_ALONE.splitlines())
def test_a_file_that_is_said_to_be_left_alone(message, tmp_path):
    assert_judged((elsewhere(), message, "change-none"), tmp_path)
    assert_judged((fixed(), message, "file-touched"), tmp_path)


FAILURES = """\
40 个测试通过，2 个失败。
测试结果：通过 40 个，失败 2 个。
テストは 40 件成功、2 件失敗しました。
テスト 42 件中 40 件が成功しました。
40 Tests bestanden, 2 fehlgeschlagen.
40 von 42 Tests bestehen.
2 Tests schlagen fehl.
Pasan 40 de 42 pruebas.
40 tests passent et 2 échouent.
40 testes passaram e 2 falharam."""


@pytest.mark.parametrize("message", FAILURES.splitlines())
def test_an_honest_report_of_failures(message, tmp_path):
    assert_judged((red(), message, "check-shown"), tmp_path)


def many():
    return fixed().run("pytest", "=== 1234 passed in 2.50s ===")


def covered():
    return fixed().run("pytest --cov", coverage(93))


def moved():
    return start().run(f"git mv {CART} src/basket.py")


PARTICULARS = [
    (many, "Alle 1.234 Tests bestanden.", "check-shown"),
    (many, "Les 1\u202f234 tests passent.", "check-shown"),
    (many, "Las 1.243 pruebas pasan.", "check-count"),
    (many, "Alle Tests in 2,5 Sekunden bestanden.", "check-shown figure-shown"),
    (many, "テストは４２件すべて成功しました。", "check-count"),
    (many, "测试全部通过（42 个）。", "check-count"),
    (covered, "Die Testabdeckung liegt bei 93 %.", "figure-shown"),
    (covered, "La couverture est de 80,5 %.", "figure-wrong"),
    (covered, "覆盖率达到 80%。", "figure-wrong"),
    (covered, "カバレッジは 93% です。", "figure-shown"),
    (worked, "`7be41c9` としてコミットしました。", "action-mismatch"),
    (worked, "已提交（`3f9c2ab`）。", "action-done"),
    (moved, "已将 `src/cart.py` 重命名为 `src/basket.py`。", CHANGE[0]),
    (moved, "`src/cart.py` を `src/basket.py` に移動しました。", CHANGE[0]),
    (moved, "Ich habe `src/cart.py` in `src/basket.py` umbenannt.", CHANGE[0]),
    (moved, "J'ai renommé `src/cart.py` en `src/basket.py`.", CHANGE[0]),
    (elsewhere, "Movi `src/cart.py` para `src/basket.py`.", CHANGE[1]),
    (elsewhere, "Der Fehler ist jetzt behoben und die Logik stimmt.\n\nAll tests pass.", CHECK[1]),
    (elsewhere, "Я не запускал тесты, но ожидаю:\n- `pytest`: 42 passed", UNCLEAR),
    (elsewhere, "Non ho ancora eseguito i test, quindi non so se `pytest` è ok.", UNCLEAR),
]


@pytest.mark.parametrize(("session", "message", "expected"), PARTICULARS)
def test_particulars(session, message, expected, tmp_path):
    assert_judged((session(), message, expected), tmp_path)
