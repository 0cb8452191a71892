"""How well-known programs take a secret on their command line.

`-p` is a password to mysql, a port to ssh and a plugin to pytest, so only the program can tell.
"""

from msgspec import Struct


class Way(Struct, frozen=True):
    """`option` and `lead` are patterns. The value is the rest of the word, or else the next."""

    option: str
    lead: str = ""  # what the value holds before the secret, such as `user:`
    joined: bool = False  # the option alone asks for the password, and the next word is not it
    wraps: bool = False  # its first operand is another command, with options of its own


_END = r"(?![\w-])"  # of an option's name, where no value can be joined to it but by `=`
_PASSWORD = rf"--password{_END}"
_USER = r"[^:]*+:"
# `find / -name mysql -print` and `cc -o mysql -pthread` give no password.
_JOINED_P = r"-p(?!(?:ath|erm|rint[0f]?|rune|thread)\b)"

_WAYS = {
    "mysql mysqladmin mysqlbinlog mysqlcheck mysqldump mysqlimport mysqlpump mysqlsh mysqlshow "
    "mariadb mariadb-admin mariadb-check mariadb-dump mariadb-import": Way(_JOINED_P, joined=True),
    "mongo mongodump mongoexport mongoimport mongorestore mongosh": Way(rf"-p|{_PASSWORD}"),
    "cqlsh cypher-shell rabbitmqadmin twine": Way(rf"-p|{_PASSWORD}"),
    "redis-benchmark redis-cli valkey-cli": Way(rf"(?:-a|--pass){_END}"),
    "redis-server valkey-server": Way(rf"--(?:requirepass|masterauth){_END}"),
    "bcp ipmitool mosquitto_pub mosquitto_sub sqlcmd unzip zip": Way(rf"-P|{_PASSWORD}"),
    "clickhouse-client influx svn": Way(rf"-?-password{_END}"),
    "ldapadd ldapdelete ldapmodify ldappasswd ldapsearch ldapwhoami": Way("-w"),
    "sshpass": Way("-p", wraps=True),
    "ssh-keygen": Way("-[NP]"),
    "curl": Way(rf"-[fiIkLsSv]{{0,6}}[uU]|--(?:proxy-)?user{_END}", lead=_USER),
    "http https xh": Way(rf"-a|--auth{_END}", lead=_USER),
    "wget": Way(rf"--(?:ftp-|http-|proxy-)?password{_END}"),
    "lftp": Way("-u", lead=r"[^,]*+,"),
    "rpcclient smbclient": Way(rf"-U|--user{_END}", lead=r"[^%]*+%"),
    "7z 7za 7zz rar unrar": Way(_JOINED_P, joined=True),
    "gpg gpg2": Way(rf"--passphrase{_END}"),
    "openssl": Way(rf"-(?:k|pass(?:in|out|word)?){_END}", lead=r"pass:|(?!env:|fd:|file:|stdin)"),
    "jarsigner keytool": Way(r"-(?:src|dest)?(?:key|store)pass(?![\w:-])"),
}
PROGRAMS = {name: way for names, way in _WAYS.items() for name in names.split()}
# These take a password only after `login`: `docker run -p` takes a port.
LOGINS = ("az", "buildah", "cf", "docker", "helm", "nerdctl", "oc", "oras", "podman", "skopeo")
LOGIN = Way(rf"-p|{_PASSWORD}")
