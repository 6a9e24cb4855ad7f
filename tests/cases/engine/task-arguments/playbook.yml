- hosts: all
  gather_facts: false
  vars: {given: {msg: from a dict}, word: spaced text, module: set_fact}
  module_defaults:
    fail: {msg: the default message}
  tasks:
  - debug: msg="{{ word }} and 'quotes'"
  - debug: msg={{ word }}
  - action: debug msg=action
  - action: {module: debug, msg: action as a dict}
  - action: "{{ module }} by_name=templated"
  - debug: var=by_name
  - {debug: null, args: {msg: args}}
  - {debug: msg=wins, args: {msg: loses}}
  - debug: "{{ given }}"
  - ansible.builtin.debug: {msg: qualified}
  - {fail: null, ignore_errors: true}
  - {debug: {nonsense: 1}, ignore_errors: true}
  - {debug: {msg: x, var: y}, ignore_errors: true}
  - debug: {msg: quiet, verbosity: 1}
  - debug: var=given.msg|upper
  - {name: "Named {{ word }}", debug: {msg: x}}
  - {name: "Named {{ nowhere }}", debug: {msg: x}}
