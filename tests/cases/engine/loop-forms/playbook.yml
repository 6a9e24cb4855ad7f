- hosts: all
  gather_facts: false
  vars:
    users: [{name: ann, keys_: [1, 2]}, {name: bob, keys_: []}, {name: cy}]
  tasks:
  - {debug: var=item, with_items: [1, [2, [3]], {k: v}]}
  - {debug: var=item, with_list: [1, [2, [3]]]}
  - {debug: var=item, loop: [1, [2, [3]], null]}
  - {debug: var=item, with_flattened: [1, [2, [3]]]}
  - {debug: var=item, with_dict: {b: 1, a: {c: 2}}}
  - {debug: var=item, with_nested: [[1, 2], [x, y]]}
  - {debug: var=item, with_cartesian: [[1], [x, y]]}
  - {debug: var=item, with_together: [[1, 2], [x]]}
  - {debug: var=item, with_indexed_items: [x, y]}
  - {debug: {msg: "{{ item.0.name }} {{ item.1 }}"}, with_subelements: ["{{ users }}", keys_, {skip_missing: true}]}
  - {debug: var=item, with_sequence: start=2 end=6 stride=2 format=n%02d}
  - {debug: var=item, with_inventory_hostnames: all}
  - {debug: {msg: "{{ item | basename }}"}, with_fileglob: ["*.txt"]}
  - {debug: var=item, with_file: [note.txt]}
  - {debug: var=item, with_items: users}
  - {debug: var=item, with_items: "{{ 'text' }}"}
  - {debug: var=item, loop: "{{ range(2) | list }}"}
