"""Where plugins find each name."""
import collections.abc
import importlib
import sys
import urllib.parse

from phasecast import bridge, system, wire
from phasecast.compat.python2 import unicode
from phasecast.mapping import HostVarsVars, LazyDict
from phasecast.modules import provide
from phasecast.surface import arguments, bases, basic, errors, helpers, templar, undefined

# Old modules lean on `from ansible.module_utils.basic import *` for these.
_BASIC_IMPORTS = 'datetime errno json os platform re shlex shutil stat subprocess sys tempfile time traceback types'
_CORE_FILTERS = ('b64decode b64encode combine comment flatten from_yaml mandatory quote regex_escape regex_findall '
                 'regex_replace regex_search ternary to_json to_nice_json to_nice_yaml to_uuid to_yaml')


def _pick(module, names):
    return {name: getattr(module, name) for name in names.split()}


def _built_in_filter(name):
    """The simulator has these already, so Python borrows them."""
    def apply(value, *args, **options):
        given = ['args[%d]' % index for index in range(len(args))] + ['%s=options.%s' % (key, key) for key in options]
        source = '{{ [value | %s(%s)] }}' % (name, ', '.join(given))
        return wire.ask_known('template', source, dict(value=value, args=args, options=options))[0]
    return apply


def _passing(what):
    """A decorator that asks Jinja for a first argument."""
    def mark(function):
        function.takes_first = what
        return function
    return mark


def _provide_module_utils():
    text = _pick(helpers, 'to_text to_bytes to_native to_unicode to_str jsonify')
    booleans = _pick(helpers, 'boolean BOOLEANS BOOLEANS_TRUE BOOLEANS_FALSE')
    for path in ('module_utils._text', 'module_utils.common.text.converters', 'utils.unicode'):
        provide('ansible.' + path, **text)
    provide('ansible.module_utils.basic', **text, **booleans, **_pick(basic, 'AnsibleModule missing_required_lib'),
            **_pick(arguments, 'env_fallback AnsibleFallbackNotFound FILE_COMMON_ARGUMENTS'),
            **{name: importlib.import_module(name) for name in _BASIC_IMPORTS.split()},
            human_to_bytes=helpers.human_to_bytes, get_exception=sys.exception)
    provide('ansible.module_utils.facts', **_pick(basic, 'ansible_facts get_all_facts get_file_content'))
    provide('ansible.module_utils.facts.utils', get_file_content=basic.get_file_content)
    provide('ansible.module_utils.urls', fetch_url=basic.fetch_url, open_url=system.refuse_network,
            urlparse=urllib.parse)
    provide('ansible.module_utils.parsing.convert_bool', **booleans)
    provide('ansible.module_utils.pycompat24', get_exception=sys.exception)
    provide('ansible.module_utils.splitter', unquote=helpers.unquote)
    provide('ansible.module_utils.common._collections_compat', collections.abc)
    provide('ansible.module_utils.common.collections', **_pick(helpers, 'is_string is_iterable is_sequence'))
    provide('ansible.module_utils.common.dict_transformations', dict_merge=helpers.merge_hash)
    provide('ansible.module_utils.common.text.formatters', human_to_bytes=helpers.human_to_bytes)
    provide('ansible.module_utils.six.moves.collections_abc', collections.abc)


def _provide_controller():
    provide('ansible.errors', errors)
    provide('ansible.constants', DEFAULT_HASH_BEHAVIOUR='replace', DEFAULT_JINJA2_NATIVE=False, DEFAULT_DEBUG=False,
            mk_boolean=lambda value: helpers.boolean(value, strict=False))
    provide('ansible.plugins.action', ActionBase=bases.ActionBase)
    provide('ansible.plugins.action.normal', ActionModule=bases.NormalAction)
    provide('ansible.plugins.lookup', LookupBase=bases.LookupBase)
    provide('ansible.plugins.callback', CallbackBase=bridge.Incomplete)
    provide('ansible.plugins.filter.core', to_bool=helpers.to_bool,
            **{name: _built_in_filter(name) for name in _CORE_FILTERS.split()})
    provide('ansible.template', Templar=templar.Templar, AnsibleUndefined=undefined.Undefined)
    provide('ansible.parsing.dataloader', DataLoader=templar.DataLoader)
    provide('ansible.parsing.ajson', AnsibleJSONEncoder=helpers.AnsibleJSONEncoder)
    provide('ansible.parsing.quoting', unquote=helpers.unquote)
    provide('ansible.parsing.splitter', parse_kv=lambda text, check_raw=False: wire.ask('key_values', text, check_raw))
    provide('ansible.parsing.yaml.objects', AnsibleUnicode=unicode, AnsibleMapping=dict, AnsibleSequence=list,
            AnsibleVaultEncryptedUnicode=type('AnsibleVaultEncryptedUnicode', (), {}))
    provide('ansible.utils.display', Display=helpers.Display)
    provide('ansible.utils.color', stringc=lambda text, *_, **__: text)
    provide('ansible.utils.vars', **_pick(helpers, 'merge_hash combine_vars isidentifier'))
    provide('ansible.utils.unsafe_proxy', AnsibleUnsafeText=unicode, wrap_var=lambda value: value)
    provide('ansible.vars.hostvars', HostVars=LazyDict, HostVarsVars=HostVarsVars)
    provide('__main__', display=helpers.Display())


def _provide_jinja():
    decorators = {name: _passing(what) for what, names in (
        ('context', 'contextfilter contextfunction pass_context'),
        ('environment', 'environmentfilter pass_environment'),
        ('evaluation context', 'evalcontextfilter pass_eval_context')) for name in names.split()}
    undefineds = dict(Undefined=undefined.Undefined, StrictUndefined=undefined.Undefined)
    exceptions = dict(_pick(undefined, 'UndefinedError TemplateError'), FilterArgumentError=undefined.TemplateError)
    provide('jinja2', **decorators, **undefineds, **exceptions)
    provide('jinja2.filters', **decorators)
    provide('jinja2.utils', **decorators, soft_unicode=str)
    provide('jinja2.runtime', **undefineds)
    provide('jinja2.exceptions', **exceptions)


def use_version(version):
    for path in ('ansible', 'ansible.release'):
        provide(path, __version__=version)


def install():
    _provide_module_utils()
    _provide_controller()
    _provide_jinja()
