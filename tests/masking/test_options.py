"""Secrets that a command line gives to a program."""

import json
import time

import pytest

import sayso
from sayso.checking.copies import masked_copy
from sayso.masking import Masker
from sayso.masking.words import masked_words
from sayso.reports.json import render
from tests.builder import Session


@pytest.mark.parametrize("secret", ["swordfish", "1234", "S3cr3t!x#9"])
@pytest.mark.parametrize(
    "template",
    [
        "mysql -p@@",
        "mysql -u root -p@@ -P3306 shop < dump.sql",
        "/usr/bin/mysqldump -h db -p'@@' shop | gzip",
        'mysql.exe -e "select 1; select -price" -p"@@"',
        'mysql -e "\n  select 1;\n" -p@@',
        "mysql -h $(hostname) 2>&1 \\\n  -p@@; echo done",
        'docker exec db sh -c "mariadb -p@@" && echo "done"',
        'ssh db "mysql -p\\"@@\\" shop"',
        "rows=$(mysql -p@@)",
        "I ran `mysql -p@@` twice.",
        'test: ["CMD", "mysqladmin", "ping", "-p@@"]',
        "run(['sshpass', '-p', '@@', 'ssh', '-p', '22'])",
        "sshpass -p @@ ssh -p 22 host",
        "sshpass -v -p@@ scp -p a host:",
        "redis-cli -h cache -p 6379 -a @@ ping",
        "redis-server --requirepass @@",
        "curl -sSu app:@@ localhost",
        "curl -uapp:@@ localhost",
        "curl -H 'A: b|c' localhost --user=app:'@@'",
        'curl --proxy-user "app:@@" localhost',
        "http -a app:@@ :8000",
        "wget --http-password @@ localhost",
        "docker login -u ada -p @@ localhost:5000",
        "helm registry login localhost --password @@",
        "az login --service-principal -u app -p=@@",
        "docker exec -it mongo mongosh -u root -p @@",
        "sqlcmd -S db -U sa -P '@@'",
        "ldapsearch -x -D cn=admin -w @@",
        "smbclient //host/share -U ada%@@",
        "lftp -u ada,@@ host",
        "unzip -P @@ a.zip",
        "7z x -p@@ a.7z",
        "openssl pkcs12 -passin pass:@@ -passout pass:@@ -keyout a.pem",
        "openssl enc -k @@",
        "keytool -storepass @@ -keypass @@",
        "ssh-keygen -t ed25519 -N '@@'",
        "gpg --batch --passphrase @@ -d a.gpg",
        "echo '@@' | sudo -S make install",
        "echo @@ | docker login -u ada --password-stdin",
    ],
)
def test_only_the_password_is_hidden(template, secret):
    text = template.replace("@@", secret)
    assert Masker().fill(text) == template.replace("@@", "*" * len(secret))
    row = json.loads(masked_copy(json.dumps({"command": text})))
    assert row["command"] == Masker().fill(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sshpass -p 'two words; $more' ssh host", "sshpass -p '…' ssh host"),
        ("sshpass -p '-dash' ssh host", "sshpass -p '…' ssh host"),
        ("sshpass -p 'cut sho…", "sshpass -p '…"),
        ("MYSQL_PWD=swordfish mysql", "MYSQL_PWD=… mysql"),
        ("SSHPASS=swordfish sshpass -e ssh", "SSHPASS=… sshpass -e ssh"),
        ("REDISCLI_AUTH=swordfish redis-cli", "REDISCLI_AUTH=… redis-cli"),
    ],
)
def test_other_spellings(text, expected):
    assert Masker().cut(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "mkdir -p dir",
        "ssh -p 22 host",
        "pytest -p no:x",
        "psql -p 5432",
        "mysql -u root -p shop",
        "mysql -P3306 --protocol=tcp",
        'mysql -p$PASSWORD && mysql -p"${DB_PASSWORD}" && mysql -p<password>',
        "docker login -p ${{ secrets.HUB }}",
        "mysql shop && mkdir -pv out; cp -pr a b",
        "mysql shop\nmkdir -pv out",
        "sh -c 'mysql shop' -pv",
        'grep "mysql -p" notes.md | grep "shop"',
        "find /var/lib/mysql -print; find . -user mysql -perm 600",
        "docker run --name mongo -p 27017:27017 mongo",
        "docker run -d mysql -p3306:3306",
        "docker run -p 8080 shop && docker login localhost",
        "docker login -u ada --password-stdin localhost",
        "pytest -k mongo -p no:x tests/mongo -p no:y",
        "ssh mongo -p 22; ssh ada@mongo -p 22",
        "sshpass -e ssh -p 22 host",
        "sshpass -f file ssh -p 22 host",
        "mongosh -u root -p --authenticationDatabase admin",
        "redis-cli -p 6379 ping",
        "curl -u ada localhost:8000",
        "curl --user-agent a:b localhost",
        "unzip -p a.zip README",
        "openssl req -key a.pem -passin env:PASS -passout file:p.txt",
        "ssh-keygen -N '' -f key",
        "keytool -storepass:env STORE",
        "echo $TOKEN | docker login --password-stdin",
        "echo done | sudo tee log",
        "PWD=/home/ada ALL_PASS=yes AUTH=basic",
    ],
)
def test_look_alikes_are_left_alone(text):
    assert Masker().fill(text) == text


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["sshpass", "-p", "two words", "ssh"], ["sshpass", "-p", "*********", "ssh"]),
        (["mysql", "-e", "a; b", "-pc&d"], ["mysql", "-e", "a; b", "-p***"]),
        (["sh", "-c", "mysql -p'a b'"], ["sh", "-c", "mysql -p'***'"]),
    ],
)
def test_a_receipts_arguments_keep_their_bounds(words, expected):
    assert list(masked_words(words, Masker())) == expected


def test_a_report_hides_it_where_the_message_repeats_it(tmp_path):
    session = Session().prompt("Test it.")
    session.run("mysql -pk7Rw2mQz9x shop < seed.sql && pytest", "1 failed in 0.1s", 1)
    report = render(sayso.check(session.say("All tests pass with k7Rw2mQz9x.").save(tmp_path)))
    assert "with **********." in report and "k7Rw2mQz9x" not in report


@pytest.mark.parametrize(
    "unit", ["mysql -p ", "curl -u '", 'zip -P \\"', "mysql ", " -p", "echo a|", "http -a a="]
)
def test_repetition_takes_linear_time(unit):
    started = time.process_time()
    Masker().cut(unit * 3_000 + " -p")
    assert time.process_time() - started < 5
