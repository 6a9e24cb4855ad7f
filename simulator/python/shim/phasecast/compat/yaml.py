"""PyYAML, by way of the simulator's own YAML, so that there is one reading of it."""
from phasecast import bridge, wire
from phasecast.modules import provide

_STYLE = ('indent', 'width', 'default_flow_style', 'allow_unicode', 'explicit_start', 'sort_keys', 'default_style')


class YAMLError(Exception):
    pass


class Dumper(bridge.Incomplete):
    """Stands for every loader and dumper. All of them read and write plain data alike."""


def load_all(stream, Loader=None):
    text = stream if isinstance(stream, (str, bytes)) else stream.read()
    problem, documents = wire.ask_known('load_yaml', text)
    if problem:
        raise YAMLError(problem)
    return iter(documents)


def load(stream, Loader=None):
    documents = list(load_all(stream))
    if len(documents) > 1:
        raise YAMLError('expected a single document in the stream')
    return documents[0] if documents else None


def dump(data, stream=None, Dumper=None, **options):
    # PyYAML 5.1 made block style the default. RHEL 7 has 3.10.
    options.setdefault('default_flow_style', False if bridge.current().since(2, 8) else None)
    for name in set(options) - {*_STYLE, 'encoding'}:
        bridge.unsupported('the option %r of yaml.dump' % name)
    text = wire.ask('dump_yaml', data, options)
    return stream.write(text) and None if stream else text


def install():
    names = {'%s%s' % (prefix, role): Dumper for prefix in ('', 'Safe', 'C', 'CSafe', 'Full', 'Base')
             for role in ('Loader', 'Dumper')}
    provide('yaml', YAMLError=YAMLError, load=load, safe_load=load, full_load=load, load_all=load_all,
            safe_load_all=load_all, dump=dump, safe_dump=dump, **names)
    provide('yaml.error', YAMLError=YAMLError)
    provide('yaml.parser', ParserError=YAMLError)
    provide('yaml.scanner', ScannerError=YAMLError)
    provide('ansible.module_utils.common.yaml', yaml_load=load, yaml_load_all=load_all, yaml_dump=dump, **names)
    provide('ansible.parsing.yaml.dumper', AnsibleDumper=Dumper)
