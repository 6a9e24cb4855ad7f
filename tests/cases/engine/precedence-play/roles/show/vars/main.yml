{v4: role, v5: role, v6: role, v7: role}
