extra: from the role
