- hosts: all
  gather_facts: false
  tasks:
  - {include_tasks: absent.yml, when: inventory_hostname == 'a'}
  - debug: {msg: goes on}
  - {include_tasks: "{{ nowhere }}.yml"}
  - debug: {msg: never}
