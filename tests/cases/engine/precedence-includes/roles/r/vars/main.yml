z: role-vars
