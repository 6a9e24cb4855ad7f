- hosts: all
  gather_facts: false
  tasks:
  - include_tasks: {file: "{{ 'one' if inventory_hostname == 'b' else 'two' }}.yml"}
  - include_tasks: one.yml
    loop: "{{ [1, 2] if inventory_hostname == 'a' else [2, 3] }}"
    when: item != 3 or inventory_hostname == 'c'
  - debug: {msg: together again}
