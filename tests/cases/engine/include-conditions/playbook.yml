- hosts: all
  gather_facts: false
  tasks:
  - {import_tasks: flip.yml, when: imported is not defined, vars: {flag: imported}}
  - {include_tasks: flip.yml, when: included is not defined, vars: {flag: included}}
  - {include_tasks: flip.yml, when: inventory_hostname == 'b', vars: {flag: only_b}}
  - {include_tasks: absent.yml, when: false}
  - {include: flip.yml flag=old, when: old is not defined}
- import_playbook: other.yml
  when: inventory_hostname == 'a'
