lazy: "{{ base }}!"
