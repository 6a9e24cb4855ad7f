- hosts: all
  gather_facts: false
  ignore_errors: true
  vars:
    conf: '{{ playbook_dir }}/conf'
  tasks:
    - lineinfile: path={{ conf }} line=a
    - lineinfile: path={{ conf }} line=a state=absent
    - copy: dest={{ conf }} content="# top\nport=1\nport=2\nlast"
    - name: lineinfile
      lineinfile: "{{ item | combine({'path': conf}) }}"
      loop:
        - { regexp: '^port=', line: port=3 }
        - { line: added }
        - { line: first, insertbefore: BOF }
        - { line: below, insertafter: '^# top' }
        - { line: above, insertbefore: '^port', firstmatch: true }
        - { regexp: '^(la)st$', line: '\1ter', backrefs: true }
        - { regexp: '^nothing', line: never, backrefs: true }
        - { regexp: '=1$', state: absent }
    - lineinfile: path={{ conf }} regexp=^port line=port=3
    - lineinfile: path={{ conf }} regexp=x
    - lineinfile: path={{ conf }} regexp=( line=x
    - blockinfile: { path: '{{ conf }}', block: "x\ny", insertafter: '^below' }
    - blockinfile: { path: '{{ conf }}', block: z }
    - blockinfile: { path: '{{ conf }}', block: z }
    - replace: { path: '{{ conf }}', regexp: '^(a\w+)$', replace: '<\1>', after: port }
    - replace: { path: '{{ conf }}', regexp: absent }
    - slurp: src={{ conf }}
      register: read
    - debug: msg={{ read.content | b64decode }}
