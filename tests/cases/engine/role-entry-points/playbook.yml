- hosts: all
  gather_facts: false
  vars: {which: other}
  tasks:
  - include_role: {name: r, tasks_from: "{{ which }}", vars_from: other, defaults_from: other.yml}
  - import_role: {name: r, tasks_from: other.yml}
  - include_role: {name: "{{ item }}"}
    loop: [r, split]
  - include_role:
      name: r
      apply: {vars: {d: applied}, when: which == 'other'}
