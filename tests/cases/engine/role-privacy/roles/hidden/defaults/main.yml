hidden: default
