{shared: base, base_default: base, flavour: default}
