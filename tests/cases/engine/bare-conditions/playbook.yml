- hosts: all
  gather_facts: false
  vars:
    text_false: "false"
    text_true: "True"
    text_no: "no"
    empty: ""
    expression: "1 == 2"
    other_name: real_false
    real_false: false
    nested: {flag: "false"}
    zero: 0
    nothing: null
    empty_list: []
  ignore_errors: true
  tasks:
  - {name: text_false, debug: {msg: ran}, when: text_false}
  - {name: not text_false, debug: {msg: ran}, when: not text_false}
  - {name: text_true, debug: {msg: ran}, when: text_true}
  - {name: text_no, debug: {msg: ran}, when: text_no}
  - {name: text_no as bool, debug: {msg: ran}, when: text_no | bool}
  - {name: empty, debug: {msg: ran}, when: empty}
  - {name: expression, debug: {msg: ran}, when: expression}
  - {name: other_name, debug: {msg: ran}, when: other_name}
  - {name: nested, debug: {msg: ran}, when: nested.flag}
  - {name: zero, debug: {msg: ran}, when: zero}
  - {name: nothing, debug: {msg: ran}, when: nothing}
  - {name: empty_list, debug: {msg: ran}, when: empty_list}
  - {name: braces, debug: {msg: ran}, when: "{{ expression }}"}
  - {name: braces inside, debug: {msg: ran}, when: "'{{ text_no }}' == 'no'"}
  - {name: undefined, debug: {msg: ran}, when: nowhere}
  - {name: stops early, debug: {msg: ran}, when: [nowhere is defined, nowhere.x]}
  - {name: literal number, debug: {msg: ran}, when: 0}
  - {name: blank, debug: {msg: ran}, when: ""}
  - {name: bad syntax, debug: {msg: ran}, when: zero ==}
