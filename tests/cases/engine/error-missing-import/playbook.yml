- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: nothing runs}
  - {import_tasks: absent.yml, when: false}
