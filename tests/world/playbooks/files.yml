- hosts: all
  gather_facts: false
  ignore_errors: true
  vars:
    work: '{{ playbook_dir }}/work'
  tasks:
    - file: path={{ work }}/a/b state=directory mode=0750
    - file: path={{ work }}/a/b state=directory mode=0750
    - file: path={{ work }}/missing
    - file: path={{ work }}/missing state=absent
    - file: path={{ work }}/a state=folder
    - file: pth={{ work }}/a
    - file: path={{ work }}/nowhere/x state=touch
    - copy: dest={{ work }}/a/one content="one\n" mode=0600
    - copy: dest={{ work }}/a/one content="one\n" mode=0600
    - copy: dest={{ work }}/a/one content="other\n" force=no
    - copy: dest={{ work }}/nowhere/x content=x
    - copy: src={{ work }}/a/one dest={{ work }}/a/b remote_src=yes
    - copy: src={{ work }}/missing dest={{ work }}/x remote_src=yes
    - copy: dest={{ work }}/a/two content=two
    - file: src={{ work }}/a/one dest={{ work }}/link state=link
    - file: src={{ work }}/a/one dest={{ work }}/link state=link
    - file: src={{ work }}/missing dest={{ work }}/broken state=link
    - stat: path={{ work }}/{{ item }}
      loop: [a/one, a/b/one, link, missing]
      register: seen
    - debug:
        msg:
          - "{{ seen.results | map(attribute='stat.exists') | list }}"
          - '{{ seen.results[0].stat.mode }} {{ seen.results[0].stat.size }} {{ seen.results[0].stat.checksum }}'
          - '{{ seen.results[2].stat.islnk }}'
    - slurp: src={{ work }}/missing
    - assemble: src={{ work }}/a dest={{ work }}/joined
    - fetch: src={{ work }}/joined dest={{ work }}/fetched/ flat=yes
    - fetch: src={{ work }}/missing dest={{ work }}/fetched
    - debug: msg={{ lookup('file', work + '/fetched/joined') }}
    - find: paths={{ work }}/a patterns=o* recurse=yes
      register: found
    - debug: msg={{ found.files | map(attribute='path') | map('replace', work, '') | sort }}
    - command: tar -czf {{ work }}/a.tgz -C {{ work }}/a .
    - file: path={{ work }}/out state=directory
    - unarchive: src={{ work }}/a.tgz dest={{ work }}/out remote_src=yes
    - unarchive: src={{ work }}/a.tgz dest={{ work }}/nowhere remote_src=yes
    - slurp: src={{ work }}/{{ item }}
      loop: [link, out/b/one]
      register: read
    - debug: msg={{ read.results | map(attribute='content') | list }}
