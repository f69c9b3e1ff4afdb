Finding = check = None
