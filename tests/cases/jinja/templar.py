"""Gives templates to real Ansible's Templar. Run it with the Python that Ansible is installed in.

Reads {"variables": JSON text, "templates": [...]}, and writes {"version": ..., "results": [...]}.
"""
import json
import sys
import warnings

from ansible.errors import AnsibleUndefinedVariable
from ansible.module_utils._text import to_text
from ansible.parsing.dataloader import DataLoader
from ansible.release import __version__
from ansible.template import Templar


def outcome(template, variables):
    templar = Templar(loader=DataLoader(), variables=json.loads(variables))
    try:
        value = templar.template(template)
    except AnsibleUndefinedVariable as error:
        return {'undefined': to_text(error)}
    except Exception as error:
        return {'error': to_text(error)}
    try:
        return {'value': json.dumps(value, ensure_ascii=False)}
    except TypeError:
        return {'value': type(value).__name__}


def main():
    warnings.simplefilter('ignore')
    request = json.load(sys.stdin)
    results = [outcome(template, request['variables']) for template in request['templates']]
    json.dump({'version': __version__, 'results': results}, sys.stdout)


main()
