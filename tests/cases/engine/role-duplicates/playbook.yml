- hosts: all
  gather_facts: false
  roles:
  - once
  - once
  - {role: once, n: 1}
  - {role: once, n: 1}
  - {role: once, vars: {n: 2}}
  - {role: once, tags: [again]}
  - many
  - many
  tasks:
  - import_role: {name: once}
  - include_role: {name: once}
  - include_role: {name: once, allow_duplicates: false}
- hosts: all
  gather_facts: false
  roles:
  - {role: needs_once, when: inventory_hostname == 'a'}
  - also_needs_once
