"""Libraries that real machines have and Pyodide lacks."""
from phasecast import bridge, wire
from phasecast.modules import provide


class CryptoError(Exception):
    pass


class Name(bridge.Incomplete):
    """A certificate's subject or issuer."""

    def __init__(self, components):
        self.components = components
        long_names = dict(CN='commonName', O='organizationName', OU='organizationalUnitName', C='countryName')
        for short, long in long_names.items():
            value = next((value for key, value in components if key == short), None)
            vars(self).update({short: value, long: value})

    def get_components(self):
        return [(key.encode(), value.encode()) for key, value in self.components]


class Either(bytes):
    """Bytes that also equal the same text, as they did in Python 2."""

    def __eq__(self, other):
        return bytes(self) == (other.encode() if isinstance(other, str) else other)

    def __ne__(self, other):
        return not self == other

    __hash__ = bytes.__hash__


class AlternativeNames(str):
    def get_short_name(self):
        return Either(b'subjectAltName')


class Certificate(bridge.Incomplete):
    """pyOpenSSL's X509. Of its extensions, it has only subjectAltName."""

    def __init__(self, filetype, text):
        self.fields = wire.ask_known('certificate', text)
        if self.fields is None:
            raise CryptoError([('PEM routines', 'PEM_read_bio', 'no start line')])

    def get_subject(self):
        return Name(self.fields['subject'])

    def get_issuer(self):
        return Name(self.fields['issuer'])

    def get_serial_number(self):
        return int(self.fields['serial'], 16)

    def get_notAfter(self):
        return self.fields['not_after'].encode()

    def get_notBefore(self):
        return self.fields['not_before'].encode()

    def get_extension_count(self):
        return 1 if self.fields['names'] else 0

    def get_extension(self, index):
        if index >= self.get_extension_count():
            raise IndexError('extension index out of bounds')
        return AlternativeNames(self.fields['names'])


class DBusException(Exception):
    pass


class Bus:
    """The system bus, and each object on it, of a host where systemd knows none of the units asked for."""

    def __init__(self, *_, **__):
        pass

    def get_object(self, *_):
        return self

    def GetUnit(self, name):
        raise DBusException('org.freedesktop.systemd1.NoSuchUnit: Unit %s not loaded.' % name)

    def Get(self, interface, name):
        return {'LoadState': 'not-found', 'ActiveState': 'inactive'}.get(name)


def install():
    provide('OpenSSL.crypto', FILETYPE_PEM=1, Error=CryptoError, X509=Certificate, load_certificate=Certificate)
    provide('dbus', SystemBus=Bus, Interface=Bus)
    provide('dbus.exceptions', DBusException=DBusException)
    provide('fcntl', LOCK_SH=1, LOCK_EX=2, LOCK_NB=4, LOCK_UN=8, flock=lambda *_: None, lockf=lambda *_: None)
    provide('pdb', set_trace=lambda: bridge.unsupported('a debugger'))
