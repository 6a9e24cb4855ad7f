- hosts: all
  gather_facts: false
  tasks:
  - block:
    - include_tasks: fails.yml
    - debug: {msg: after the include}
    rescue:
    - include_role: {name: mend}
    always:
    - import_tasks: always.yml
  - when: gate | default(true)
    block:
    - set_fact: {gate: false}
    - debug: {msg: the condition is read again}
    always:
    - debug: {msg: here too}
