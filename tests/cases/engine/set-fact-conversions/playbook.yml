- hosts: all
  gather_facts: false
  vars: {number: 3, text_number: "3", real: 1.10, nothing: null, list_text: "[1, 2]"}
  tasks:
  - set_fact:
      f1: "{{ number }}"
      f2: "{{ number + 1 }}"
      f3: "{{ text_number }}"
      f4: "{{ real }}"
      f5: "yes"
      f6: "False"
      f7: "{{ number > 1 }}"
      f8: "{{ nothing }}"
      f9: "{{ [number] }}"
      f10: "{{ [number] | to_json }}"
      f11: "{{ list_text }}"
      f12: "{{ list_text | string }}"
      f13: " {{ [number] }}"
      f14: "{'a': {{ number }}}"
      f15: "{{ (1, 2) }}"
      f16: "{{ number | int }}"
      f17: ["yes", "{{ number }}", "{{ number + 1 }}"]
      f18: "{% if true %}[1]{% endif %}"
      f19: "{{ none }}"
      f20: "{\"a\": {{ true | lower }}}"
  - debug: {msg: "{{ lookup('vars', 'f' ~ item) | type_debug | regex_replace('.*Text$|Ansible.*', 'str') }} {{ [lookup('vars', 'f' ~ item)] | to_json }}"}
    loop: "{{ range(1, 21) | list }}"
  - set_fact: short=5 flag=true words="two words" listed={{ [number] }}
  - debug: {msg: "{{ [short, flag, words, listed] }}"}
  - set_fact: {one: 1, two: "{{ one | default('not yet') }}"}
  - debug: var=two
  - {set_fact: {not-a-name: 1}, ignore_errors: true}
