dependencies:
- base
- {role: base, size: 2}
- {role: base, size: 3, when: flavour == 'other'}
