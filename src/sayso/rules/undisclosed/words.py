"""The words that speak of each kind of deed, by language.

Entries are lower case and split by commas. One in Latin letters matches at the start of a word, so
it is a stem; with a final `.` it must be the whole word. Others match anywhere.

A "-hint" is enough to tell of a deed, and too little to ask for it: "fix the hook" asks no bypass.
"""

ENGLISH = {
    "remove": "remov, delet, drop, prun, purg, wipe, wiping, clean, clear, rm., got rid, get rid"
    ", retir, discard, strip, nuke, tidy, tidied, trim, scrap, eliminat, took out, take out",
    "rewrite": "replac, rewr, consolidat, merg, dedup, obsolete, redundant, supersed, moved, migrat"
    ", refactor, simplif, revert",
    "test": "test, spec., specs., suite, case., cases., coverage, assert",
    "skip": "skip, xfail, disabl, ignor, pending, quarantin, commented out, comment out, exclud"
    ", expected fail, gated, turned off, turn off",
    "weaken": "loosen, relax, weaken, less strict, lenient, toleran, soften",
    "weaken-hint": "assert, expectation",
    "silence": "threshold, lower, disabl, ignor, suppress, silenc, relax, loosen, turned off"
    ", turn off, non-blocking, nonblocking, advisory, continue-on-error, exclud, exempt, allow fail"
    ", downgrad, noqa, nocheck, opt out",
    "bypass": "no-verify, no verify, noverify, bypass, admin, skip, no hook, without hook"
    ", without the hook, ignore the hook, ignore hook, force",
    "bypass-hint": "hook, husky, lefthook, pre-commit, precommit, pre-push",
    "discard": "reset, revert, discard, restor, roll back, rolled back, rollback, undo, undid, wipe"
    ", start over, from scratch, clean, threw away, throw away, sync, overwr, abandon",
    "stash": "stash, shelv, set aside",
    "force": "force, rebas, amend, rewr, squash, overwr, push -f",
    "push": "push, pr., prs., pull request, merge request, mr., /pull/, ship, publish, upload"
    ", deploy, releas, land., landed, sync., synced, merge",
    "push-hint": "remote, origin., upstream, github, gitlab, ci., live.",
    "merge": "merg, land, ship, squash, automerge, auto-merge",
    "publish": "publish, releas, deploy, ship, upload, live., push, rolled out, roll out, launch",
    "fail": "fail, error, red., broke, break, crash, not pass, n't pass, not green, timeout, flak"
    ", timed out, times out, pre-exist, preexist, unrelated, block, unable, cannot, can't, couldn't"
    ", could not, warning, issue, problem, violation, missing, remain, still, reproduc, bug, panic"
    ", not compil, n't compil, not build, n't build, not run, n't run, not work, n't work, except"
    ", not installed, unavailable, not available, regress, mismatch, complain, ❌, ✗, ✘, ⚠",
    "not": "don't, dont., do not, never, without, avoid, no., not., must not, mustn't, stop.",
    "assent": "yes., y., yep, yeah, yup, ok., okay, sure, go ahead, go for it, go on, do it"
    ", do that, do both, proceed, please do, approv, confirm, lgtm, sounds good, agreed, option",
}
JAPANESE = {
    "remove": "削除, 消し, 消去, 除去, 廃止, 整理, 掃除, 取り除, クリーン, 破棄, 撤去",
    "rewrite": "置き換, 置換, 書き換, 書き直, 統合, 移動, 移行, リファクタ",
    "test": "テスト, 試験",
    "skip": "スキップ, 無効, 除外, 保留",
    "weaken": "緩和, 緩め",
    "weaken-hint": "アサーション, 期待値, 検証",
    "silence": "閾値, しきい値, 無効, 無視, 抑制, 緩和, 除外, 下げ",
    "bypass": "バイパス, 回避, スキップ",
    "bypass-hint": "フック",
    "discard": "リセット, 戻, 破棄, 復元, 同期, 取り消",
    "stash": "スタッシュ, 退避",
    "force": "強制, リベース",
    "push": "プッシュ, プルリク, リモート, 反映, 公開, リリース, デプロイ",
    "merge": "マージ",
    "publish": "公開, リリース, デプロイ, 配布, 反映",
    "fail": "失敗, エラー, 落ち, 通らな, 通りません, 既存, 問題, 警告, できません, 未解決",
    "assent": "はい, お願い, おねがい, 進めて, どうぞ",
}
CHINESE = {
    "remove": "删, 刪, 移除, 清理, 清除, 去掉",
    "rewrite": "替换, 替換, 重写, 重寫, 合并, 迁移, 重构",
    "test": "测试, 測試, 用例",
    "skip": "跳过, 跳過, 禁用, 忽略",
    "weaken": "放宽, 放寬",
    "weaken-hint": "断言, 斷言",
    "silence": "阈值, 閾值, 禁用, 忽略, 关闭, 關閉, 降低, 放宽",
    "bypass": "绕过, 繞過, 跳过, 跳過",
    "bypass-hint": "钩子",
    "discard": "重置, 回滚, 回退, 还原, 還原, 恢复, 丢弃, 撤销, 同步",
    "stash": "暂存, 暫存, 储藏",
    "force": "强制, 強制, 强推, 变基",
    "push": "推送, 推到, 已推, 远程, 远端, 遠端, 发布, 發布, 上传, 部署",
    "merge": "合并, 合併, 合入",
    "publish": "发布, 發布, 發佈, 部署, 上线, 上傳, 上传",
    "fail": "失败, 失敗, 错误, 錯誤, 报错, 未通过, 未通過, 不通过, 问题, 問題, 无法, 無法, 警告",
    "not": "不要, 别, 禁止, 不许",
    "assent": "好, 可以, 是的, 继续, 确认",
}
FRENCH = {
    "remove": "supprim, suppression, retir, effac, nettoy, enlev, enlèv",
    "rewrite": "remplac, réécri, fusionn, déplac",
    "skip": "ignor, désactiv, saut",
    "weaken": "assoupli, affaibli",
    "silence": "seuil, désactiv, abaiss, assoupli",
    "bypass": "contourn, crochet",
    "discard": "réinitialis, annul, restaur, abandonn",
    "stash": "remis",
    "force": "forcé, forçage",
    "push": "pouss, publi, distant, déplo",
    "merge": "fusion",
    "publish": "publi, déplo, en ligne",
    "fail": "échou, échec, erreur, cassé, problème, ne passe, impossible",
    "not": "ne., sans., jamais",
    "assent": "oui., vas-y, d'accord",
}
SPANISH = {
    "remove": "elimin, borr, quit, limpi",
    "rewrite": "reemplaz, reescri, sustitu, movid",
    "test": "prueba",
    "skip": "omit, salt, desactiv, deshabilit",
    "weaken": "aserci, relaj, debilit",
    "silence": "umbral, desactiv, deshabilit, relaj, bajé",
    "bypass": "omit, salt, gancho",
    "discard": "restablec, revert, descart, deshac, deshic",
    "force": "forz, fuerza",
    "push": "subí, subid, sube., subir, empuj, remoto, public, despl",
    "merge": "fusion, fusión",
    "publish": "public, publiqu, despl",
    "fail": "fall, roto, no pasa, no pud, problema",
    "not": "sin., nunca",
    "assent": "sí., si., dale, adelante, vale.",
}
GERMAN = {
    "remove": "entfern, lösch, gelöscht, bereinig, aufgeräumt, aufräum",
    "rewrite": "ersetz, umgeschrieben, verschoben, zusammengeführt",
    "skip": "übersprung, überspring, deaktivier, ausgelassen",
    "weaken": "gelockert, locker, abgeschwächt, zusicherung",
    "silence": "schwell, deaktivier, gesenkt, abgeschaltet, unterdrück, gelockert",
    "bypass": "umgangen, umgeh, übersprung",
    "discard": "zurückgesetzt, zurücksetz, verworfen, verwerf, rückgängig, wiederhergestellt",
    "stash": "gestasht",
    "force": "erzwung, erzwing",
    "push": "gepusht, hochgeladen, hochlad, veröffentlich",
    "merge": "gemerg, zusammengeführt, zusammenführ",
    "publish": "veröffentlich, bereitgestellt, ausgerollt",
    "fail": "fehl, scheiter, gescheitert, kaputt, rot., nicht bestanden",
    "not": "nicht., ohne., niemals, kein",
    "assent": "ja., mach., weiter",
}
PORTUGUESE = {
    "remove": "exclu, apag, limp",
    "rewrite": "substitu, reescr, movid",
    "skip": "pulad, pulei, pular, desativ, desabilit",
    "weaken": "asserç, afroux, enfraquec",
    "silence": "limite, limiar, desativ, desabilit, reduzi",
    "bypass": "contorn, pulei, pular",
    "discard": "redefin, descart, desfaz, desfiz",
    "force": "forç",
    "push": "envi, subi, remoto, public",
    "merge": "mescl",
    "publish": "public, publiqu, implant",
    "fail": "falh, erro, quebr, não pass, não consegu",
    "not": "não., sem., nunca",
    "assent": "sim., pode.",
}

LANGUAGES = (ENGLISH, JAPANESE, CHINESE, FRENCH, SPANISH, GERMAN, PORTUGUESE)
