- hosts: a
  gather_facts: false
  ignore_errors: true
  vars:
    number: 1
    users: [{name: x, keys: {ssh: [k1, k2]}}, {name: y}]
  tasks:
    - name: "query('items', [1, [2, [3]]], 4)"
      debug: {msg: ["{{ query('items', [1, [2, [3]]], 4) }}"]}
    - name: "query('list', [1], 2)"
      debug: {msg: ["{{ query('list', [1], 2) }}"]}
    - name: "query('flattened', [1, [2, [[3]]]], 'x')"
      debug: {msg: ["{{ query('flattened', [1, [2, [[3]]]], 'x') }}"]}
    - name: "query('indexed_items', ['a', 'b'])"
      debug: {msg: ["{{ query('indexed_items', ['a', 'b']) }}"]}
    - name: "query('together', [1, 2], ['a'], [[3], 4])"
      debug: {msg: ["{{ query('together', [1, 2], ['a'], [[3], 4]) }}"]}
    - name: "query('nested', [1, [2]], ['a', ['b', ['c']]], 'z')"
      debug: {msg: ["{{ query('nested', [1, [2]], ['a', ['b', ['c']]], 'z') }}"]}
    - name: "query('cartesian', [1, [2]], ['a', 'b'])"
      debug: {msg: ["{{ query('cartesian', [1, [2]], ['a', 'b']) }}"]}
    - name: "query('dict', {'a': 1, 'b': [2]})"
      debug: {msg: ["{{ query('dict', {'a': 1, 'b': [2]}) }}"]}
    - name: "query('dict', [1])"
      debug: {msg: ["{{ query('dict', [1]) }}"]}
    - name: "query('subelements', users, 'keys.ssh', {'skip_missing': true})"
      debug: {msg: ["{{ query('subelements', users, 'keys.ssh', {'skip_missing': true}) }}"]}
    - name: "query('subelements', users, 'keys.ssh')"
      debug: {msg: ["{{ query('subelements', users, 'keys.ssh') }}"]}
    - name: "query('random_choice', 'only')"
      debug: {msg: ["{{ query('random_choice', 'only') }}"]}
    - name: "query('sequence', '3')"
      debug: {msg: ["{{ query('sequence', '3') }}"]}
    - name: "query('sequence', '2-10/4:n%02d')"
      debug: {msg: ["{{ query('sequence', '2-10/4:n%02d') }}"]}
    - name: "query('sequence', 'start=0x0a count=2 format=%x')"
      debug: {msg: ["{{ query('sequence', 'start=0x0a count=2 format=%x') }}"]}
    - name: "query('sequence', 'start=3 end=1 stride=-1')"
      debug: {msg: ["{{ query('sequence', 'start=3 end=1 stride=-1') }}"]}
    - name: "query('sequence', 'count=0')"
      debug: {msg: ["{{ query('sequence', 'count=0') }}"]}
    - name: "query('sequence', 'start=1 end=0')"
      debug: {msg: ["{{ query('sequence', 'start=1 end=0') }}"]}
    - name: "lookup('file', 'one.txt')"
      debug: {msg: ["{{ lookup('file', 'one.txt') }}"]}
    - name: "lookup('file', 'one.txt', lstrip=true, rstrip=false)"
      debug: {msg: ["{{ lookup('file', 'one.txt', lstrip=true, rstrip=false) }}"]}
    - name: "lookup('file', 'absent')"
      debug: {msg: ["{{ lookup('file', 'absent') }}"]}
    - name: "lookup('file', 'absent', errors='ignore')"
      debug: {msg: ["{{ lookup('file', 'absent', errors='ignore') }}"]}
    - name: "lookup('template', 'list.j2')"
      debug: {msg: ["{{ lookup('template', 'list.j2') }}"]}
    - name: "lookup('template', 'list.j2', template_vars={'extra': 2}) | length"
      debug: {msg: ["{{ lookup('template', 'list.j2', template_vars={'extra': 2}) | length }}"]}
    - name: "lookup('template', 'list.j2', convert_data=false) | length"
      debug: {msg: ["{{ lookup('template', 'list.j2', convert_data=false) | length }}"]}
    - name: "query('fileglob', '*.[ct]??') | map('basename') | sort"
      debug: {msg: ["{{ query('fileglob', '*.[ct]??') | map('basename') | sort }}"]}
    - name: "query('fileglob', 'tree/*') | map('basename') | list"
      debug: {msg: ["{{ query('fileglob', 'tree/*') | map('basename') | list }}"]}
    - name: "query('fileglob', 'absent/*')"
      debug: {msg: ["{{ query('fileglob', 'absent/*') }}"]}
    - name: "lookup('first_found', ['absent', 'one.txt']) | basename"
      debug: {msg: ["{{ lookup('first_found', ['absent', 'one.txt']) | basename }}"]}
    - name: "lookup('first_found', {'files': ['absent', 'two.conf'], 'paths': ['tree', 'tree/inner']}) | basename"
      debug: {msg: ["{{ lookup('first_found', {'files': ['absent', 'two.conf'], 'paths': ['tree', 'tree/inner']}) | basename }}"]}
    - name: "query('first_found', {'files': ['absent'], 'skip': true})"
      debug: {msg: ["{{ query('first_found', {'files': ['absent'], 'skip': true}) }}"]}
    - name: "lookup('first_found', ['absent'])"
      debug: {msg: ["{{ lookup('first_found', ['absent']) }}"]}
    - name: "lookup('csvfile', 'k file=table.csv delimiter=,')"
      debug: {msg: ["{{ lookup('csvfile', 'k file=table.csv delimiter=,') }}"]}
    - name: "lookup('csvfile', 'j file=table.csv delimiter=, col=2')"
      debug: {msg: ["{{ lookup('csvfile', 'j file=table.csv delimiter=, col=2') }}"]}
    - name: "lookup('csvfile', 'x file=table.csv delimiter=, default=none')"
      debug: {msg: ["{{ lookup('csvfile', 'x file=table.csv delimiter=, default=none') }}"]}
    - name: "lookup('ini', 'path section=app file=app.ini')"
      debug: {msg: ["{{ lookup('ini', 'path section=app file=app.ini') }}"]}
    - name: "lookup('ini', 'long section=app file=app.ini')"
      debug: {msg: ["{{ lookup('ini', 'long section=app file=app.ini') }}"]}
    - name: "query('ini', 'user[12] section=app file=app.ini re=true')"
      debug: {msg: ["{{ query('ini', 'user[12] section=app file=app.ini re=true') }}"]}
    - name: "lookup('ini', 'absent section=app file=app.ini default=d')"
      debug: {msg: ["{{ lookup('ini', 'absent section=app file=app.ini default=d') }}"]}
    - name: "lookup('ini', 'user.name type=properties file=app.properties')"
      debug: {msg: ["{{ lookup('ini', 'user.name type=properties file=app.properties') }}"]}
    - name: "lookup('password', 'files/password length=8')"
      debug: {msg: ["{{ lookup('password', 'files/password length=8') }}"]}
    - name: "lookup('env', 'PHASECAST_NEVER_SET')"
      debug: {msg: ["{{ lookup('env', 'PHASECAST_NEVER_SET') }}"]}
    - name: "lookup('vars', 'number')"
      debug: {msg: ["{{ lookup('vars', 'number') }}"]}
    - name: "lookup('vars', 'absent', default='d')"
      debug: {msg: ["{{ lookup('vars', 'absent', default='d') }}"]}
    - name: "lookup('vars', 'absent')"
      debug: {msg: ["{{ lookup('vars', 'absent') }}"]}
    - name: "query('varnames', '^numb')"
      debug: {msg: ["{{ query('varnames', '^numb') }}"]}
    - name: "query('inventory_hostnames', 'web:!db')"
      debug: {msg: ["{{ query('inventory_hostnames', 'web:!db') }}"]}
    - name: "query('inventory_hostnames', 'a,web,&db')"
      debug: {msg: ["{{ query('inventory_hostnames', 'a,web,&db') }}"]}
    - name: "lookup('template', 'marks.j2', variable_start_string='<<', variable_end_string='>>')"
      debug: {msg: "{{ lookup('template', 'marks.j2', variable_start_string='<<', variable_end_string='>>') }}"}
