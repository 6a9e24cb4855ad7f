- hosts: all
  gather_facts: false
  ignore_errors: true
  tasks:
  - {name: No such filter, debug: {msg: "{{ 1 | no_such_filter }}"}}
  - {name: Unclosed, debug: {msg: "{{ 1 + }}"}}
  - {name: Wrong types, debug: {msg: "{{ 1 + 'a' }}"}}
  - {name: Mandatory, debug: {msg: "{{ nowhere | mandatory }}"}}
  - {name: No such file, debug: {msg: "{{ lookup('file', 'absent') }}"}}
  - {name: Errors ignored, debug: {msg: "[{{ lookup('file', 'absent', errors='ignore') }}]"}}
  - {name: Skipped first, debug: {msg: "{{ 1 + 'a' }}"}, when: false}
  - {name: A test as a filter, debug: {msg: "{{ 'a' | match('a') }}"}}
  - {name: Registered, debug: {msg: "{{ nowhere }}"}, register: r}
  - debug: {msg: "{{ [r is failed, 'nowhere' in r.msg] }}"}
