"""Records an ansible-playbook run for Phasecast, without its secrets.

This one file is all that a control host needs (Python 2.7 or 3, Ansible 2.4 or later). Put it in a
`callback_plugins` folder beside the playbook, or in ~/.ansible/plugins/callback. Each event is appended, as it
happens, to the file that PHASECAST_RECORDING names, or else to ~/phasecast-DATE-PID.jsonl.

It must stay one file: Ansible loads every .py in such a folder as a plugin, and puts none of them on Python's path.
In order it holds the rules for secrets, the Redactor that applies them, and the callback.
"""
from __future__ import absolute_import, unicode_literals

import base64
import binascii
import functools
import hashlib
import json
import numbers
import os
import re
import stat
import time

from ansible.plugins.callback import CallbackBase
from ansible.release import __version__ as ANSIBLE_VERSION

try:
    from collections.abc import Mapping
except ImportError:
    from collections import Mapping

TEXT = type('')
MASK = '********'
ROUNDS = 20000
DIGEST_BYTES = 2
MAX_TEXT = 1 << 20
MAX_DEPTH = 100
SYNC_SECONDS = 2


def rule(pattern, flags=0):
    """\\w and \\b mean ASCII on both Pythons, as they do in simulator/base/secrets.ts, whose rules these are."""
    return re.compile(pattern, flags | getattr(re, 'ASCII', 0))


SECRET_WORD = rule(
    r'pas+w[or]{0,2}d|passphrase|secret|credential|token(?!i[sz])'
    r'|(?:^|_)(?:pass|pwd|pw|(?:bind|root)pw|(?:key|store)pass|creds|authorization|cookie)(?:_|$)|(?:^|_)auth$|_ak$'
    r'|(?:access|account|activation|api|encryption|license|private)_?key|._key(?:_data|_content)?$')
ABOUT_A_SECRET = rule(
    r'(?:^|_)(?:file|files|filename|keyfile|path|paths|dir|name|names|namespace|url|uri|image|kind|type|mode|method'
    r'|state|user|username|host|seconds|timeout|length|enabled|version|config|ref|provider|providers|regex|prompt)$'
    r'|(?:public|pub|host|gpg|label|selector|topology|sort)_key$|^(?:update|use|enable|generate|has|is|no|ask)_'
    r'|^(?:old)?pwd$')
NO_SECRET_VALUE = rule(
    r'(?:|true|false|yes|no|none|null|\*+|VALUE_SPECIFIED_IN_NO_LOG_PARAMETER'
    r'|(?:~|/(?:etc|home|mnt|opt|root|srv|tmp|usr|var))/[\w./-]*)\Z', re.I)
BEFORE_A_PASSWORD = (
    r'\blogin\b[^\n]{0,200}? -p[ =]?',
    r'\bcurl\b[^\n]{0,200}? (?:-u|--user) ?[^\s:]{1,200}:',
    r'\bsshpass -p ?',
    r'\bmysql\w{0,5} (?:[^\n]{0,200}? )?-p',
    r'\bldap[a-z]{3,6} (?:[^\n]{0,200}? )?-w ?',
    r'\bhtpasswd (?:-\w{1,9} )?-\w{0,9}b\w{0,9} (?:-\w{1,9} )?\S{1,200} \S{1,200} ',
    r' -(?:src|dest)?(?:store|key)pass ',
    r' -pass(?:in|out|word)? pass:')
SHAPES = [rule(shape) for shape in (
    r'(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?:[^-]|-(?!----))+',
    r'()(?:\$(?:apr1|2[abxy]?|[156y])\$[\w./$=]{8,}|\{S?SHA\}[\w+/=]{20,})',
    r'()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*',
    r'(\$ANSIBLE_VAULT;[\w.;]{1,80}\s)[\s0-9a-f]{32,}',
    r'''(://[^\s/:@]{1,200}:)(?!\d*/)(?:[^\s/]{1,200}|[^\s"',]{1,200}?)(?=@)''',
    r'(https?://)[\w-]{20,200}(?=@)',
    r'''((?<![^\s"'=])[\w.\\-]{1,100}:)[^\s/"']{1,200}(?=@[\w.-]{1,200}:\d{2,5}(?!\w))''',
    r'(hooks\.slack\.com/services/)[\w/]+',
    r'(\bBearer |\bAuthorization: \w{1,20} |\bX-[\w-]{0,40}(?:Token|Key): )[\w.~+/=-]{8,}',
    r'(<[\w-]{0,40}[Pp]assword>)[^<\n]{1,200}(?=</)',
    r'''(\becho ["']?[\w.-]{1,60}:)[^\s"']{1,200}(?=["']? ?\| ?(?:sudo )?chpasswd)''',
    r'''(%s)(?:"[^"\n]*"|'[^'\n]*'|\S+)''' % '|'.join(BEFORE_A_PASSWORD))]
ASSIGNMENT = rule(
    r'''(?:(?<![\w-])--([\w-]{2,60}) +(?!-)|(?<![\w.-])([\w.-]{2,60}) ?= ?'''
    r'''|["'\u2018\u201c]([\w.-]{2,60})["'\u2019\u201d] ?: ?u?|^[ -]{0,40}([\w.-]{2,60}): +)'''
    r'''(?="((?:[^"\\\n]|\\.){0,4000})|'((?:[^'\\\n]|\\.){0,4000})|[\u2018\u201c]([^\u2019\u201d\n]{0,4000})'''
    r'''|([^\s"'{[<][^\s"']{0,4000}))''', re.M)
ESCAPE, MAY_ESCAPE = r'\\+', r'\\*'
WHOLE_LINE = rule(r'^[!-~]{8,}(?=\r|$)', re.M)
LONG_NUMBER = rule(r'[1-9]\d{5,14}\Z')
SIGN = rule(r'[ \t-\r]+|\\+|[\ud800-\udbff][\udc00-\udfff]|[^A-Za-z0-9_]')
BASE64 = rule(r'[A-Za-z0-9+/]{12,}={0,2}')
WRAPPED_BASE64 = rule(r'(?:[A-Za-z0-9+/]{76}\n)+(?:(?:[A-Za-z0-9+/=]{4})+$)?', re.M)
HINT = rule(
    r'pas[sw]|secret|cred|token|key|_ak|pw|auth|cookie|login|curl|bearer|mysql|ldap|slack|eyJ|[$@]|SHA\}', re.I)
SECRET_FILE = rule(r'(?:\.key|passw(?:or)?d|secret|token|id_[a-z0-9]+)(?:\.txt)?$')
EXPRESSION = rule(r'\{\{(.*?)\}\}', re.S)
VARIABLE = rule(r'''(?<![\w'"])[A-Za-z_]\w*''')
FIELD = rule(r'[a-z_]*\Z')
PATH = rule(r'''[^\s'"{}(),+=\0]{1,500}''')
FILE_LOOKUP = rule(r'''\(\s*\\?['"](?:ansible\.builtin\.)?(?:file|unvault)\b''')
ENVIRONMENT_LOOKUP = rule(r'''env['"]\s*,\s*['"](\w+)''')


def remembered(function):
    answers = {}

    def recall(name):
        if name not in answers:
            answers[name] = function(name)
        return answers[name]
    return recall


def words(name):
    return re.sub('[^a-z0-9]+', '_', re.sub('([a-z0-9])([A-Z])', r'\1_\2', name).lower())


@remembered
def is_about_a_secret(name):
    return bool(ABOUT_A_SECRET.search(words(name)))


@remembered
def is_secret_name(name):
    return bool(SECRET_WORD.search(words(name))) and not is_about_a_secret(name)


def can_be_secret(text):
    return not NO_SECRET_VALUE.match(text)


def text_of(value):
    if isinstance(value, bytes):
        return value.decode('utf-8', 'replace')
    if isinstance(value, float) and value.is_integer():
        return TEXT(int(value))
    # Joining gives plain text where the value is one of Ansible's subclasses.
    return ''.join([TEXT(value), ''])


def as_list(value):
    return value if isinstance(value, list) else [value]


def text_in_base64(letters):
    try:
        return base64.b64decode(letters).decode('utf-8') if len(letters) % 4 == 0 else ''
    except (TypeError, ValueError):
        return ''


def encodings(sign):
    def in_hex(encoding, lead, width):
        digits = binascii.hexlify(sign.encode(encoding, 'replace')).decode('ascii')
        return ''.join(lead + digits[at:at + width] for at in range(0, len(digits), width))
    percent, point = in_hex('utf-8', '%', 2).upper(), in_hex('utf-32-be', '', 8).lstrip('0')
    return [percent] if sign <= '~' else [percent, ESCAPE + '[xuU]0{0,4}(?:%s|%s)' % (point, point.upper()),
                                          in_hex('utf-8', ESCAPE + 'x', 2)] + (
        [in_hex('utf-16-be', ESCAPE + 'u', 4)] if len(point) > 4 else [])


def carried(match):
    """A pattern for a sign, or a run of spaces or backslashes, once JSON, Python, YAML, a shell or a URL carried it."""
    sign = match.group()
    if sign[0] in ' \t\n\v\f\r':
        return '(?:[\\s+]|%(?:20|0[9AD])|' + ESCAPE + '[nrt \\n])+'
    if sign[0] == '\\':
        return r'(?:\\|%5C)+'
    plain = ('' if match.string.endswith('\\', 0, match.start()) else MAY_ESCAPE) + re.escape(sign)
    requoted = ["""'{0}"'{0}"'""".format(MAY_ESCAPE), "'%s''?" % MAY_ESCAPE] if sign == "'" else []
    return '(?:%s)' % '|'.join(requoted + [plain] + encodings(sign))


def pattern_of(secret):
    """A short secret is masked only as a word of its own."""
    pattern = (r'(?<!\\)' if SIGN.match(secret) else '') + SIGN.sub(carried, secret)
    return ('(?<![A-Za-z0-9])%s(?![A-Za-z0-9])' if len(secret) < 6 else '%s') % pattern


def assigned_secrets(text):
    """Where each secret starts that a text gives under its name, and the secret."""
    done = 0
    for match in ASSIGNMENT.finditer(text) if HINT.search(text) else ():
        option, assigned, quoted, key, double, single, curly, word = match.groups()
        if match.start() < done or not is_secret_name(option or assigned or quoted or key):
            continue
        start = match.end() + (word is None)
        value = text[start:].split('\n', 1)[0] if key and word else double or single or curly or word or ''
        if can_be_secret(value) and not value.startswith('{{'):
            yield start, value
            done = start + len(value)


def mask_assignments(text):
    parts, done = [], 0
    for start, value in assigned_secrets(text):
        parts += [text[done:start], MASK]
        done = start + len(value)
    return ''.join(parts) + text[done:]


def mask_misplaced(name):
    """To Ansible, `x_password=abc` on a line of its own under [nodes] is a host."""
    variable, equals, _ = name.partition('=')
    return variable + equals + MASK if equals and is_secret_name(variable) else name


class Masker(object):
    """Masks the secrets that it was given, and those that show by their form or by the name in front of them."""

    def __init__(self):
        self.secrets, self.numbers, self.known, self.seen = set(), set(), None, {}

    def add(self, secret):
        secret = secret.strip()
        if can_be_secret(secret) and secret not in self.secrets:
            self.secrets.add(secret)
            if LONG_NUMBER.match(secret):
                self.numbers.add(int(secret))
            self.known, self.seen = None, {}
            for line in WHOLE_LINE.findall(secret):
                self.add(line)

    def text(self, text):
        if text in self.secrets:
            return MASK
        masked = self.seen.get(text)
        if masked is None:
            masked = BASE64.sub(self.encoded, WRAPPED_BASE64.sub(self.encoded, self.plain_text(text)))
            if len(text) < 500:
                self.seen[text] = masked
        return masked

    def encoded(self, match):
        decoded = text_in_base64(match.group().replace('\n', ''))
        return match.group() if self.text(decoded) == decoded else MASK

    def plain_text(self, text):
        if self.secrets:
            self.known = self.known or self.known_pattern()
            text = self.known.sub(MASK, text)
        if not HINT.search(text):
            return text
        for shape in SHAPES:
            text = shape.sub(r'\1' + MASK, text)
        return mask_assignments(text)

    def known_pattern(self):
        secrets = sorted((secret for secret in self.secrets if 3 <= len(secret) <= MAX_TEXT), key=len, reverse=True)
        return rule('|'.join(pattern_of(secret) for secret in secrets) or '(?!)')


def holds_secret(mapping, key, inside_secret):
    """Whether an entry is secret: by its name, by what stands beside it, or by what it lies in."""
    if key == 'value':
        inside_secret = inside_secret or any(
            isinstance(mapping.get(label), (TEXT, bytes)) and is_secret_name(text_of(mapping[label]))
            for label in ('name', 'key'))
    elif key in ('data', 'stringData'):
        inside_secret = inside_secret or mapping.get('kind') == 'Secret'
    elif key == 'content' and mapping.get('encoding') == 'base64':
        inside_secret = inside_secret or bool(SECRET_FILE.search(text_of(mapping.get('source'))))
    return is_secret_name(key) or inside_secret and not is_about_a_secret(key)


def as_one_line(command, leaf):
    """`command` reports its line word by word, which parts a secret from its name."""
    if not isinstance(command, list) or not all(isinstance(word, TEXT) for word in command):
        return command
    line = leaf(' '.join(command), False)
    return line.split(' ') if isinstance(line, TEXT) and line != ' '.join(command) else command


def walk(value, leaf, secret=False, rename=TEXT, known=(), depth=0):
    """Gives the value as JSON can hold it, with each text or secret number replaced by leaf(text, is it secret)."""
    if isinstance(value, (TEXT, bytes)):
        return leaf(text_of(value), secret)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Real):
        return leaf(text_of(value), secret) if secret or value in known or value - value != 0 else value
    if depth > MAX_DEPTH:
        return MASK
    if isinstance(value, Mapping):
        pairs = ((text_of(key), entry) for key, entry in value.items())
        walked = {rename(key): walk(entry, leaf, holds_secret(value, key, secret), rename, known, depth + 1)
                  for key, entry in pairs}
        return dict(walked, cmd=as_one_line(walked['cmd'], leaf)) if 'cmd' in walked else walked
    if isinstance(value, (list, tuple, set)):
        return [walk(entry, leaf, secret, rename, known, depth + 1) for entry in value]
    if 'Encrypted' in type(value).__name__:
        return leaf(decrypted(value), True)
    return leaf(text_of(value), secret)


def decrypted(vaulted):
    try:
        return text_of(vaulted)
    except Exception:  # A run needs no password for a value that it never reads.
        return MASK


def is_vault(path):
    with open(path, 'rb') as source:
        return source.read(14) == b'$ANSIBLE_VAULT'


def opened_vault(path, loader):
    try:
        return text_of(loader._get_file_contents(text_of(path))[0]) if os.path.isfile(path) and is_vault(path) else ''
    except Exception:  # What cannot be opened here, no lookup can read.
        return ''


def with_files(folders):
    return [os.path.join(text_of(folder), below) for folder in folders for below in ('', 'files')]


class Redactor(object):
    """Learns the run's secrets as they come by, and keeps them out of all that is written."""

    def __init__(self):
        self.masker, self.files, self.names, self.tried = Masker(), set(), set(), set()
        self.salt = binascii.hexlify(os.urandom(16)).decode('ascii')
        self.digest = remembered(self.slow_digest)

    def slow_digest(self, text):
        """Slow, and so short that a guess which fits it proves little. Python before 2.7.8 cannot make one."""
        if not hasattr(hashlib, 'pbkdf2_hmac'):
            return ''
        key = hashlib.pbkdf2_hmac(str('sha256'), text.encode('utf-8', 'replace'), self.salt.encode('ascii'), ROUNDS)
        return binascii.hexlify(key[:DIGEST_BYTES]).decode('ascii')

    def learn(self, value, secret=False):
        walk(value, self.learn_leaf, secret)

    def learn_leaf(self, text, secret):
        if secret and not EXPRESSION.search(text):
            self.masker.add(text)
        elif secret:
            for expression in EXPRESSION.findall(text):
                self.names.update(VARIABLE.findall(expression)[:1])
                for name in ENVIRONMENT_LOOKUP.findall(expression):
                    self.masker.add(text_of(os.environ.get(name, '')))

    def learn_setting(self, text, secret):
        """A mistyped list or dict stays text, with its secrets inside."""
        self.learn_leaf(text, secret)
        for _, value in assigned_secrets(text):
            self.masker.add(value)

    def learn_variables(self, scopes):
        """A variable that a secret is made from, as in `password: "{{ other }}"`, is a secret too."""
        followed = None
        walk(scopes, self.learn_setting)
        while followed != self.names:
            followed = set(self.names)
            self.learn([scope[name] for scope in scopes for name in followed if name in scope], True)

    def learn_files(self, loader):
        """Each file of variables that Ansible has read since the last call. All of a vault file is secret."""
        cache = getattr(loader, '_FILE_CACHE', {})
        for path in set(cache) - self.files if len(cache) != len(self.files) else ():
            self.files.add(path)
            if isinstance(cache[path], Mapping) and os.path.isfile(path):
                vaulted = is_vault(path)
                self.learn(list(cache[path].values()) if vaulted else cache[path], vaulted)

    def learn_named_files(self, value, folders, loader):
        """Lookups run in another process, so each encrypted file that a text may name is opened here too."""
        def leaf(text, _):
            for word in PATH.findall(text[:2000]):
                for path in {os.path.expanduser(word)}.union(os.path.join(up, word.lstrip('/')) for up in folders):
                    if path not in self.tried:
                        self.tried.add(path)
                        self.masker.add(opened_vault(path.encode('utf-8', 'replace'), loader))
        walk(value, leaf)

    def learn_output(self, result):
        """What a task printed or read is secret, and so is what each of its items did."""
        if not isinstance(result, Mapping):
            return
        self.learn([result.get('stdout'), result.get('content')], True)
        if result.get('encoding') == 'base64':
            self.masker.add(text_in_base64(text_of(result.get('content', ''))))
        for item in as_list(result.get('results')):
            self.learn_output(item)

    def learn_filled_in(self, written, templated):
        """Finds what `login {{ password }}` became, since a lookup or a filter may have made the value."""
        if isinstance(written, Mapping) and isinstance(templated, Mapping):
            for key in set(written) & set(templated):
                self.learn_filled_in(written[key], templated[key])
        elif isinstance(written, (TEXT, bytes)) and isinstance(templated, (TEXT, bytes)):
            parts, rest = EXPRESSION.split(text_of(written)), text_of(templated)
            for before, expression, after in zip(parts[0::2], parts[1::2], parts[2::2]):
                if not rest.startswith(before) or not after and expression is not parts[-2]:
                    return
                rest = rest[len(before):]
                end = rest.find(after) if after else len(rest)
                if end < 0:
                    return
                subject = re.split(r'[|(]|\sif\s', expression)[0].strip()
                if re.match(r'[\w.]+$', subject) and is_secret_name(subject.split('.')[-1]):
                    self.learn_leaf(rest[:end], True)
                rest = rest[end:]

    def masked(self, value):
        return walk(value, self.masked_leaf, rename=self.masked_key, known=self.masker.numbers)

    def masked_key(self, key):
        """A plain word is a field's name, even where it is also someone's password."""
        return key if FIELD.match(key) else self.masker.text(key)

    def masked_leaf(self, text, secret):
        if secret and can_be_secret(text) or len(text) > MAX_TEXT:
            return MASK
        return self.masker.text(text)

    def digested(self, value):
        def leaf(text, secret):
            shown = self.masked_leaf(text, secret)
            return text if shown == text else {'$secret': self.digest(text), 'shown': shown}
        return walk(value, leaf, known=self.masker.numbers)


def tree_root(playbook):
    """The nearest folder above the playbook that has ansible.cfg or roles/ of its own."""
    folder = os.path.dirname(playbook)
    while folder != os.path.dirname(folder):
        roles = os.path.join(folder, 'roles')
        if os.path.isfile(os.path.join(folder, 'ansible.cfg')) or os.path.isdir(roles) and not os.path.islink(roles):
            return folder
        folder = os.path.dirname(folder)
    return os.path.dirname(playbook)


def command_options():
    """Never the command line itself, which may hold passwords."""
    try:
        from ansible.context import CLIARGS as given
    except ImportError:  # before Ansible 2.8
        import __main__
        given = getattr(getattr(getattr(__main__, 'cli', None), 'options', None), '__dict__', {})
    names = dict(inventories='inventory', limit='subset', tags='tags', skipTags='skip_tags', check='check',
                 startAtTask='start_at_task')
    options = dict((name, given.get(option)) for name, option in names.items() if given.get(option))
    if isinstance(options.get('inventories'), (TEXT, bytes)):
        options['inventories'] = [options['inventories']]
    return options


def snapshot(manager):
    from ansible.plugins.loader import vars_loader
    inventory, plugin = manager._inventory, vars_loader.get('host_group_vars')
    folders = [text_of(os.path.abspath(source if os.path.isdir(source) else os.path.dirname(source)))
               for source in inventory._sources if os.path.exists(source)]

    def variables(owner):
        found = dict(item for item in owner.vars.items() if item[0] not in ('inventory_file', 'inventory_dir'))
        for folder in folders:
            found.update(plugin.get_vars(manager._loader, folder, [owner]))
        return found

    groups = dict((name, dict(hosts=[host.name for host in group.hosts], vars=variables(group),
                              children=[child.name for child in group.child_groups]))
                  for name, group in inventory.groups.items())
    hosts = dict((name, variables(host)) for name, host in inventory.hosts.items() if not host.implicit)
    return folders, groups, hosts, dict(manager.extra_vars)


def ancestors(task):
    while task._parent is not None:
        yield task, task._parent
        task = task._parent


def is_rescued(task):
    return any(getattr(block, 'rescue', None) and any(entry._uuid == child._uuid for entry in block.block)
               for child, block in ancestors(task))


def parts_of(result):
    """The host, task, data and templated fields of a result. Ansible 2.19 gave them public names."""
    return [getattr(result, name if hasattr(type(result), name) else '_' + name, {})
            for name in ('host', 'task', 'result', 'task_fields')]


def guarded(method):
    """A fault of the recorder costs an event and one warning, never the run."""
    @functools.wraps(method)
    def call(self, *args, **keywords):
        try:
            method(self, *args, **keywords)
        except Exception as error:
            if not self.warned:
                self.warned = True
                reason = getattr(error, 'strerror', None) or type(error).__name__
                self._display.warning(
                    'The Phasecast recording %s is incomplete: %s' % (text_of(self.path), text_of(reason)))
    return call


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = 'aggregate'
    CALLBACK_NAME = 'phasecast_recorder'
    CALLBACK_NEEDS_WHITELIST = False
    CALLBACK_NEEDS_ENABLED = False

    def __init__(self, *args, **keywords):
        super(CallbackModule, self).__init__(*args, **keywords)
        default = '~/phasecast-%s-%d.jsonl' % (time.strftime('%Y%m%d-%H%M%S'), os.getpid())
        # Bytes on Python 2, which in the C locale cannot open a path that is text and not ASCII.
        self.path = os.path.abspath(os.path.expanduser(os.environ.get('PHASECAST_RECORDING') or str(default)))
        self.redactor, self.output, self.manager, self.warned = Redactor(), None, None, False
        self.started = self.synced = time.time()
        self.root, self.tasks, self.written_args, self.count = '', {}, {}, 0
        self.real_path, self.misplaced, self.unseen = remembered(os.path.realpath), [], []
        self.folders, self.facts_before = [], {}
        self.in_a_line = False  # A kill or a full disk may have left half a line.
        # An ansible-playbook that a task starts, or a second copy of this file, must not write into this recording.
        os.environ[str('PHASECAST_RECORDING')] = os.devnull

    def open(self):
        self.output = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        found = os.fstat(self.output)
        if stat.S_ISREG(found.st_mode):
            os.fchmod(self.output, 0o600)
        self.in_a_line = found.st_size > 0

    def write(self, event, **fields):
        if self.output is None:
            return
        now = time.time()
        fields = dict((name, value) for name, value in fields.items() if value is not None and value is not False)
        fields['t'] = round(now - self.started, 3)
        line = '{"event":"%s",%s\n' % (event, json.dumps(fields, separators=(',', ':'))[1:])
        for name in self.misplaced:
            line = line.replace(json.dumps(name)[1:-1], mask_misplaced(name))
        line = (b'\n' if self.in_a_line else b'') + line.encode('ascii')
        while line:
            count = os.write(self.output, line)
            self.in_a_line, line = not line[:count].endswith(b'\n'), line[count:]
        if event == 'end' or now - self.synced > SYNC_SECONDS:
            self.synced = now
            os.fsync(self.output)

    def relative(self, path):
        path = self.real_path(text_of(path))
        return path[len(self.root) + 1:] if path.startswith(self.root + '/') else path

    def place(self, task):
        name, _, line = text_of(task.get_path() or '').rpartition(':')
        return (self.relative(name), line) if name else None

    @guarded
    def v2_playbook_on_start(self, playbook):
        if self.output is None and self.path != os.devnull:
            self.open()
        path = os.path.realpath(text_of(playbook._file_name))
        self.root, self.manager, self.started = tree_root(path), None, time.time()
        self.write('start', format='phasecast-recording', version=1, source='recorder', time=round(self.started, 3),
                   ansible=ANSIBLE_VERSION, root=self.root, playbook=self.relative(path),
                   options=self.redactor.masked(command_options()))

    @guarded
    def write_inventory(self):
        redactor = self.redactor
        folders, groups, hosts, extra = snapshot(self.manager)
        self.misplaced = [name for name in hosts if mask_misplaced(name) != name]
        for name in self.misplaced:
            redactor.masker.add(name.partition('=')[2])
        # Ansible cuts `-e password=two words` at the space, and keeps the rest under this name.
        redactor.learn(extra.get('_raw_params'), any(is_secret_name(text_of(name)) for name in extra))
        redactor.learn_files(self.manager._loader)
        scopes = [group['vars'] for group in groups.values()] + list(hosts.values()) + [extra]
        redactor.learn_variables(scopes)
        self.folders = with_files(folders + [self.manager._loader.get_basedir()])
        redactor.learn_named_files(scopes, self.folders, self.manager._loader)
        for group in groups.values():
            group['vars'] = redactor.digested(group['vars'])
        self.write('inventory', salt=redactor.salt, rounds=ROUNDS, folders=folders, groups=groups,
                   extraVars=redactor.digested(extra),
                   hosts=dict((name, redactor.digested(variables)) for name, variables in hosts.items()))
        cache = self.manager._fact_cache
        for name in hosts:
            if cache.contains(name) if hasattr(cache, 'contains') else name in cache:  # Ansible 2.19 dropped `in`.
                self.write('facts', host=name, facts=redactor.masked(cache.get(name)))

    @guarded
    def v2_playbook_on_play_start(self, play):
        if self.manager is None:
            self.manager = play.get_variable_manager()
            self.write_inventory()
        self.catch_up()
        self.redactor.learn_variables([play.vars])
        self.redactor.learn_named_files(play.vars, self.folders, self.manager._loader)
        for prompt in play.vars_prompt or ():
            if prompt.get('private', True):
                self.redactor.learn(play.vars.get(prompt.get('name')), True)
        self.write('play', name=self.redactor.masker.text(text_of(play.get_name()).strip()))

    def begin(self, task, handler=False):
        self.catch_up()
        self.redactor.learn([task.vars, task.environment, getattr(task._role, '_role_params', None)])
        self.redactor.learn([parent.vars for _, parent in ancestors(task)])
        self.learn_lookups(task)
        if task.action.endswith('set_fact') and any('{{' in name for name in task.args):
            cache = self.manager._nonpersistent_fact_cache
            self.facts_before[task._uuid] = dict((host, dict(facts)) for host, facts in cache.items())
        self.count += 1
        self.tasks[task._uuid], self.written_args[task._uuid] = self.count, task.args
        # The strategy has just templated task.name, and an edit may change that. Replay goes by the name as written.
        written = getattr(task, '_ds', None)
        name = written.get('name') if isinstance(written, Mapping) else task.name
        action = text_of(task.action).split('.')[-1]
        includes = [self.place(parent) for _, parent in ancestors(task) if hasattr(parent, 'action')]
        place, role = self.place(task), task._role and text_of(task._role.get_name())
        self.write('task', id=self.count, name=text_of(name or action), action=action, handler=handler,
                   role=role, path=place and ':'.join(place), shown=self.shown_name(task, role, name),
                   includes=[include[0] for include in reversed(includes) if include] or None)

    def learn_lookups(self, task):
        given = [task.args, task.vars, task.loop]
        if getattr(task, 'loop_with', None) == 'file' or FILE_LOOKUP.search(repr(given)):
            folders = self.folders + with_files(task.get_search_path())
            self.redactor.learn_named_files(given, folders, self.manager._loader)

    def shown_name(self, task, role, written):
        """A handler's name may have its role in front by now."""
        shown = text_of(task.name).split('%s : ' % role, 1)[-1]
        if not written or shown == text_of(written) or task.no_log:
            return None
        self.redactor.learn_filled_in(written, shown)
        return self.redactor.masker.text(shown)

    @guarded
    def v2_playbook_on_task_start(self, task, is_conditional):
        self.begin(task)

    @guarded
    def v2_playbook_on_handler_task_start(self, task):
        self.begin(task, handler=True)

    def catch_up(self):
        """Ansible reads files of variables as it goes, and registers a result only after it has told of it."""
        self.redactor.learn_files(self.manager._loader)
        while self.unseen:
            self.learn_hidden(*self.unseen.pop())

    def learn_hidden(self, host, task):
        """Callbacks are not shown a no_log result, yet a later task may print what it set."""
        facts = self.manager._nonpersistent_fact_cache.get(host, {})
        if task.action.endswith('set_fact'):
            # Where a name is a template, only what has changed tells which it became.
            before = self.facts_before.get(task._uuid, {host: facts}).get(host, {})
            changed = [name for name in facts if facts[name] is not before.get(name) and name != task.register]
            for value in (facts.get(name) for name in list(task.args) + changed):
                self.redactor.learn(value, not any(isinstance(part, Mapping) for part in as_list(value)))
        elif task.action.endswith('include_vars'):
            self.redactor.learn(list(self.manager._vars_cache.get(host, {}).values()), True)
        self.redactor.learn_output(facts.get(task.register))

    @guarded
    def note(self, event, status, result, unreachable=False):
        host, task, data, fields = parts_of(result)
        if task._uuid not in self.tasks:
            self.begin(task)
        self.catch_up()
        hidden = bool('censored' in data or data.get('_ansible_no_log') or fields.get('no_log') is True)
        details = {}
        if hidden:
            self.unseen.append((host.name, task))
        else:
            if event == 'item':
                details['item'] = data.get(data.get('ansible_loop_var') or self.loop_variable(task))
            if status != 'skipped':
                details.update(self.details(event, task, data, fields))
            self.redactor.learn(details)
        if status == 'failed' and event == 'result' and not unreachable and is_rescued(task):
            status = 'rescued'
        self.write(event, task=self.tasks[task._uuid], host=host.name, status=status, noLog=hidden,
                   changed=bool(data.get('changed')), unreachable=unreachable, delegated=bool(task.delegate_to),
                   **self.redactor.masked(details))

    @staticmethod
    def loop_variable(task):
        return getattr(task.loop_control, 'loop_var', None) or 'item'

    def details(self, event, task, data, fields):
        looped = event == 'result' and bool(task.loop or getattr(task, 'loop_with', None))
        repeated = ('invocation', 'diff', 'stdout_lines', 'stderr_lines', 'changed', 'ansible_loop_var',
                    self.loop_variable(task), 'results' if looped else None)
        kept = dict(pair for pair in data.items()
                    if pair[0] not in repeated and not text_of(pair[0]).startswith('_ansible'))
        args = dict(pair for pair in (fields.get('args') or {}).items() if not pair[0].startswith('_ansible'))
        self.redactor.learn_filled_in(self.written_args[task._uuid], args)
        # Ansible 2.9 and earlier show what include_vars took from a vault.
        if any(is_vault(path) for path in data.get('ansible_included_var_files') or () if os.path.isfile(path)):
            self.redactor.learn(list(data.get('ansible_facts', {}).values()), True)
        if task.register and is_secret_name(text_of(task.register)):
            self.redactor.learn_output(data)
        # The result of set_fact repeats its arguments.
        return dict(result=kept, args=None if looped or task.action.endswith('set_fact') else args or None)

    def v2_runner_on_ok(self, result):
        self.note('result', 'ok', result)

    def v2_runner_on_skipped(self, result):
        self.note('result', 'skipped', result)

    def v2_runner_on_failed(self, result, ignore_errors=False):
        self.note('result', 'ignored' if ignore_errors else 'failed', result)

    def v2_runner_on_unreachable(self, result):
        ignored = getattr(parts_of(result)[1], 'ignore_unreachable', None) is True
        self.note('result', 'ignored' if ignored else 'failed', result, unreachable=True)

    def v2_runner_item_on_ok(self, result):
        self.note('item', 'ok', result)

    def v2_runner_item_on_skipped(self, result):
        self.note('item', 'skipped', result)

    def v2_runner_item_on_failed(self, result):
        self.note('item', 'failed', result)

    @guarded
    def v2_runner_retry(self, result):
        host, task, data, _ = parts_of(result)
        left = data.get('retries', 0) - data.get('attempts', 0)
        self.write('retry', task=self.tasks[task._uuid], host=host.name, left=left)

    @guarded
    def v2_playbook_on_stats(self, stats):
        hosts = sorted(stats.processed)
        self.write('end', hosts=hosts,
                   failedHosts=[host for host in hosts if stats.failures.get(host) or stats.dark.get(host)])
