- hosts: all
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [thing, at, item | default('no item'), ansible_loop_var] }}"}
    loop: [x, y]
    loop_control: {loop_var: thing, index_var: at, label: "<{{ thing }}>"}
    register: named
  - debug: {msg: "{{ named.results | map(attribute='thing') | list }} {{ named.results[1].at }}"}
  - debug: var=ansible_loop
    loop: [x, y]
    loop_control: {extended: true}
  - include_tasks: inner.yml
    loop: [1, 2]
    loop_control: {loop_var: outer, index_var: outer_at}
  - debug: {msg: "{{ doubled }}"}
    vars: {doubled: "{{ item * 2 }}"}
    loop: [1, 2]
