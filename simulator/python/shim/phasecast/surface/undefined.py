"""Jinja's strict undefined value."""


class TemplateError(Exception):
    pass


class UndefinedError(TemplateError):
    pass


class Undefined:
    def __init__(self, hint=None, obj=None, name=None):
        self._undefined_message = hint or '%r is undefined' % name

    def _fail_with_undefined_error(self, *_, **__):
        raise UndefinedError(self._undefined_message)

    def __getattr__(self, name):
        if name.startswith('__'):
            raise AttributeError(name)
        self._fail_with_undefined_error()

    def __repr__(self):
        return 'AnsibleUndefined'


for _name in ('str bool len iter contains getitem call hash int float eq ne lt le gt ge '
              'add radd sub rsub mul rmul mod rmod truediv floordiv').split():
    setattr(Undefined, '__%s__' % _name, Undefined._fail_with_undefined_error)
