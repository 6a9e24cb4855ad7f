- hosts: web
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [inventory_hostname, colour] }}"}
    delegate_to: db
  - {set_fact: {mine: "{{ inventory_hostname }}"}, delegate_to: db}
  - {set_fact: {theirs: given}, delegate_to: db, delegate_facts: true}
  - set_fact: {each: "for {{ item }}"}
    delegate_to: "{{ item }}"
    delegate_facts: true
    loop: [db, localhost]
    run_once: true
  - debug: {msg: "{{ [mine, theirs | default('-'), hostvars.db.mine | default('-'), hostvars.db.theirs, hostvars.db.each, hostvars.localhost.each] }}"}
  - {local_action: debug msg=local, register: r}
  - debug: var=r.msg
  - {debug: {msg: x}, delegate_to: "{{ nowhere }}", when: false, ignore_errors: true}
