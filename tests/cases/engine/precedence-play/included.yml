{v7: included, v8: included}
