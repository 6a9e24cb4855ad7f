loaded: by the group
