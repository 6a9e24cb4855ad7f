- hosts: all
  gather_facts: false
  tasks:
  - {command: "false", check_mode: true, register: r}
  - debug: var=r.skipped
  - {set_fact: {hidden: value}, no_log: true, register: r}
  - debug: {msg: "{{ [hidden, r.ansible_facts] }}"}
  - {shell: "echo hello {{ inventory_hostname }} | cut -d ' ' -f 2", register: r}
  - debug: var=r.stdout
  - {command: "echo {{ '{{' }} hidden {{ '}}' }}", register: r, changed_when: false}
  - debug: {msg: "a module's output is never templated: {{ r.stdout }}"}
