- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: runs}
- hosts: "{{ nowhere }}"
  gather_facts: false
  tasks:
  - debug: {msg: never}
