#!/usr/bin/python
"""Read-only questions for Phasecast's survey. Runs on Python 2.7 and 3. An answer of None means "cannot tell"."""

import base64
import glob
import json
import os
import platform
import re
import ssl
import sys

from ansible.module_utils.basic import AnsibleModule

try:
    from configparser import Error as ConfigError, RawConfigParser
    from http.client import HTTPException
    from urllib.parse import urlencode
    from urllib.request import HTTPError, HTTPSHandler, ProxyHandler, Request, build_opener
except ImportError:
    from ConfigParser import Error as ConfigError, RawConfigParser
    from httplib import HTTPException
    from urllib import urlencode
    from urllib2 import HTTPError, HTTPSHandler, ProxyHandler, Request, build_opener

SECONDS = 10
# The rest of `docker info` may hold a proxy's password.
DOCKER_KEYS = ('Driver', 'DriverStatus', 'DockerRootDir', 'KernelVersion', 'OperatingSystem', 'ServerVersion')
PROGRAMS = ('htpasswd', 'keytool', 'patch')


def run(module, *words):
    """The exit status and the output. The status is None where the program is not there."""
    program = module.get_bin_path(words[0])
    return module.run_command([program] + list(words[1:]))[:2] if program else (None, '')


def addresses_of(module, name):
    """By the installer's own means."""
    status, output = run(module, 'getent', 'ahostsv4', name)
    return [line.split()[0] for line in output.splitlines() if 'STREAM' in line] if status in (0, 2) else None


def docker_info(module):
    """Docker is asked only while it runs, since its socket would start it."""
    if run(module, 'systemctl', 'is-active', 'docker')[0] != 0:
        return None
    try:
        info = json.loads(run(module, 'docker', 'info', '--format', '{{json .}}')[1])
    except ValueError:
        return None
    return dict((key, info[key]) for key in DOCKER_KEYS if info.get(key)) if info.get('Driver') else None


def volume_groups(module):
    """The free space of each, into which Docker's thin pool can grow."""
    output = run(module, 'vgs', '--noheadings', '-o', 'vg_name,vg_free', '--units', 'g')[1]
    rows = [line.split() for line in output.splitlines()]
    return dict(row for row in rows if len(row) == 2)


def get(url, context=None, authorization=None, proxies=None):
    """The status and the headers, or (None, {}) with no answer. The login does not follow a redirect."""
    request = Request(url)
    if authorization:
        request.add_unredirected_header('Authorization', authorization)
    try:
        response = build_opener(ProxyHandler(proxies), HTTPSHandler(context=context)).open(request, timeout=SECONDS)
    except HTTPError as refusal:
        response = refusal
    except (EnvironmentError, HTTPException, ValueError):
        return None, {}
    response.close()
    return response.getcode(), response.info()


def repository_answers(options, variables):
    """Whether one of its addresses has the metadata."""
    text = re.sub(r'\$(\w+)', lambda found: variables.get(found.group(1), '$'), options.get('baseurl', ''))
    urls = [url.rstrip('/') + '/repodata/repomd.xml' for url in text.replace(',', ' ').split()]
    has_own_way = any(options.get(key) for key in ('mirrorlist', 'metalink', 'username'))
    if not urls or has_own_way or options.get('proxy', '_none_') not in ('', '_none_') or re.search(r'[$@]|ftp:', text):
        return None
    if any(url.startswith('file://') and os.path.exists(url[len('file://'):]) for url in urls):
        return True
    try:
        context = ssl.create_default_context(cafile=options.get('sslcacert'))
        if is_off(options.get('sslverify', '1')):
            context = ssl._create_unverified_context()
        if options.get('sslclientcert'):
            context.load_cert_chain(options['sslclientcert'], options.get('sslclientkey'))
    except EnvironmentError:
        return None
    return any(get(url, context)[0] == 200 for url in urls)


def is_off(setting):
    return setting.lower() in ('0', 'false', 'no')


def read_sections(path):
    parser = RawConfigParser()
    try:
        parser.read(path)
    except (ConfigError, ValueError):
        return {}
    return dict((name, dict(parser.items(name))) for name in parser.sections())


def yum_variables(module, folder):
    """As yum works them out: $releasever is 7 on CentOS and 7Server on RHEL, unless the site has pinned it."""
    provided = run(module, 'rpm', '-q', '--provides', '--whatprovides', 'system-release')[1]
    found = re.search(r'^system-release\(releasever\) = (\S+)', provided, re.M)
    variables = {'basearch': platform.machine(), 'releasever': found.group(1) if found else '$'}
    for path in glob.glob(os.path.join(folder, 'yum', 'vars', '*')):
        with open(path) as pinned:
            variables[os.path.basename(path)] = pinned.readline().strip()
    return variables


def repositories(module, folder):
    """Each enabled repository that yum will not do without."""
    main = read_sections(os.path.join(folder, 'yum.conf')).get('main', {})
    variables = yum_variables(module, folder)
    answers = {}
    for path in sorted(glob.glob(os.path.join(folder, 'yum.repos.d', '*.repo'))):
        for name, own in read_sections(path).items():
            options = dict(main, **own)
            if not is_off(own.get('enabled', '1')) and is_off(options.get('skip_if_unavailable', '0')):
                answers[name] = repository_answers(options, variables)
    return answers


def ask_host(module):
    params = module.params
    state = run(module, 'systemctl', 'show', 'NetworkManager', '--property=ActiveState')[1]
    names = dict((name, addresses_of(module, name)) for name in params['names'] if name)
    docker = docker_info(module)
    answers = {
        'resolves_to': addresses_of(module, params['fqdn']),
        'dns': dict(item for item in names.items() if item[1] is not None),
        'services': {'NetworkManager': 'ActiveState=active' in state} if 'ActiveState=' in state else None,
        'docker_info': docker,
        'volume_groups': volume_groups(module) if docker and docker['Driver'] == 'devicemapper' else None,
        'repositories': repositories(module, params['yum_folder']),
    }
    return dict(item for item in answers.items() if item[1] not in (None, {}))


def log_in(url, challenge, context, user, password):
    """Whether the registry takes the login. It goes only to a server with a trusted certificate."""
    fields = dict(re.findall(r'(\w+)="([^"]*)"', challenge))
    if challenge.lower().startswith('bearer'):
        realm = fields.get('realm', '')
        query = urlencode({'service': fields.get('service', ''), 'account': user})
        url = realm + ('&' if '?' in realm else '?') + query
    if not url.startswith('https://'):
        return None
    pair = user + ':' + password
    login = base64.b64encode(pair if isinstance(pair, bytes) else pair.encode('utf-8')).decode('ascii')
    return {200: True, 401: False, 403: False}.get(get(url, context, 'Basic ' + login, proxies={})[0])


def accept_addresses_in_certificates():
    """Docker matches an IP address against a certificate's names, and Python 2 does not."""
    match_name = ssl.match_hostname

    def match(certificate, host):
        if ('IP Address', host) not in certificate.get('subjectAltName', ()):
            match_name(certificate, host)

    ssl.match_hostname = match


def ask_registry(module):
    registry, user, password = (module.params[key] for key in ('registry', 'user', 'password'))
    url = 'https://%s/v2/' % registry
    context = ssl.create_default_context()
    own = os.path.join(module.params['certificates'], registry)
    for path in glob.glob(os.path.join(own, '*.crt')):
        context.load_verify_locations(path)
    for path in glob.glob(os.path.join(own, '*.cert')):
        context.load_cert_chain(path, path[:-len('cert')] + 'key')
    status, headers = get(url, context, proxies={})
    if status is None:
        insecurely = ((url, ssl._create_unverified_context()), (url.replace('https', 'http', 1), None))
        reachable = any(get(address, lax, proxies={})[0] for address, lax in insecurely)
        return {'reachable': reachable, 'trusted': False if reachable else None, 'login': None}
    challenge = headers.get('WWW-Authenticate', '')
    login = log_in(url, challenge, context, user, password) if status == 401 and user else None
    return {'reachable': True, 'trusted': True, 'login': login}


def ask_tools(module):
    # The installer asks whichever python is on the PATH.
    has_passlib = run(module, 'python', '-B', '-c', 'import passlib')[0] == 0
    programs = dict((name, module.get_bin_path(name) is not None) for name in PROGRAMS)
    return {'programs': programs, 'python_modules': {'passlib': has_passlib}}


def main():
    subjects = {'host': ask_host, 'registry': ask_registry, 'tools': ask_tools}
    module = AnsibleModule(
        argument_spec=dict(
            subject=dict(required=True, choices=sorted(subjects)),
            fqdn=dict(),
            names=dict(type='list', default=[]),
            yum_folder=dict(),
            registry=dict(),
            user=dict(),
            password=dict(no_log=True),
            certificates=dict(),
        ),
        supports_check_mode=True,
    )
    if sys.version_info[0] == 2 and hasattr(ssl, 'match_hostname'):
        accept_addresses_in_certificates()
    module.exit_json(changed=False, answers=subjects[module.params['subject']](module))


if __name__ == '__main__':
    main()
