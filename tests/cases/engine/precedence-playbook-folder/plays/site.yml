- hosts: all
  gather_facts: false
  tasks:
  - {name: Imported play, debug: {msg: "{{ [x, y, z | default('unset'), playbook_dir | basename] }}"}}
