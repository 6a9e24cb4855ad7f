shown: var
