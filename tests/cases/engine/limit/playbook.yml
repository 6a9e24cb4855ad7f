- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [ansible_play_hosts, groups.web, hostvars.b.inventory_hostname, ansible_limit] }}"}
  - {debug: {msg: delegated past the limit}, delegate_to: b}
  - add_host: {name: new, groups: web, ansible_connection: local}
- hosts: localhost
  gather_facts: false
  tasks:
  - debug: {msg: localhost}
- hosts: web
  gather_facts: false
  tasks:
  - debug: {msg: web}
