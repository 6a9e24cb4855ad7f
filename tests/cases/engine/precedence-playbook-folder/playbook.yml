- import_playbook: plays/site.yml
- hosts: all
  gather_facts: false
  tasks:
  - {name: Outer play, debug: {msg: "{{ [x, y, z | default('unset')] }}"}}
