- hosts: all
  gather_facts: false
  tasks:
    - debug: msg=skipped
      when: false
    - include_tasks: inner.yml
