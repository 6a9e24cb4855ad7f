- hosts: all
  gather_facts: false
  vars: {of_the_play: 1, suffix: play}
  tasks:
  - {set_fact: {learnt: "by {{ inventory_hostname }}"}, register: r}
  - debug: {msg: "{{ [hostvars.b.learnt, hostvars.b.label, label, 'of_the_play' in hostvars.b, hostvars.b.r.changed] }}"}
  - debug: {msg: "{{ groups.all | map('extract', hostvars, 'label') | list }}"}
  - debug: {msg: "{{ [hostvars | reject('eq', 'localhost') | sort, 'localhost' in hostvars, hostvars.localhost.inventory_hostname] }}"}
  - debug: {msg: "{{ [hostvars.nobody is defined, hostvars.b.nowhere | default('-'), hostvars.b.group_names, hostvars.b.groups.web] }}"}
  - {debug: {msg: "{{ hostvars.b.needs_play }}"}, ignore_errors: true}
  - {debug: {msg: "{{ hostvars['nobody'].x }}"}, ignore_errors: true}
  - debug: {msg: "{{ hostvars.b.given }}"}
