- hosts: all
  gather_facts: false
  vars: {maybe: "{{ nowhere | default(omit) }}"}
  tasks:
  - debug: {msg: "{{ omit }}"}
  - debug: {msg: "{{ maybe }}"}
  - set_fact:
      gone: "{{ omit }}"
      inside: {kept: 1, gone: "{{ omit }}", list: [{gone: "{{ omit }}", kept: 2}]}
  - debug: {msg: "{{ [gone is defined, inside, maybe == omit] }}"}
  - {fail: {msg: "{{ omit }}"}, ignore_errors: true}
