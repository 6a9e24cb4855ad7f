- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: runs}
- hosts: all
  gather_facts: false
  vars_files: [absent.yml]
  tasks:
  - debug: {msg: never}
