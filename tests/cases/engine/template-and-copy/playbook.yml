- hosts: all
  gather_facts: false
  vars: {ports: [80, 443], nothing: null}
  tasks:
  - {tempfile: {state: directory}, register: scratch}
  - {template: {src: conf.j2, dest: "{{ scratch.path }}/conf"}}
  - {name: Again, template: {src: conf.j2, dest: "{{ scratch.path }}/conf"}}
  - {name: Not forced, copy: {content: other, dest: "{{ scratch.path }}/conf", force: false}}
  - {copy: {content: {ports: "{{ ports }}"}, dest: "{{ scratch.path }}/json"}}
  - {copy: {src: raw.txt, dest: "{{ scratch.path }}/"}}
  - {lineinfile: {path: "{{ scratch.path }}/conf", regexp: "^port 80$", line: port 8080}}
  - {slurp: {src: "{{ scratch.path }}/{{ item }}"}, loop: [conf, json, raw.txt], register: read}
  - debug: {msg: "{{ read.results | map(attribute='content') | map('b64decode') | list }}"}
  - {name: Undefined, template: {src: undefined.j2, dest: "{{ scratch.path }}/x"}, ignore_errors: true}
  - {name: No source, copy: {src: absent, dest: "{{ scratch.path }}/x"}, ignore_errors: true}
  - {name: No folder, copy: {content: x, dest: "{{ scratch.path }}/absent/x"}, ignore_errors: true}
  - file: {path: "{{ scratch.path }}", state: absent}
