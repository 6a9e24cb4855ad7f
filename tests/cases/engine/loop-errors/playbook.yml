- hosts: all
  gather_facts: false
  tasks:
  - {name: Undefined but guarded, debug: var=item, loop: "{{ nowhere }}", when: nowhere is defined}
  - {name: Undefined, debug: var=item, with_items: "{{ nowhere }}", ignore_errors: true}
  - {name: Guarded by the item, debug: var=item, loop: "{{ nowhere }}", when: item is defined, ignore_errors: true}
  - {name: Not a list, debug: var=item, loop: text, ignore_errors: true}
  - {name: Not a dict, debug: var=item, with_dict: "{{ [1] }}", ignore_errors: true}
  - {name: Nothing found, debug: var=item, with_first_found: [absent.txt], ignore_errors: true}
  - {name: Nothing found and skipped, debug: var=item, with_first_found: [{files: [absent.txt], skip: true}]}
  - {name: One item undefined, debug: {msg: "{{ item.k }}"}, loop: [{k: 1}, {}, {k: 3}], ignore_errors: true}
  - {name: Nothing at all, debug: var=item, with_items: "{{ none }}", ignore_errors: true}
