"""Checks a module's arguments against its spec, in Ansible's order and with its messages."""
import copy
import os

from phasecast import bridge, unknown
from phasecast.surface.conversions import CONVERSIONS
from phasecast.surface.helpers import BOOLEANS_FALSE, BOOLEANS_TRUE

FILE_COMMON_ARGUMENTS = dict(
    {name: {} for name in 'owner group seuser serole selevel setype'.split()},
    mode={'type': 'raw'}, attributes={'aliases': ['attr']}, unsafe_writes={'type': 'bool'})
# Before 2.10, the common arguments also held those of `copy` and its kin.
_OLD_FILE_ARGUMENTS = dict(
    {name: {} for name in 'src content backup force remote_src regexp delimiter directory_mode'.split()},
    follow={'type': 'bool', 'default': False})


class Refused(Exception):
    pass


class AnsibleFallbackNotFound(Exception):
    pass


def env_fallback(*names):
    for name in names:
        if name in os.environ:
            return os.environ[name]
    raise AnsibleFallbackNotFound


def with_file_arguments(spec):
    return {**({} if bridge.current().since(2, 10) else _OLD_FILE_ARGUMENTS), **FILE_COMMON_ARGUMENTS, **spec}


def _is_unknown(value):
    return isinstance(value, str) and bool(unknown.reason_in(value))


class Check:
    """One level of arguments. `rules` holds `mutually_exclusive` and the like. It changes `params` in place."""

    def __init__(self, module, spec, rules, params, context=()):
        self.module = module
        self.spec = spec
        self.rules = rules
        self.params = params
        self.context = context
        self.aliases = {alias: name for name, option in spec.items() for alias in option.get('aliases') or ()}
        self.since = bridge.current().since

    def run(self):
        self._fill_in()
        # Ansible 2.11 rewrote the check, and reports unsupported arguments last.
        if not self.since(2, 11):
            self._check_names()
        self._check_exclusive()
        self._set_defaults(with_none=False)
        self._check_required()
        for step in (self._convert, self._check_choices):
            for name, option in self.spec.items():
                if name in self.params and not _is_unknown(self.params[name]):
                    step(name, option, self.params[name])
        self._check_companions()
        self._set_defaults(with_none=True)
        for name, option in self.spec.items():
            if option.get('options') is not None and 'dict' in (option.get('type'), option.get('elements')):
                self._check_options(name, option)
        self._check_names()

    def _refuse(self, message):
        raise Refused(message + (' found in ' + ' -> '.join(self.context) if self.context else ''))

    def _given(self, names):
        return [name for name in ([names] if isinstance(names, str) else names) if name in self.params]

    def _fill_in(self):
        for name, option in self.spec.items():
            if name not in self.params and option.get('fallback'):
                strategy, *groups = option['fallback']
                try:
                    self.params[name] = strategy(*(groups[0] if groups else ()))
                except AnsibleFallbackNotFound:
                    pass
        self.params.update({name: self.params[alias] for alias, name in self.aliases.items() if alias in self.params})

    def _set_defaults(self, with_none):
        for name, option in self.spec.items():
            if name not in self.params and (with_none or option.get('default') is not None):
                self.params[name] = copy.copy(option['default']) if 'default' in option else None

    def _check_names(self):
        extra = sorted(name for name in self.params
                       if name not in self.spec and name not in self.aliases and not name.startswith('_ansible_'))
        if not extra or self.rules.get('check_invalid_arguments') is False:
            return
        start, supported = 'Unsupported parameters for (%s) module: ' % self.module, ', '.join(sorted(self.spec))
        if self.since(2, 11):
            names = ', '.join('.'.join((*self.context, name)) for name in extra)
            aliases = ' (%s)' % ', '.join(sorted(self.aliases)) if self.aliases else ''
            raise Refused('%s%s. Supported parameters include: %s%s.' % (start, names, supported, aliases))
        place = ' found in %s.' % ' -> '.join(self.context) if self.context else ''
        raise Refused('%s%s%s Supported parameters include: %s' % (start, ', '.join(extra), place, supported))

    def _check_exclusive(self):
        clashes = [group for group in self.rules.get('mutually_exclusive') or () if len(self._given(group)) > 1]
        if clashes:
            listed = map('|'.join, clashes) if self.since(2, 8) else clashes[0]
            self._refuse('parameters are mutually exclusive: ' + ', '.join(listed))

    def _check_required(self):
        missing = [name for name, option in self.spec.items() if option.get('required') and name not in self.params]
        if missing:
            self._refuse('missing required arguments: ' + ', '.join(sorted(missing) if self.since(2, 11) else missing))

    def _convert(self, name, option, value):
        if value is None:
            return
        label = "argument '%s'" if self.since(2, 11) else 'argument %s'
        value = self.params[name] = self._converted(label % name, option.get('type'), value)
        if option.get('elements') and isinstance(value, list) and self.since(2, 8):
            label = "Elements value for option '%s'" if self.since(2, 11) else 'Elements value for option %s'
            self.params[name] = [item if _is_unknown(item) else self._converted(label % name, option['elements'], item)
                                 for item in value]

    def _converted(self, label, wanted, value):
        wanted = wanted or 'str'
        if not callable(wanted) and wanted not in CONVERSIONS:
            raise Refused('implementation error: unknown type %s requested for %s' % (wanted, label.split()[-1]))
        try:
            return CONVERSIONS.get(wanted, wanted)(value)
        except (TypeError, ValueError) as error:
            place = " found in '%s'." % ' -> '.join(self.context) if self.context else ''
            raise Refused('%s is of type %s%s and we were unable to convert to %s: %s' % (
                label, type(value), place, getattr(wanted, '__name__', wanted), error)) from None

    def _check_choices(self, name, option, value):
        choices = option.get('choices')
        if choices is None:
            return
        listed = ', '.join(map(str, choices))
        if isinstance(value, list):
            wrong = ', '.join(str(item) for item in value if not _is_unknown(item) and item not in choices)
            if wrong:
                self._refuse('value of %s must be one or more of: %s. Got no match for: %s' % (name, listed, wrong))
        elif value not in choices:
            # YAML reads a choice such as `yes` as a boolean, which has by now become the text "True".
            meant = {'True': BOOLEANS_TRUE, 'False': BOOLEANS_FALSE}.get(str(value), frozenset()) & set(choices)
            if len(meant) != 1:
                self._refuse('value of %s must be one of: %s, got: %s' % (name, listed, value))
            self.params[name], = meant

    def _check_companions(self):
        for group in self.rules.get('required_together') or ():
            if 0 < len(self._given(group)) < len(group):
                self._refuse('parameters are required together: ' + ', '.join(group))
        for group in self.rules.get('required_one_of') or ():
            if not self._given(group):
                self._refuse('one of the following is required: ' + ', '.join(group))
        for name, value, needed, *any_of in self.rules.get('required_if') or ():
            missing = [other for other in needed if other not in self.params]
            one_will_do = any(any_of)
            if name in self.params and self.params[name] == value and missing:
                if not one_will_do or len(missing) == len(needed):
                    self._refuse('%s is %s but %s of the following are missing: %s' % (
                        name, value, 'any' if one_will_do else 'all', ', '.join(missing)))
        for name, needed in (self.rules.get('required_by') or {}).items():
            needed = [needed] if isinstance(needed, str) else needed
            missing = [other for other in needed if self.params.get(other) is None]
            if self.params.get(name) is not None and missing:
                self._refuse("missing parameter(s) required by '%s': %s" % (name, ', '.join(missing)))

    def _check_options(self, name, option):
        if self.params[name] is None and option.get('apply_defaults'):
            self.params[name] = {}
        value = self.params[name]
        for params in value if isinstance(value, list) else [value]:
            if isinstance(params, dict):
                Check(self.module, option['options'], option, params, (*self.context, name)).run()
