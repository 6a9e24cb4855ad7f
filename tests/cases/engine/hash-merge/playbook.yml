- hosts: all
  gather_facts: false
  vars: {settings: {play: 1, deep: {play: 1}}}
  tasks:
  - debug: var=settings
  - set_fact: {settings: {fact: 1, deep: {list: [2]}}}
  - debug: var=settings
