def my_feature(X):
    return (X**2).sum(axis=1)  # the squared distance from the origin
