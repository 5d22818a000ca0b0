system: sum-of-squares
