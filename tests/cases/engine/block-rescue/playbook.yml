- hosts: all
  gather_facts: false
  tasks:
  - block:
    - {name: Fails on a, fail: {msg: boom}, when: inventory_hostname == 'a'}
    - debug: {msg: rest of the block}
    rescue:
    - debug: {msg: "{{ [ansible_failed_task.name, ansible_failed_result.msg, ansible_play_hosts] }}"}
    always:
    - debug: {msg: always}
  - block:
    - {fail: {msg: ignored}, ignore_errors: true}
    rescue:
    - debug: {msg: never}
  - block:
    - debug: {msg: "{{ nowhere }}"}
    rescue:
    - debug: {msg: an undefined variable is rescued too}
  - debug: {msg: "{{ ansible_play_hosts }}"}
