scan = None
