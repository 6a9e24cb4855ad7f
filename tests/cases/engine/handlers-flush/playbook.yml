- hosts: all
  gather_facts: false
  vars: {service: web}
  handlers:
  - {name: "restart {{ service }}", debug: {msg: "restart {{ n | default(0) }}"}}
  - {name: included, include_tasks: steps.yml}
  roles: [r]
  tasks:
  - {debug: {msg: one}, changed_when: true, notify: restart web}
  - set_fact: {n: 1}
  - meta: flush_handlers
  - meta: flush_handlers
  - {debug: {msg: two}, changed_when: true, notify: ["restart {{ service }}", included]}
  - include_role: {name: late}
