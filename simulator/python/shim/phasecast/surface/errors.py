"""ansible.errors."""
import builtins


class AnsibleError(Exception):
    def __init__(self, message='', obj=None, show_content=True, suppress_extended_error=False, orig_exc=None, **_):
        super().__init__(message)
        self.message = message.decode('utf-8', 'replace') if isinstance(message, bytes) else str(message)
        self.orig_exc = orig_exc

    def __str__(self):
        return self.message

    __repr__ = __str__


class AnsibleAction(AnsibleError):
    """Ends an action with a result."""

    outcome = {}

    def __init__(self, message='', *args, result=None, **options):
        super().__init__(message, *args, **options)
        self.result = {**(result or {}), **self.outcome, 'msg': self.message}


class AnsibleActionFail(AnsibleAction):
    outcome = {'failed': True}


class AnsibleActionSkip(AnsibleAction):
    outcome = {'skipped': True}


def _derive(base, names):
    globals().update({name: type(name, (base,), {}) for name in names.split()})


_derive(AnsibleError, 'AnsibleRuntimeError AnsibleParserError AnsibleOptionsError AnsibleInternalError '
                      'AnsibleAssertionError AnsiblePluginError')
_derive(globals()['AnsibleRuntimeError'], 'AnsibleModuleError AnsibleConnectionFailure AnsibleFilterError '
        'AnsibleLookupError AnsibleCallbackError AnsibleUndefinedVariable AnsibleFileNotFound AnsibleTemplateError')
_derive(globals()['AnsibleFilterError'], 'AnsibleFilterTypeError')


def named(name):
    """The class of an error that the simulator raised."""
    kind = globals().get(name) or getattr(builtins, name, None)
    return kind if isinstance(kind, type) and issubclass(kind, Exception) else AnsibleError
